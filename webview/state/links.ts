import type { Card } from './card';
import type { ColumnPath } from './column-path';
import type { IndexedView } from './indexed-view';

export interface LinkEnd {
  readonly card: string;
  /** An index into the card's rows. */
  readonly row: number | 'header';
}

export interface Link {
  readonly from: LinkEnd;
  readonly to: LinkEnd;
  /** `read` is a table that is only filtered or joined on. */
  readonly kind: 'value' | 'read';
  readonly onPath: boolean;
}

/** One link for each pair of rows. The flows of folded columns meet at the fold's row, so none is lost. */
export function linksBetween(graph: IndexedView, cards: readonly Card[], path: ColumnPath | undefined): Link[] {
  const endsByCard = new Map(cards.map((card) => [card.id, endFinder(card)]));
  const links = new Map<string, Link>();
  const add = (link: Link): void => {
    const { from, to } = link;
    if (from.card === to.card && from.row === to.row) return;
    const key = JSON.stringify([from, to]);
    if (!links.get(key)?.onPath) links.set(key, link);
  };

  for (const [id, sourceEnd] of endsByCard) {
    for (const edge of graph.edges(id, 'downstream')) {
      const targetEnd = endsByCard.get(edge.to);
      if (!targetEnd) continue;
      if (edge.columns.length === 0) {
        add({ from: { card: id, row: 'header' }, to: { card: edge.to, row: 'header' }, kind: 'read', onPath: false });
      }
      for (const [from, to] of edge.columns) {
        const source = graph.column(id, from)?.column;
        const target = graph.column(edge.to, to)?.column;
        const onPath = Boolean(source && target && path?.includesFlow(source, target));
        add({ from: sourceEnd(from), to: targetEnd(to), kind: 'value', onPath });
      }
    }
  }
  return [...links.values()];
}

function endFinder({ id, rows }: Card): (column: string) => LinkEnd {
  const rowOfColumn = new Map(rows.flatMap((row, index) => (row.type === 'column' ? [[row.column.id, index]] : [])));
  const fold = rows.findIndex((row) => row.type === 'fold' && row.hidden > 0);
  return (column) => ({ card: id, row: rowOfColumn.get(column) ?? (fold < 0 ? 'header' : fold) });
}
