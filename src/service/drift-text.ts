import { describeSupport } from '../model/support-text';
import type { DriftEdge } from './types';

export const DRIFT_HEADINGS: Readonly<Record<DriftEdge['kind'], string>> = {
  'not-in-code': 'Recorded, but not in the code',
  'not-recorded': 'In the code, but not recorded',
};

/** Its origins other than the code, and what else could explain it. */
export function driftNotes({ origins, caveats }: DriftEdge): string[] {
  return [...origins.flatMap((entry) => (entry.origin === 'code' ? [] : describeSupport(entry))), ...caveats];
}
