import type { HostMessage, PanelMessage, SavedPanel } from '../src/protocol/panel';

/** Whatever supplies the views. */
export interface Host {
  /** Whether it can open a place, follow a cursor and tell what has changed. */
  readonly isEditor: boolean;
  send(message: PanelMessage): void;
  listen(receive: (message: HostMessage) => void): void;
  /** What the page saved before it was last unloaded. */
  readonly saved: SavedPanel | undefined;
  save(state: SavedPanel): void;
}
