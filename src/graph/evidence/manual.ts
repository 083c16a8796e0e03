import type { ManualEdge } from '../../model/config';
import type { Dataset } from '../../model/evidence';
import type { Link, Support } from '../../model/link';
import type { TableName } from '../../model/table-name';
import { caseless, nameOfDataset, tableEndOf } from './names';

/** The links that users declare. `qualify` gives the whole name of a table as they wrote it. */
export function manualLinks(edges: readonly ManualEdge[], qualify: (written: string) => TableName): Link[] {
  const endOf = (end: ManualEdge['from']): readonly [TableName, Dataset] => {
    if (typeof end !== 'string') return [nameOfDataset({ kind: 'outside', ...end }), { kind: 'outside', ...end }];
    const name = qualify(end);
    return [name, tableEndOf(name)];
  };
  return edges.flatMap(({ columns = [], note, line, ...edge }) => {
    const [[from, source], [to, target]] = [endOf(edge.from), endOf(edge.to)];
    const support: Support = {
      origin: 'manual',
      source: 'manual',
      label: 'the configuration',
      basis: 'declared',
      note,
      line,
    };
    const whole: Link = {
      from,
      to,
      consumer: undefined,
      fromColumn: undefined,
      toColumn: undefined,
      ends: [source, target],
      support,
    };
    return [
      whole,
      ...columns.map((pair) => ({ ...whole, fromColumn: caseless(pair.from), toColumn: caseless(pair.to) })),
    ];
  });
}
