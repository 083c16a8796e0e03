import type { ManualEdge } from '../../model/config';
import type { Dataset } from '../../model/evidence';
import type { Link, Support } from '../../model/link';
import { caseless, nameOfDataset } from './names';

/** The links that users declare. `qualify` gives the whole name of a table as they wrote it. */
export function manualLinks(edges: readonly ManualEdge[], qualify: (written: string) => readonly string[]): Link[] {
  const datasetOf = (end: ManualEdge['from']): Dataset =>
    typeof end === 'string' ? { kind: 'table', parts: qualify(end) } : { kind: 'outside', ...end };
  return edges.flatMap(({ from, to, columns = [], note, line }) => {
    const ends = [datasetOf(from), datasetOf(to)] as const;
    const support: Support = { origin: 'manual', source: 'manual', label: 'the configuration', basis: 'declared', note, line };
    const whole: Link = { from: nameOfDataset(ends[0]), to: nameOfDataset(ends[1]), consumer: undefined, fromColumn: undefined, toColumn: undefined, ends, support };
    return [whole, ...columns.map((pair) => ({ ...whole, fromColumn: caseless(pair.from), toColumn: caseless(pair.to) }))];
  });
}
