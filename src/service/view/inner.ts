import { placeOfStep } from '../../graph/places';
import { withThoseBehind } from '../../graph/statement-facts';
import { type Column, type Dataset, type Step } from '../../model/column';
import { walkInputs } from '../../model/flow';
import type { ViewEdge, ViewNode } from '../../model/graph-view';
import type { StatementLineage } from '../../model/lineage';
import { locate } from '../../model/location';
import { encloses, type Span } from '../../model/span';
import { isPersistent } from '../../model/table-name';
import { viewColumn } from './columns';
import { EdgeList } from './edges';
import type { LiteralReach } from './literal-reach';
import type { NodeColumn } from './nodes';

/** A CTE or a temporary view, as a node between a statement's sources and its target. */
interface Stage {
  readonly id: string;
  readonly dataset: Dataset;
  readonly statement: StatementLineage;
  /** The text that computes it. */
  readonly body: Span;
  readonly columns: Map<string, Step>;
  readonly complete: boolean;
}

/** The CTEs and temporary views of the statements that write a node, with every edge routed through them. */
export function innerOf(
  owner: string,
  statements: readonly StatementLineage[],
  columns: readonly NodeColumn[],
  reach: LiteralReach,
): ViewNode['inner'] {
  const parts = [...new Set(statements.flatMap(withThoseBehind))];
  const stages = stagesOf(owner, parts);
  if (stages.length === 0) return undefined;
  const edges = new Router(owner, stages).route(parts, columns);

  const nodes = stages.map(({ id, dataset, statement, columns: steps, complete }): ViewNode => {
    const isOwn = (step: Step): boolean => step.dataset === dataset;
    return {
      id,
      name: dataset.name ?? '',
      kind: dataset.kind === 'cte' ? 'cte' : 'temporary view',
      layer: null,
      columns: [...steps.values()].map((step) => {
        return viewColumn(
          {
            key: step.key,
            name: step.name,
            type: step.type?.text,
            values: [step],
            place: placeOfStep(step, statement),
          },
          reach,
          isOwn,
        );
      }),
      complete,
      upstream: edges.filter(({ to }) => to === id).length,
      downstream: edges.filter(({ from }) => from === id).length,
      gaps: 0,
      gapNotes: [],
      location: locate(dataset),
    };
  });
  return { nodes, edges };
}

function stagesOf(owner: string, parts: readonly StatementLineage[]): Stage[] {
  const stages: Stage[] = [];
  const taken = new Map<string | undefined, number>();
  const add = (
    dataset: Dataset,
    statement: StatementLineage,
    body: Span,
    columns: readonly Column[],
    complete: boolean,
  ): void => {
    // Numbered by name and not by place, so that an id outlasts typing.
    taken.set(dataset.name, (taken.get(dataset.name) ?? 0) + 1);
    const steps = new Map(columns.flatMap((column) => (column.kind === 'step' ? [[column.key, column] as const] : [])));
    stages.push({
      id: `${dataset.name ?? ''} ${taken.get(dataset.name) ?? 1} of ${owner}`,
      dataset,
      statement,
      body,
      columns: steps,
      complete,
    });
  };
  for (const part of parts) {
    for (const { dataset, body, columns, rests } of part.ctes)
      if (body) add(dataset, part, body, columns, rests.length === 0);
    const {
      definition,
      writes: [write],
    } = part;
    if (!definition || !write || (definition.table.kind !== 'temporary' && definition.table.kind !== 'pipeline'))
      continue;
    const [first] = [...write.columns.map(({ value }) => value), ...write.rests].flatMap((value) =>
      'dataset' in value ? value.dataset : [],
    );
    if (first?.kind === 'temporary view')
      add(
        first,
        part,
        part,
        write.columns.map(({ value }) => value),
        write.rests.length === 0,
      );
  }
  return stages;
}

class Router {
  private readonly edges = new EdgeList();
  private readonly byDataset: ReadonlyMap<Dataset, Stage>;

  constructor(
    private readonly owner: string,
    private readonly stages: readonly Stage[],
  ) {
    this.byDataset = new Map(stages.map((stage) => [stage.dataset, stage]));
  }

  route(parts: readonly StatementLineage[], columns: readonly NodeColumn[]): ViewEdge[] {
    for (const part of parts) this.routeReads(part);
    for (const { key, values } of columns) for (const value of values) this.routeValue(value, this.owner, key);
    // A column that passes through an open `*` joins its stage only when it is first reached, so go on until none is new.
    const routed = new Set<Step>();
    for (let count = -1; count !== routed.size;) {
      count = routed.size;
      for (const stage of this.stages) {
        for (const step of stage.columns.values()) {
          if (routed.has(step)) continue;
          routed.add(step);
          this.routeValue(step, stage.id, step.key);
        }
      }
    }
    return this.edges.all();
  }

  /** Walks back from a value to the nearest columns that are drawn in another node. */
  private routeValue(value: Column, to: string, toColumn: string): void {
    walkInputs(value, (column) => {
      const from = this.nodeOf(column);
      if (from === undefined || from === to) return true;
      this.edges.flow(from, column.key, to, toColumn);
      return false;
    });
  }

  private nodeOf(column: Column): string | undefined {
    if (column.kind === 'table') return isPersistent(column.table) ? column.table.key : undefined;
    const stage = this.byDataset.get(column.dataset);
    if (stage && !stage.complete && !stage.columns.has(column.key)) stage.columns.set(column.key, column);
    return stage?.id;
  }

  private routeReads(part: StatementLineage): void {
    const around = this.stages
      .filter(({ statement }) => statement === part)
      .sort((a, b) => b.body.start - a.body.start);
    const reader = (span: Span): string => around.find(({ body }) => encloses(body, span))?.id ?? this.owner;
    for (const name of part.tables) {
      const view = this.stages.find(
        ({ statement, dataset }) => dataset.kind !== 'cte' && statement.definition?.table.key === name.table.key,
      );
      const from = isPersistent(name.table) ? name.table.key : view?.id;
      if (name.role === 'read' && from !== undefined && from !== this.owner) this.edges.link(from, reader(name));
    }
    for (const name of part.ctes) {
      const from = name.body ? undefined : this.byDataset.get(name.dataset)?.id;
      if (from !== undefined) this.edges.link(from, reader(name));
    }
    for (const reference of part.references) {
      const from = this.nodeOf(reference.column);
      if (from !== undefined && from !== this.owner)
        this.edges.read(from, reference.column.key, reader(reference), reference.role);
    }
  }
}
