// Gathers each run's events, which may come in any order, and gives the edges of the runs that took effect.
import { getOrAdd, groupBy } from '../../model/collections';
import { type Dataset, type Edge, edgeKey, type Entity, entityKey } from '../../model/evidence';
import { count } from '../../model/text';
import type { Collection } from '../core/collection';
import { redactedEntity } from '../core/redaction';
import { seenOnce } from '../core/sightings';
import { bare, Datasets } from './datasets';
import { type Event, type EventDataset, type InputField, isOurExport } from './event';

type ColumnEdge = Edge & { readonly to: Dataset };

interface Run {
  readonly job: Entity;
  /** A job's static lineage, which has no runs. */
  readonly isDeclared: boolean;
  readonly states: Set<string>;
  readonly inputs: Set<Dataset>;
  readonly outputs: Set<Dataset>;
  readonly columns: Set<ColumnEdge>;
  time: string | undefined;
}

export class Runs {
  private readonly runs = new Map<string, Run>();
  private readonly datasets = new Datasets();
  private readonly columnEdges = new Map<string, ColumnEdge>();

  constructor(private readonly collection: Collection) {}

  add(event: Event): void {
    const { job, dataset } = event;
    const id = job ? `${bare(job.namespace)}/${job.name}` : '';
    const run = getOrAdd(this.runs, event.run?.runId ?? `static ${String(this.runs.size)}`, (): Run => ({
      job: redactedEntity({ kind: 'entity', type: 'job', id }),
      isDeclared: !event.run || isOurExport(event),
      states: new Set(),
      inputs: new Set(),
      outputs: new Set(),
      columns: new Set(),
      time: undefined,
    }));
    if (job) this.collection.name(run.job, job.name);
    run.states.add(event.eventType?.toUpperCase() ?? 'COMPLETE');
    const time = timeOf(event);
    if (time !== undefined && time > (run.time ?? '')) run.time = time;
    for (const input of event.inputs ?? []) run.inputs.add(this.noted(input, event));
    for (const output of dataset ? [dataset] : (event.outputs ?? [])) {
      const to = this.noted(output, event);
      run.outputs.add(to);
      const { fields, dataset: wide } = output.facets?.columnLineage ?? {};
      for (const [column, { inputFields }] of Object.entries(fields ?? {}))
        for (const input of inputFields ?? []) run.columns.add(this.columnEdge(input, event, to, column));
      for (const input of wide ?? []) run.columns.add(this.columnEdge(input, event, to, undefined));
    }
  }

  finish(): void {
    for (const [why, runs] of groupBy(this.runs.values(), whyLeftOut)) {
      if (why === undefined) for (const run of runs) this.observe(run);
      else this.collection.warn(`Left out ${count(runs.length, 'run')} that had ${why}.`);
    }
  }

  /** A job with no run that took effect says nothing of its lineage, so it keeps what is stored. */
  keepEdgesOfUnfinishedJobs(): void {
    const byJob = groupBy(this.runs.values(), ({ job }) => entityKey(job));
    const isUnfinished = (job: Entity): boolean => byJob.get(entityKey(job))?.every(whyLeftOut) ?? false;
    for (const edge of this.collection.previous?.edges ?? []) {
      const jobs = edge.to.kind === 'entity' ? [edge.to] : (edge.by ?? []);
      if (jobs.some(isUnfinished)) this.collection.observe(edge);
    }
  }

  /** Other producers' schemas may hold only some columns, and a short list would report the rest as missing. */
  private noted(described: EventDataset, event: Event): Dataset {
    const table = this.datasets.described(described, event);
    const fields = isOurExport(event) ? described.facets?.schema?.fields : undefined;
    const columns = fields?.map(({ name, type }) => ({ name, type: type ?? undefined }));
    if (table.kind === 'table' && (isOurExport(event) || event.dataset)) this.collection.noteTable({ table, columns });
    return table;
  }

  private columnEdge(input: InputField, event: Event, to: Dataset, column: string | undefined): ColumnEdge {
    const types = (input.transformations ?? []).map(({ type }) => type?.toUpperCase());
    const isRead = types.length > 0 && types.every((type) => type === 'INDIRECT');
    const from = this.datasets.of(input, event);
    const edge: ColumnEdge = {
      from,
      to,
      fromColumn: input.field,
      toColumn: isRead ? undefined : column,
      basis: 'declared',
    };
    return getOrAdd(this.columnEdges, edgeKey(edge), () => edge);
  }

  private observe({ job, isDeclared, inputs, outputs, columns, time }: Run): void {
    const edges = new Map<string, Edge>();
    const add = (from: Dataset, to: Dataset | Entity, fromColumn?: string, toColumn?: string): void => {
      const edge: Edge = {
        from: this.datasets.resolved(from),
        to: to.kind === 'entity' ? to : this.datasets.resolved(to),
        fromColumn,
        toColumn,
        basis: isDeclared ? 'declared' : 'recorded',
      };
      edges.set(edgeKey(edge), edge);
    };
    for (const { from, to, fromColumn, toColumn } of columns) {
      add(from, to);
      add(from, to, fromColumn, toColumn);
    }
    // Where columns say which output an input feeds, it is not taken to feed the other outputs that they describe.
    const placed = new Set([...columns].map(({ from }) => this.datasets.resolved(from)));
    const described = new Set<Edge['to']>([...columns].map(({ to }) => to));
    for (const from of inputs)
      for (const to of outputs.size > 0 ? outputs : [job])
        if (!described.has(to) || !placed.has(this.datasets.resolved(from))) add(from, to);

    const seen = isDeclared || time === undefined ? undefined : seenOnce(time);
    for (const edge of edges.values())
      this.collection.observe({ ...edge, seen, by: isDeclared || edge.to.kind === 'entity' ? undefined : [job] });
  }
}

function whyLeftOut({ states }: Run): string | undefined {
  const is = (...some: string[]): boolean => some.some((state) => states.has(state));
  if (is('FAIL', 'ABORT')) return 'failed or aborted';
  // A streaming job is never complete.
  return is('START') && !is('COMPLETE', 'RUNNING') ? 'started and not ended' : undefined;
}

/** One with no offset is in UTC. */
function timeOf({ eventTime }: Event): string | undefined {
  if (!eventTime || !/^\d{4}-\d\d-\d\d[T ]/.test(eventTime)) return undefined;
  const time = Date.parse(/(?:z|[+-]\d\d:?\d\d)$/i.test(eventTime) ? eventTime : `${eventTime}Z`);
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}
