// The edges into one node as they pass through its CTEs and temporary views, each with its projection.
import { outputsOf, withThoseBehind } from '../../graph/statement-facts';
import { Table } from '../../graph/table';
import { getOrAdd, SetMap } from '../../model/collections';
import { type Column, type Dataset, nameOf, type Step } from '../../model/column';
import { walkInputs } from '../../model/flow';
import type { ExportNode, ExportStage, NodeLineage, Route, Routes } from '../../model/graph-export';
import type { StatementLineage } from '../../model/lineage';
import { locate } from '../../model/location';
import { encloses, type Span } from '../../model/span';
import { isPersistent } from '../../model/table-name';
import { type ExportNodes, type Member, statementsOf } from './nodes';

type End = Route['to'];

export function routesInto(
  nodes: ExportNodes,
  node: ExportNode,
  { sources, columnEdges, declared }: NodeLineage,
): Routes {
  const member = nodes.memberOf(node);
  const router = new Router(nodes);
  for (const [name, value] of outputValues(nodes, member)) router.route(value, node, name);
  const reads = statementsOf(member)
    .flatMap(withThoseBehind)
    .flatMap((part) => router.readsIn(part, node));
  const linked = columnEdges.filter(({ use }) => use === 'value');
  const flows = [
    ...router.finish(),
    ...linked.map(({ from, fromColumn, toColumn }) => ({ from, to: node, fromColumn, toColumn })),
  ];

  const joined = new SetMap<End, End>();
  for (const { from, to } of flows) joined.add(from, to);
  const unjoined = reads.filter(({ from, to }) => from !== to && !joined.get(from).has(to));
  for (const { from, to } of unjoined) joined.add(from, to);
  // An edge between columns already shows that the node depends on their table, but one through a stage does not.
  const isShown = (from: End): boolean => joined.get(from).size === 1 && joined.get(from).has(node);
  const dependencies = [...sources, ...declared].flatMap(({ from }) => (isShown(from) ? [] : { from, to: node }));
  return { stages: [...router.stages.values()], routes: [...dependencies, ...unjoined, ...flows] };
}

function outputValues({ graph }: ExportNodes, member: Member): (readonly [name: string, value: Column])[] {
  if (member instanceof Table) {
    return [...graph.columnsOf(member).values()].flatMap((column) =>
      member.valuesOf(nameOf(column)).map(({ value }) => [column.name, value] as const),
    );
  }
  return statementsOf(member)
    .flatMap(outputsOf)
    .flatMap(({ columns }) => columns.map(({ name, value }) => [name, value] as const));
}

function isStaged(column: Column): column is Step {
  return column.kind === 'step' && (column.dataset.kind === 'cte' || column.dataset.kind === 'temporary view');
}

class Router {
  readonly stages = new Map<Dataset, ExportStage>();
  private readonly routes: Route[] = [];
  private readonly reached = new Set<Step>();

  constructor(private readonly nodes: ExportNodes) {}

  /** What each CTE of a statement reads, and what reads it. */
  readsIn({ ctes, tables }: StatementLineage, owner: ExportNode): Route[] {
    const declared = ctes.flatMap((cte) => (cte.body ? { ...cte, body: cte.body } : []));
    // A CTE's column that nothing takes still breaks with its source.
    for (const { dataset, columns } of declared) {
      this.stageOf({ dataset });
      for (const column of columns) if (isStaged(column)) this.reached.add(column);
    }
    declared.sort((a, b) => b.body.start - a.body.start);
    const around = (span: Span): ExportStage | undefined => {
      const cte = declared.find(({ body }) => encloses(body, span));
      return cte && this.stageOf(cte);
    };
    return [
      ...tables.flatMap((name) => {
        const to = name.role === 'read' && isPersistent(name.table) && around(name);
        return to ? { from: this.nodes.nodeOf(this.nodes.graph.tableOf(name.table)), to } : [];
      }),
      ...ctes.flatMap((name) => (name.body ? [] : { from: this.stageOf(name), to: around(name) ?? owner })),
    ];
  }

  finish(): Route[] {
    for (const step of this.reached) this.route(step, this.stageOf(step), step.name, step.dataset);
    return this.routes;
  }

  /** Walks back from a value to the nearest columns of another node. Each branch of a UNION has its own projection. */
  route(value: Column, to: End, toColumn: string, own?: Dataset): void {
    const isElsewhere = (column: Column): boolean =>
      column.kind === 'table' || (isStaged(column) && column.dataset !== own);
    walkInputs(value, (projection) => {
      if (!isElsewhere(projection) && projection.kind === 'step' && projection.derivation === 'combination')
        return true;
      const expression = isElsewhere(projection) ? undefined : textOf(projection as Step);
      walkInputs(projection, (column) => {
        // A recursive CTE reads its own columns.
        const isRecursion = column !== projection && column.kind === 'step' && this.isOwnColumn(column, own);
        if (!isElsewhere(column) && !isRecursion) return true;
        this.routes.push({ ...this.endOf(column), to, toColumn, expression });
        return false;
      });
      return false;
    });
  }

  private isOwnColumn(step: Step, own: Dataset | undefined): boolean {
    return step.dataset === own && step.derivation === 'combination' && this.reached.has(step);
  }

  private endOf(column: Column): Pick<Route, 'from' | 'fromColumn'> {
    if (column.kind === 'step') {
      this.reached.add(column);
      return { from: this.stageOf(column), fromColumn: column.name };
    }
    const { graph } = this.nodes;
    const table = graph.tableOf(column.table);
    return { from: this.nodes.nodeOf(table), fromColumn: (graph.columnsOf(table).get(column.key) ?? column).name };
  }

  private stageOf({ dataset }: Pick<Step, 'dataset'>): ExportStage {
    return getOrAdd(this.stages, dataset, () => ({
      name: dataset.name ?? '',
      line: locate(dataset).range.start.line + 1,
    }));
  }
}

function textOf(step: Step): string {
  return step.unfollowed?.label ?? step.dataset.source.sql.slice(step.start, step.end);
}
