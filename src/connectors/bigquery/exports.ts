import { z } from 'zod';
import type { Window } from '../../model/evidence';
import type { Sync } from '../core/connector';
import { DigestSet } from '../core/digest-set';
import { ExportedRows, type ExportedTable } from '../core/exported-rows';
import { explainIfEmpty } from '../core/history-reading';
import { COLUMNS, readExportedSchema, VIEWS } from '../core/information-schema';
import { seenOnce, widened } from '../core/sightings';
import { Statements } from '../core/statements';
import { BIGQUERY, BIGQUERY_SET, DASHBOARD_LABEL, Jobs } from './jobs';

const JOBS: ExportedTable = {
  name: 'jobs',
  columns: [
    ...['job_id', 'project_id', 'creation_time', 'job_type', 'statement_type', 'state', 'error_result', 'query'],
    ...['destination_table', 'referenced_tables', 'labels'],
  ],
  required: [['project_id'], ['creation_time'], ['statement_type'], ['query', 'referenced_tables']],
  // Without it, a query that wrote a table would pass for a read.
  requiredInHeader: [['destination_table']],
  times: ['creation_time'],
};
const TABLES = [JOBS, COLUMNS, VIEWS];

const ERROR = z.object({ reason: z.string() });
const LABELS = z.array(z.object({ key: z.string(), value: z.string() })).catch([]);

export async function syncExports(sync: Sync, from: string): Promise<void> {
  const files = new ExportedRows(from, TABLES, sync);
  const collection = await sync.collect(BIGQUERY_SET);
  const statements = new Statements(collection, sync.workspace, BIGQUERY);
  const jobs = new Jobs(collection, statements);
  await readExportedSchema(files, { collection, statements, workspace: sync.workspace });

  const ids = new DigestSet();
  let window: Window | undefined;
  await files.read(JOBS, collection, (row) => {
    const [id, project, time] = [row.text('job_id'), row.need('project_id'), row.time('creation_time')];
    window = widened(window, time);
    const hasFailed = ERROR.safeParse(row.wholeJson('error_result')).success;
    if (hasFailed || (row.text('job_type') ?? 'QUERY') !== 'QUERY' || (row.text('state') ?? 'DONE') !== 'DONE') return;
    const job = {
      project,
      type: row.text('statement_type'),
      sql: row.text('query'),
      destination: row.wholeJson('destination_table'),
      referenced: row.json('referenced_tables'),
      dashboard: LABELS.parse(row.json('labels')).find(({ key }) => key === DASHBOARD_LABEL)?.value,
    };
    if (id === undefined || ids.add(`${project} ${id}`)) jobs.add(job, seenOnce(time));
  });
  if (window) collection.cover(window);
  jobs.finish();
  explainIfEmpty(collection, "Check that the files are of INFORMATION_SCHEMA.JOBS and VIEWS in your datasets' region.");
}
