import { consumersOfTable, sourcesOfStatement, sourcesOfTable } from '../../graph/edges';
import type { Graph } from '../../graph/graph';
import { placeOfColumn, placeOfWritten } from '../../graph/places';
import { outputsOf } from '../../graph/statement-facts';
import { Table } from '../../graph/table';
import { getOrAdd } from '../../model/collections';
import { type Column, nameOf } from '../../model/column';
import type { StatementLineage } from '../../model/lineage';
import type { Place } from '../../model/location';

/** A table, or a statement that reads tables and writes none. */
export type Node = Table | StatementLineage;

/** A column of a node, with the values that go into it. */
export interface NodeColumn {
  readonly key: string;
  readonly name: string;
  readonly type: string | undefined;
  readonly values: readonly Column[];
  readonly place: Place | undefined;
}

/** The graph as the panel sees it. One view asks about the same nodes many times. */
export class Nodes {
  private readonly sources = new Map<Node, readonly Table[]>();
  private readonly consumers = new Map<Node, readonly Node[]>();

  constructor(readonly graph: Graph) {}

  sourcesOf(node: Node): readonly Table[] {
    const find = (): Table[] =>
      (node instanceof Table ? sourcesOfTable(this.graph, node) : sourcesOfStatement(this.graph, node)).map(
        ({ table }) => table,
      );
    return getOrAdd(this.sources, node, find);
  }

  consumersOf(node: Node): readonly Node[] {
    if (!(node instanceof Table)) return [];
    return getOrAdd(this.consumers, node, () => [
      ...new Set(consumersOfTable(this.graph, node).map(({ target, statement }) => target ?? statement)),
    ]);
  }

  statementsOf(node: Node): StatementLineage[] {
    return node instanceof Table ? [...new Set(node.writes.map(({ statement }) => statement))] : [node];
  }

  columnsOf(node: Node): NodeColumn[] {
    if (!(node instanceof Table)) {
      const columns = outputsOf(node)[0]?.columns ?? [];
      return columns.map(({ key, name, value }) => ({
        key,
        name,
        type: value.type?.text,
        values: [value],
        place: placeOfWritten(value, node),
      }));
    }
    return [...this.graph.columnsOf(node).values()].map((column) => {
      const written = node.valuesOf(nameOf(column));
      const place = written[0]
        ? placeOfWritten(written[0].value, written[0].statement)
        : placeOfColumn(this.graph, column);
      return {
        key: column.key,
        name: column.name,
        type: column.type?.text,
        values: written.map(({ value }) => value),
        place,
      };
    });
  }
}
