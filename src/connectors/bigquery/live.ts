import { getOrAdd } from '../../model/collections';
import type { Window } from '../../model/evidence';
import { UserError } from '../../model/user-error';
import { Bookmarks, windowEnding } from '../core/bookmarks';
import type { Sync } from '../core/connector';
import { explainIfEmpty, failureOf, sightingsOf } from '../core/history-reading';
import { parsedJson, statusOf } from '../core/http-error';
import {
  addColumns,
  COLUMN_FIELDS,
  type Row,
  type SchemaReading,
  tableOf,
  VIEW_FIELDS,
} from '../core/information-schema';
import { NameScope } from '../core/name-scope';
import { Statements } from '../core/statements';
import { BigQueryApi, type Query } from './api';
import { accountOf } from './credentials';
import { BIGQUERY, BIGQUERY_SET, DASHBOARD_LABEL, Jobs, STATEMENT_TYPES } from './jobs';

const RETAINED_DAYS = 179;

interface Reading extends SchemaReading {
  readonly api: BigQueryApi;
  readonly sync: Sync;
  readonly scope: NameScope;
  readonly jobs: Jobs;
}

/** The wanted datasets that one project has in one region. */
interface Region {
  readonly project: string;
  readonly location: string;
  readonly datasets: string[];
}

export async function syncLive(sync: Sync): Promise<void> {
  const { workspace, options } = sync;
  if (options.profile !== undefined)
    throw new UserError(
      'BigQuery has no profiles. Set GOOGLE_CLOUD_PROJECT and GOOGLE_APPLICATION_CREDENTIALS instead.',
    );
  const account = await accountOf(sync.env, sync.signal);
  const api = new BigQueryApi(account, sync);
  const scope = new NameScope(sync);
  const collection = await sync.collect(BIGQUERY_SET);
  const statements = new Statements(collection, workspace, BIGQUERY);
  const reading = { api, sync, scope, workspace, collection, statements, jobs: new Jobs(collection, statements) };

  const projects = [...new Set([...scope.spelled, account.project].map((project) => project.toLowerCase()))];
  const regions = await regionsOf(reading, projects);
  const isListed = collection.isComplete;
  for (const region of regions) await readColumns(reading, region);
  for (const region of regions) await readViews(reading, region);
  const window = await readJobs(reading, regions, account.project.toLowerCase());
  if (window && isListed) collection.cover(window);
  reading.jobs.finish();
  explainIfEmpty(
    collection,
    "Check that the code's datasets exist in its projects, that the jobs ran in those or in GOOGLE_CLOUD_PROJECT, and that you can read INFORMATION_SCHEMA.JOBS (roles/bigquery.resourceViewer) and VIEWS (roles/bigquery.metadataViewer).",
  );
}

/** A name cannot be a parameter, and a project's comes from the workspace. */
function isSafeName(name: string): boolean {
  return /^\w[\w.:-]*$/.test(name);
}

function relation(project: string, within: string, view: string): string {
  if (![project, within].every(isSafeName)) throw new UserError(`${project}.${within} is not a name in BigQuery.`);
  return `\`${project}\`.\`${within}\`.INFORMATION_SCHEMA.${view}`;
}

function qualifierOf(location: string): string {
  return `region-${location.toLowerCase()}`;
}

async function regionsOf({ api, scope, collection }: Reading, projects: readonly string[]): Promise<Region[]> {
  const regions = new Map<string, Region>();
  for (const project of projects) {
    if (!isSafeName(project)) {
      collection.warn(`${project} is not a project's id, so it was not read.`);
      continue;
    }
    const wanted = scope.schemasIn(project);
    if (wanted.length === 0 && !scope.isWhole(project)) continue;
    const error = await failureOf(async () => {
      const all = await api.datasets(project);
      const found = all.filter(({ name }) => scope.isWhole(project) || wanted.includes(name.toLowerCase()));
      for (const { name, location } of found)
        getOrAdd(regions, `${project} ${location}`, () => ({ project, location, datasets: [] })).datasets.push(name);
    });
    if (error) collection.miss(`The datasets of ${project} were not listed. ${error.message}`);
  }
  return [...regions.values()];
}

/** A region's view needs a role on the project. One who has roles on datasets alone can still read each of theirs. */
async function readSchema(
  { sync, collection }: Reading,
  { project, location, datasets }: Region,
  view: string,
  read: (from: string, query: Omit<Query, 'sql'>) => Promise<void>,
): Promise<void> {
  sync.progress(`Reading ${view} of ${project} in ${location}`);
  const cure = 'Ask for roles/bigquery.metadataViewer.';
  const readIn = (within: string): ReturnType<typeof failureOf> =>
    failureOf(() => read(relation(project, within, view), { location, cure }));
  const error = await readIn(qualifierOf(location));
  if (!error) return;
  if (statusOf(error) !== 403) {
    collection.miss(`${view} of ${project} in ${location} was not read. ${error.message}`);
    return;
  }
  if (view === 'VIEWS')
    collection.warn(
      `Views were read only in the code's datasets of ${project}. For the others, ask for roles/bigquery.metadataViewer on the project.`,
    );
  for (const dataset of datasets) {
    const failure = await readIn(dataset);
    if (failure) collection.miss(`${view} of ${project}.${dataset} was not read. ${failure.message}`);
  }
}

function readColumns(reading: Reading, region: Region): Promise<void> {
  const values = { datasets: region.datasets.join(',') };
  return readSchema(reading, region, 'COLUMNS', (from, query) => {
    const sql = `SELECT ${COLUMN_FIELDS.join(', ')} FROM ${from}
WHERE is_hidden = 'NO' AND table_schema IN UNNEST(SPLIT(@datasets))`;
    return addColumns(reading, (use) => reading.api.each({ ...query, sql, values }, use));
  });
}

function readViews(reading: Reading, region: Region): Promise<void> {
  return readSchema(reading, region, 'VIEWS', (from, query) =>
    reading.api.each({ ...query, sql: `SELECT ${VIEW_FIELDS.join(', ')} FROM ${from}` }, (row) =>
      reading.statements.addView({ table: tableOf(row), text: row.view_definition }),
    ),
  );
}

/** A day's equal runs are one row. Oldest first, so that a result that breaks off has no later re-creation in it. */
function jobsSql(from: string): string {
  return `WITH finished AS (
  SELECT project_id, statement_type, query, creation_time, TO_JSON_STRING(referenced_tables) AS referenced,
    IF(statement_type = 'SELECT' AND REGEXP_CONTAINS(destination_table.dataset_id, '^_[0-9a-f]{20,}$'), NULL,
      TO_JSON_STRING(destination_table)) AS destination,
    (SELECT MAX(label.value) FROM UNNEST(labels) AS label WHERE label.key = '${DASHBOARD_LABEL}') AS dashboard
  FROM ${from}
  WHERE creation_time >= TIMESTAMP(@since) AND job_type = 'QUERY' AND state = 'DONE' AND error_result.reason IS NULL
    AND statement_type IN (${STATEMENT_TYPES.map((type) => `'${type}'`).join(', ')})
    AND NOT EXISTS (SELECT 1 FROM UNNEST(labels) AS label WHERE label.key = 'client' AND label.value = 'lineage-lens'))
SELECT project_id, statement_type, query, destination, referenced, dashboard, COUNT(*) AS runs,
  UNIX_MILLIS(MIN(creation_time)) AS first_seen, UNIX_MILLIS(MAX(creation_time)) AS last_seen
FROM finished
WHERE REGEXP_CONTAINS(LOWER(ARRAY_TO_STRING([project_id, query, destination, referenced], ' ')), @pattern)
GROUP BY project_id, statement_type, query, destination, referenced, dashboard, DATE(creation_time)
ORDER BY last_seen`;
}

/** A job is listed in the region of its data, and in the project that ran it. Gives the days read in all of them. */
async function readJobs(reading: Reading, regions: readonly Region[], own: string): Promise<Window | undefined> {
  const { api, sync, scope, collection, jobs } = reading;
  const projects = new Set([...regions.map(({ project }) => project), own]);
  const locations = new Set(regions.map(({ location }) => location));
  const asked = windowEnding(sync.now, Math.min(sync.options.days, RETAINED_DAYS));
  const bookmarks = new Bookmarks(collection.state, asked, scope.subjects);
  const use = (row: Row): void => {
    const { project_id: project, statement_type: type, query: sql, dashboard } = row;
    const [destination, referenced] = [parsedJson(row.destination ?? ''), parsedJson(row.referenced ?? '')];
    jobs.add({ project, type, sql, dashboard, destination, referenced }, sightingsOf(row));
  };
  let isWhole = locations.size > 0;
  for (const project of projects)
    for (const location of locations) {
      const stream = `jobs ${project} ${location}`;
      const window = bookmarks.unread(stream);
      sync.progress(`Reading JOBS of ${project} in ${location} from ${window.from}`);
      const sql = jobsSql(relation(project, qualifierOf(location), 'JOBS'));
      const values = { since: window.from, pattern: scope.pattern };
      const cure = `Ask for roles/bigquery.resourceViewer on ${project}, which has bigquery.jobs.listAll.`;
      const error = await failureOf(() => api.each({ sql, location, values, cure }, use));
      if (error) collection.miss(`JOBS of ${project} in ${location} was not read. ${error.message}`);
      else bookmarks.advance(stream);
      isWhole &&= !error;
    }
  return isWhole ? asked : undefined;
}
