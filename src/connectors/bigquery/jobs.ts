// What a row of INFORMATION_SCHEMA.JOBS says. BigQuery records no columns, and names the tables under a view in its
// place. So a job is read by its text, or else by the tables that it records, and never by both.
import { z } from 'zod';
import { type Dataset, endKey, type Entity, type TableEnd } from '../../model/evidence';
import type { SqlLineage } from '../../model/sync';
import { count } from '../../model/text';
import type { Collection, SetHeading } from '../core/collection';
import type { Sightings } from '../core/sightings';
import { CLIENT, type Language, type Statements, UNKNOWN_SCHEMA } from '../core/statements';

export const BIGQUERY_SET: SetHeading = { source: 'bigquery', label: 'BigQuery history', origin: 'collected' };
export const BIGQUERY: Language = { dialect: 'bigquery', quote: '`', hiddenViewCure: 'It needs bigquery.tables.get.' };

/** A SCRIPT repeats its child jobs, and a routine's body has not run just because it was created. */
export const STATEMENT_TYPES = [
  ...['SELECT', 'INSERT', 'UPDATE', 'DELETE', 'MERGE', 'EXPORT_DATA', 'LOAD_DATA', 'CREATE_TABLE'],
  ...['CREATE_TABLE_AS_SELECT', 'CREATE_VIEW', 'CREATE_MATERIALIZED_VIEW', 'CREATE_SNAPSHOT_TABLE'],
];
export const DASHBOARD_LABEL = 'looker_studio_report_id';
const VIA = 'JOBS.referenced_tables, which skips views';

/** A query that succeeded. */
export interface Job {
  readonly project?: string;
  readonly type?: string;
  readonly sql?: string;
  /** `destination_table` and `referenced_tables`, as JSON has them. */
  readonly destination: unknown;
  readonly referenced: unknown;
  readonly dashboard?: string;
}

const TABLE = z.object({ project_id: z.string(), dataset_id: z.string(), table_id: z.string() });

function tablesIn(records: unknown): TableEnd[] {
  return [records].flat().flatMap((record) => {
    const table = TABLE.safeParse(record).data;
    // `sale$20260131` is one partition of `sale`.
    return table
      ? { kind: 'table', parts: [table.project_id, table.dataset_id, table.table_id.replace(/\$.*/, '')] }
      : [];
  });
}

/** Results and a script's temporary tables are in datasets that BigQuery names itself. */
function isLasting({ parts }: TableEnd): boolean {
  return parts.length === 3 && !/^_(SESSION|(script)?[\da-f]{20,})$/i.test(parts[1] ?? '');
}

export class Jobs {
  private readonly unread = { partly: 0, unnamed: 0, tablesOnly: 0 };

  constructor(
    private readonly collection: Collection,
    private readonly statements: Statements,
  ) {}

  add(job: Job, seen: Sightings): void {
    const { type, dashboard } = job;
    if (type !== undefined && !STATEMENT_TYPES.includes(type)) return;
    const entity: Entity = dashboard ? { kind: 'entity', type: 'dashboard', id: dashboard } : CLIENT;
    const destination = tablesIn(job.destination).find(isLasting);
    // Whether a query added to its destination or replaced it is not recorded.
    const isUntyped = destination !== undefined && (type === undefined || type === 'SELECT');
    const parsed = this.parsed(job, destination);
    const recorded = tablesIn(job.referenced).filter(isLasting);

    if (parsed.edges.length === 0 && parsed.gaps.length > 0 && recorded.length > 0) {
      this.unread.tablesOnly++;
      const edges = recorded.map((from) => ({ from, to: destination }));
      // It makes nothing stale: it would have no edges between columns to put in the place of the earlier ones.
      this.statements.observeRun({ edges, created: [] }, { seen, entity, basis: 'recorded', via: VIA });
      return;
    }
    const named = namer(job);
    const edges = parsed.edges.flatMap((edge) => {
      const [from, to] = [named(edge.from), edge.to && named(edge.to)];
      return from && (to ?? !edge.to) ? { ...edge, from, to } : [];
    });
    if (parsed.gaps.length > 0) this.unread.partly++;
    if (edges.length < parsed.edges.length) this.unread.unnamed++;
    const isWhole = parsed.gaps.length === 0 && edges.length === parsed.edges.length;
    const created = isWhole ? parsed.created.map(named).filter((table) => table?.kind === 'table') : [];
    this.statements.observeRun({ edges, created }, { seen, entity });
    if (isUntyped && isWhole && edges.length > 0)
      this.collection.noteTable({ table: destination, lastUntypedWrite: seen.lastSeen });
  }

  finish(): void {
    const { partly, unnamed, tablesOnly } = this.unread;
    const warn = (number: number, rest: string): void => {
      if (number > 0) this.collection.warn(`${count(number, 'statement')} ${rest}`);
    };
    warn(tablesOnly, 'could not be parsed, so only the tables that BigQuery recorded are known, and no columns.');
    warn(partly, 'could not be analysed in full.');
    warn(unnamed, 'named a temporary table, or one whose dataset is not known. Those edges were left out.');
    this.statements.finish();
  }

  private parsed({ sql, type, project }: Job, destination: TableEnd | undefined): SqlLineage {
    if (!sql) return { edges: [], created: [], gaps: ['no text'] };
    const lineage = this.statements.lineageOf({ sql, catalog: project, schema: UNKNOWN_SCHEMA });
    const isQuery = type === undefined ? lineage.edges.every(({ to }) => !to) : type === 'SELECT';
    if (!destination || !isQuery || lineage.created.length > 0) return lineage;
    const create = `CREATE TABLE \`${destination.parts.join('.')}\` AS\n${sql}`;
    const { edges, gaps } = this.statements.lineageOf({ sql: create, catalog: project, schema: UNKNOWN_SCHEMA });
    // After a temporary function, the query is a statement of its own. What it reads still goes to the destination.
    return { edges: edges.map((edge) => ({ ...edge, to: edge.to ?? destination })), created: [], gaps };
  }
}

/** A job's default dataset is not read, so a bare name is the one table of that name that the job records. */
function namer({ destination, referenced }: Job): (dataset: Dataset) => Dataset | undefined {
  const recorded = [...new Map(tablesIn([destination, referenced].flat()).map((end) => [endKey(end), end])).values()];
  return (dataset) => {
    if (dataset.kind !== 'table') return dataset;
    if (dataset.parts.at(-2) !== UNKNOWN_SCHEMA) return isLasting(dataset) ? dataset : undefined;
    const [table, other] = recorded.filter(({ parts }) => parts.at(-1) === dataset.parts.at(-1));
    return table && !other && isLasting(table) ? table : undefined;
  };
}
