// The edges into one node, by every origin.
import { sourcesOfStatement } from '../../graph/edges';
import { linkedConsumers } from '../../graph/evidence/neighbours';
import { isRunOf } from '../../graph/evidence/own-runs';
import { type JoinedEdge, joinedEdges } from '../../graph/joined';
import { targetOf, unfollowedUse, usageOf, withThoseBehind } from '../../graph/statement-facts';
import { Table } from '../../graph/table';
import { getOrAdd, groupBy, SetMap, uniqueBy } from '../../model/collections';
import { type Column, columnId, nameOf, type TableColumn } from '../../model/column';
import { sourcesOf } from '../../model/flow';
import type { ColumnEdge, ColumnUse, NodeLineage, SourceEdge } from '../../model/graph-export';
import type { StatementLineage } from '../../model/lineage';
import { originsOf } from '../../model/origins';
import { stepsOf, stepText } from '../computing-steps';
import { filledColumn } from '../filled-column';
import { declaredInto, readsOfDeclaration } from './declared';
import { type ExportNodes, type Member, Recorded, statementsOf } from './nodes';

const IN_CODE = originsOf(true, []);

const idOf = ({ table, key }: TableColumn): string => columnId(table.key, key);

export class ExportEdges {
  private readonly readsByTable = new Map<Table, ReadonlyMap<Table | string, readonly ColumnEdge[]>>();

  constructor(private readonly nodes: ExportNodes) {}

  into(member: Member): NodeLineage {
    const sources = this.sourcesOf(member);
    const tables = sources.map(({ from }) => this.nodes.memberOf(from) as Table);
    const end = member instanceof Recorded ? member.runner.key : member instanceof Table ? member : undefined;
    return {
      sources,
      declared: declaredInto(this.nodes, member),
      columnEdges: [
        ...(member instanceof Table ? this.flowsInto(member) : []),
        ...this.readsInCode(member, tables),
        ...readsOfDeclaration(this.nodes, member),
        ...(end === undefined ? [] : tables.flatMap((table) => this.linkedReadsOf(table).get(end) ?? [])),
      ],
    };
  }

  sourcesOf(member: Member): SourceEdge[] {
    const { graph } = this.nodes;
    if (member instanceof Table)
      return joinedEdges(graph, member, undefined, 'upstream').map((edge) => this.from(edge));
    const isRecorded = member instanceof Recorded;
    const tables = isRecorded ? member.reads : sourcesOfStatement(graph, member).map(({ table }) => table);
    return tables.map((table) => {
      const supports = linkedConsumers(graph, table)
        .filter(({ runner }) => runner && (isRecorded ? runner.key === member.runner.key : isRunOf(runner, member)))
        .flatMap((linked) => linked.supports);
      return { from: this.nodes.nodeOf(table), origins: originsOf(!isRecorded, supports) };
    });
  }

  private from({ table, code, supports }: JoinedEdge): SourceEdge {
    return { from: this.nodes.nodeOf(table as Table), origins: originsOf(code !== undefined, supports) };
  }

  private flowsInto(table: Table): ColumnEdge[] {
    const { graph } = this.nodes;
    return [...graph.columnsOf(table).values()].flatMap((column) => {
      const values = table.valuesOf(nameOf(column)).map(({ value }) => value);
      const making = howMade(values);
      const unfollowed = stepsOf(values).flatMap((step) => step.unfollowed?.tables ?? []);
      return [
        ...joinedEdges(graph, table, column, 'upstream').map((edge): ColumnEdge => ({
          ...this.from(edge),
          fromColumn: edge.column?.name,
          toColumn: column.name,
          ...(!edge.column ? { use: 'possible' } : edge.code ? making(edge.column) : { use: 'value' }),
        })),
        ...uniqueBy(unfollowed, ({ key }) => key).map((name): ColumnEdge => ({
          from: this.nodes.nodeOf(graph.tableOf(name)),
          origins: IN_CODE,
          fromColumn: undefined,
          toColumn: column.name,
          use: 'unfollowed',
        })),
      ];
    });
  }

  private readsInCode(member: Member, sources: readonly Table[]): ColumnEdge[] {
    const statements = statementsOf(member);
    const uses = usesIn(statements, member instanceof Table ? member : undefined);
    const unfollowing = statements.filter((statement) =>
      withThoseBehind(statement).some(({ unfollowed }) => unfollowed.length > 0),
    );
    return sources.flatMap((table) =>
      [...this.nodes.graph.columnsOf(table).values()].flatMap((column) => {
        const found = [...uses.get(idOf(column))].sort();
        if (found.length === 0 && unfollowing.some((statement) => unfollowedUse(statement, column)))
          found.push('unfollowed');
        const from = this.nodes.nodeOf(table);
        return found.map((use) => ({ from, origins: IN_CODE, fromColumn: column.name, toColumn: undefined, use }));
      }),
    );
  }

  /** The reads of a table's columns that only links give, by the reading table or the runner's key. */
  private linkedReadsOf(table: Table): ReadonlyMap<Table | string, readonly ColumnEdge[]> {
    const { graph } = this.nodes;
    if (!graph.evidence.has(table.key, 'outOf')) return new Map();
    return getOrAdd(this.readsByTable, table, () => {
      const reads = new Map<Table | string, ColumnEdge[]>();
      for (const column of graph.columnsOf(table).values()) {
        for (const edge of joinedEdges(graph, table, column, 'downstream')) {
          if (edge.code || edge.column) continue;
          getOrAdd(reads, edge.table ?? edge.runner?.key ?? '', () => []).push({
            ...this.from({ ...edge, table }),
            fromColumn: column.name,
            toColumn: undefined,
            use: edge.isTableLevel ? 'possible' : 'read',
          });
        }
      }
      return reads;
    });
  }
}

/** By column id, every use but to fill a table's column. */
function usesIn(statements: readonly StatementLineage[], target: Table | undefined): SetMap<string, ColumnUse> {
  const uses = new SetMap<string, ColumnUse>();
  for (const { references } of statements.flatMap(withThoseBehind)) {
    for (const { role, column } of references) {
      if (role === 'value' || role === 'target' || role === 'declaration') continue;
      for (const source of sourcesOf(column)) uses.add(idOf(source), role);
    }
  }
  for (const statement of statements) {
    for (const [id, { feeds, mentions }] of usageOf(statement)) {
      const isNamed = mentions.some(({ reference }) => reference.role === 'value');
      const fills =
        target && feeds.some((feed) => targetOf(feed.output)?.key !== target.key || filledColumn(target, feed.column));
      if (feeds.length > 0 ? !fills : isNamed && uses.get(id).size === 0) uses.add(id, 'read');
    }
  }
  return uses;
}

/** Tells, for each source of some values, what is done to it on the way. */
function howMade(values: readonly Column[]): (source: TableColumn) => Pick<ColumnEdge, 'use' | 'expression'> {
  const pairs = stepsOf(values).flatMap((step) => [...new Set(sourcesOf(step).map(idOf))].map((id) => ({ id, step })));
  const bySource = groupBy(pairs, ({ id }) => id);
  return (source) => {
    const steps = bySource.get(idOf(source))?.map(({ step }) => step);
    if (!steps) return { use: 'copy' };
    return {
      use: steps.some(({ derivation }) => derivation === 'aggregate') ? 'aggregate' : 'expression',
      expression: [...new Set(steps.map((step) => stepText(step, step, Infinity)))].join('; '),
    };
  };
}
