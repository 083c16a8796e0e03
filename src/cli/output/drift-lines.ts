import { count } from '../../model/text';
import { DRIFT_HEADINGS, type DriftEdge, driftNotes } from '../../service';
import { style } from './style';
import { place } from './text';

export function* driftLines(edges: readonly DriftEdge[]): Generator<string> {
  for (const [kind, heading] of Object.entries(DRIFT_HEADINGS)) {
    const listed = edges.filter((edge) => edge.kind === kind);
    if (listed.length > 0) yield* [style.name(heading), ...listed.flatMap(edgeLines), ''];
  }
  yield `Found ${count(edges.length, 'edge')} on which the code and the record differ.`;
}

function edgeLines(edge: DriftEdge): string[] {
  const { from, fromColumn, to, toColumn, location } = edge;
  const end = (name: string, column: string | null): string =>
    style.plain(column === null ? name : `${name}.${column}`);
  return [
    `  ${end(from, fromColumn)} → ${end(to, toColumn)}${place(location)}`,
    ...driftNotes(edge).map((note) => `    ${style.quiet(note)}`),
  ];
}
