import { describeSupport } from '../../model/support-text';
import { count } from '../../model/text';
import type { DriftEdge } from '../../service';
import { style } from './style';
import { place } from './text';

const HEADINGS = { 'not-in-code': 'Recorded, but not in the code', 'not-recorded': 'In the code, but not recorded' };

export function* driftLines(edges: readonly DriftEdge[]): Generator<string> {
  for (const [kind, heading] of Object.entries(HEADINGS)) {
    const listed = edges.filter((edge) => edge.kind === kind);
    if (listed.length > 0) yield* [style.name(heading), ...listed.flatMap(edgeLines), ''];
  }
  yield `Found ${count(edges.length, 'edge')} on which the code and the record differ.`;
}

function edgeLines({ from, fromColumn, to, toColumn, origins, caveats, location }: DriftEdge): string[] {
  const end = (name: string, column: string | null): string =>
    style.plain(column === null ? name : `${name}.${column}`);
  const notes = [...origins.flatMap((entry) => (entry.origin === 'code' ? [] : describeSupport(entry))), ...caveats];
  return [
    `  ${end(from, fromColumn)} → ${end(to, toColumn)}${place(location)}`,
    ...notes.map((note) => `    ${style.quiet(note)}`),
  ];
}
