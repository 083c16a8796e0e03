import { type Consumer, consumersOfTable, sourcesOfStatement, sourcesOfTable } from '../../graph/edges';
import { linkedColumn } from '../../graph/evidence/neighbours';
import { isRunOf } from '../../graph/evidence/own-runs';
import type { Graph } from '../../graph/graph';
import { placeOfColumn, placeOfWritten } from '../../graph/places';
import type { DeclaredEdge } from '../../graph/property-graphs';
import { outputsOf } from '../../graph/statement-facts';
import { Table } from '../../graph/table';
import { getOrAdd, groupBy, uniqueBy } from '../../model/collections';
import { type Column, nameOf, type TableColumn } from '../../model/column';
import type { StatementLineage } from '../../model/lineage';
import type { Link } from '../../model/link';
import type { Place } from '../../model/location';
import type { NamePart, TableName } from '../../model/table-name';
import { RecordedConsumer, recordedConsumers, recordedId } from './recorded';

/** A table, or something that reads tables and writes none. */
export type Node = Table | StatementLineage | RecordedConsumer;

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
  private readonly inCode = new Map<Node, readonly Table[]>();
  private readonly readers = new Map<Table, readonly Consumer[]>();
  private readonly ownRuns = new Map<string, boolean>();
  private readonly consumers = new Map<Node, readonly Node[]>();

  constructor(readonly graph: Graph) {}

  /** From every origin. */
  sourcesOf(node: Node): readonly Table[] {
    return getOrAdd(this.sources, node, () => [
      ...new Set([
        ...this.sourcesInCode(node),
        ...this.linkedSources(node),
        ...this.declaredInto(node).map(({ from }) => this.graph.tableOf(from)),
      ]),
    ]);
  }

  consumersOf(node: Node): readonly Node[] {
    if (!(node instanceof Table)) return [];
    return getOrAdd(this.consumers, node, () => [
      ...new Set([
        ...this.readersOf(node).map(({ target, statement }) => target ?? statement),
        ...this.linkedConsumers(node),
        ...this.graph.propertyGraphs
          .outOf(node.key)
          .flatMap(({ to }) => (to.key === node.key ? [] : this.graph.tableOf(to))),
      ]),
    ]);
  }

  sourcesInCode(node: Node): readonly Table[] {
    if (node instanceof RecordedConsumer) return [];
    const find = (): Table[] =>
      (node instanceof Table ? sourcesOfTable(this.graph, node) : sourcesOfStatement(this.graph, node)).map(
        ({ table }) => table,
      );
    return getOrAdd(this.inCode, node, find);
  }

  declaredInto(node: Node): readonly DeclaredEdge[] {
    return node instanceof Table
      ? this.graph.propertyGraphs.into(node.key).filter(({ from }) => from.key !== node.key)
      : [];
  }

  linksInto(node: Node): readonly Link[] {
    const { evidence } = this.graph;
    if (node instanceof RecordedConsumer) return node.links.filter((link) => !this.isOwnRun(link));
    if (node instanceof Table) return evidence.into(node.key).filter(({ from }) => from.key !== node.key);
    return this.sourcesInCode(node)
      .flatMap(({ key }) => evidence.outOf(key))
      .filter(({ consumer }) => consumer && isRunOf(consumer, node));
  }

  /** A recorded read by the workspace's own job or dashboard makes no second consumer. */
  private isOwnRun({ from, consumer }: Link): boolean {
    if (!consumer) return false;
    return getOrAdd(this.ownRuns, JSON.stringify([from.key, consumer.key]), () =>
      this.readersOf(this.graph.tableOf(from)).some(({ statement }) => isRunOf(consumer, statement)),
    );
  }

  private readersOf(table: Table): readonly Consumer[] {
    return getOrAdd(this.readers, table, () => consumersOfTable(this.graph, table));
  }

  linkedSources(node: Node): Table[] {
    return [...new Set(this.linksInto(node).map(({ from }) => this.graph.tableOf(from)))];
  }

  linkedConsumers({ key }: Table): Node[] {
    const nodes = this.graph.evidence.outOf(key).flatMap<Node>((link) => {
      const { to, consumer } = link;
      if (to) return to.key === key ? [] : this.graph.tableOf(to);
      return consumer && !this.isOwnRun(link) ? (this.recorded(recordedId(consumer)) ?? []) : [];
    });
    return [...new Set(nodes)];
  }

  recorded(id: string): RecordedConsumer | undefined {
    return recordedConsumers(this.graph).get(id);
  }

  linkedColumn(table: TableName, name: NamePart): TableColumn {
    return linkedColumn(this.graph, this.graph.tableOf(table), name);
  }

  statementsOf(node: Node): StatementLineage[] {
    if (node instanceof RecordedConsumer) return [];
    return node instanceof Table ? [...new Set(node.writes.map(({ statement }) => statement))] : [node];
  }

  columnsOf(node: Node): NodeColumn[] {
    if (node instanceof RecordedConsumer) return this.columnsReadBy(node);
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

  /** A record has no output columns, so those that it read stand for them, and a path can end in one. */
  private columnsReadBy(node: RecordedConsumer): NodeColumn[] {
    const read = uniqueBy(
      this.linksInto(node).flatMap(({ from, fromColumn }) => (fromColumn ? this.linkedColumn(from, fromColumn) : [])),
      idOfRead,
    );
    const namesakes = groupBy(read, ({ key }) => key);
    return read.map((column) => ({
      key: idOfRead(column),
      name: namesakes.get(column.key)?.length === 1 ? column.name : `${column.table.text}.${column.name}`,
      type: column.type?.text,
      values: [column],
      place: undefined,
    }));
  }
}

export function idOfRead({ table, key }: TableColumn): string {
  return `${key} of ${table.key}`;
}
