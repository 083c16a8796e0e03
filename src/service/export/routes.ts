// The edges into one node as they pass through its CTEs and temporary views, each with its projection.
import { outputsOf, withThoseBehind } from '../../graph/statement-facts';
import { Table } from '../../graph/table';
import { getOrAdd } from '../../model/collections';
import { type Column, type Dataset, nameOf, type Step } from '../../model/column';
import { walkInputs } from '../../model/flow';
import type { ExportNode, ExportStage, NodeLineage, Route, Routes } from '../../model/graph-export';
import { locate } from '../../model/location';
import { type ExportNodes, type Member, statementsOf } from './nodes';

type End = Route['to'];

export function routesInto(nodes: ExportNodes, node: ExportNode, { sources, columnEdges }: NodeLineage): Routes {
  const member = nodes.memberOf(node);
  const router = new Router(nodes);
  for (const [name, value] of outputValues(nodes, member)) router.route(value, node, name);
  // A CTE's column that nothing takes still breaks with its source.
  for (const { ctes } of statementsOf(member).flatMap(withThoseBehind))
    for (const { columns, body } of ctes) if (body) for (const column of columns) router.reach(column);
  const inCode = router.finish();

  const linked = columnEdges.filter(({ use }) => use === 'value');
  const routes = [
    ...inCode,
    ...linked.map(({ from, fromColumn, toColumn }) => ({ from, to: node, fromColumn, toColumn })),
  ];
  const direct = new Set(routes.flatMap(({ from, to }) => (to === node ? from : [])));
  return {
    stages: [...router.stages.values()],
    routes: [...sources.flatMap(({ from }) => (direct.has(from) ? [] : { from, to: node })), ...routes],
  };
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

  reach(column: Column): void {
    if (isStaged(column)) this.reached.add(column);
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

  private stageOf({ dataset }: Step): ExportStage {
    return getOrAdd(this.stages, dataset, () => ({
      name: dataset.name ?? '',
      line: locate(dataset).range.start.line + 1,
    }));
  }
}

function textOf(step: Step): string {
  return step.unfollowed?.label ?? step.dataset.source.sql.slice(step.start, step.end);
}
