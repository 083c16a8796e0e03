import type { SavedPanel } from '../../src/protocol/panel';
import type { Viewport } from '../layout/viewport';
import { INITIAL_STATE, type PanelState } from './panel-state';

/** Raise it when `SavedPage` changes: an update of the extension can find an older page's state. */
const VERSION = 2;

interface SavedPage extends Pick<PanelState, 'exploration' | 'switches'> {
  readonly version: number;
  readonly viewport: Viewport | undefined;
}

export function save({ subject, exploration, switches }: PanelState, viewport?: Viewport): SavedPanel | undefined {
  const page: SavedPage = { version: VERSION, exploration, switches, viewport };
  return subject && { ...subject, page };
}

export function restore(saved: SavedPanel | undefined): { state: PanelState; viewport?: Viewport } {
  if (!saved || !isCurrent(saved.page)) return { state: INITIAL_STATE };
  const { exploration, switches, viewport } = saved.page;
  const subject = { root: saved.root, focus: saved.focus };
  return { state: { ...INITIAL_STATE, subject, exploration, switches }, viewport };
}

function isCurrent(page: unknown): page is SavedPage {
  return typeof page === 'object' && page !== null && 'version' in page && page.version === VERSION;
}
