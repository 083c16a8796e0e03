import { getOrAdd } from '../../model/collections';
import type { Window } from '../../model/evidence';
import { count } from '../../model/text';
import type { Collection } from '../core/collection';
import type { Sync } from '../core/connector';
import { DigestSet } from '../core/digest-set';
import { ExportedRows, type ExportedTable } from '../core/exported-rows';
import { explainIfEmpty } from '../core/history-reading';
import { COLUMNS, readExportedSchema, VIEWS } from '../core/information-schema';
import { latest, seenOnce, widened } from '../core/sightings';
import { Statements } from '../core/statements';
import { ACCESS_COLUMNS, accessRecordOf, PLACEHOLDER } from './access-record';
import { LINEAGE_COLUMNS, lineageTaker } from './get-lineage';
import { History, isParsable, type Kind, kindOf, RECORD_LAG_MS, SNOWFLAKE, SNOWFLAKE_SET } from './history';

const ACCESS_HISTORY: ExportedTable = {
  name: 'access_history',
  columns: ['query_id', 'query_start_time', ...ACCESS_COLUMNS],
  // Without objects_modified, a write would pass for a read.
  required: [['query_id'], ['query_start_time'], ['direct_objects_accessed'], ['objects_modified']],
  times: ['query_start_time'],
};
const QUERY_HISTORY: ExportedTable = {
  name: 'query_history',
  columns: ['query_id', 'start_time', 'query_text', 'query_type', 'database_name', 'schema_name', 'execution_status'],
  required: [['query_id'], ['start_time'], ['query_text', 'query_type']],
  times: ['start_time'],
};
const GET_LINEAGE: ExportedTable = {
  name: 'get_lineage',
  columns: LINEAGE_COLUMNS,
  required: LINEAGE_COLUMNS.filter((column) => /object_(database|schema|name)/.test(column)).map((column) => [column]),
};
const TABLES = [ACCESS_HISTORY, QUERY_HISTORY, GET_LINEAGE, COLUMNS, VIEWS];

export async function syncExports(sync: Sync, from: string): Promise<void> {
  const files = new ExportedRows(from, TABLES, sync);
  const collection = await sync.collect(SNOWFLAKE_SET);
  const statements = new Statements(collection, sync.workspace, SNOWFLAKE);
  const history = new History(collection, statements);
  await readExportedSchema(files, { collection, statements, workspace: sync.workspace });
  await readHistory(files, collection, history);
  const take = lineageTaker(collection);
  await files.read(GET_LINEAGE, collection, (row) =>
    take(Object.fromEntries(LINEAGE_COLUMNS.map((column) => [column, row.name(column)]))),
  );
  history.finish();
  explainIfEmpty(
    collection,
    'Check the queries that made the files, and that their role can read SNOWFLAKE.ACCOUNT_USAGE.',
  );
}

/** It reads query_history before the records and again after them, so that only digests of ids stay in memory. */
async function readHistory(files: ExportedRows, collection: Collection, history: History): Promise<void> {
  const byKind = new Map<Kind, DigestSet>();
  const [withText, offered, taken] = [new DigestSet(), new DigestSet(), new DigestSet()];
  let window: Window | undefined;
  let lastRecord = '';
  let early = 0;
  if (files.has(ACCESS_HISTORY))
    await files.read(QUERY_HISTORY, collection, (row) => {
      const [id, sql] = [row.need('query_id'), row.text('query_text')];
      getOrAdd(byKind, kindOf(row.text('query_type'), sql), () => new DigestSet()).add(id);
      if (isParsable(sql)) withText.add(id);
    });

  await files.read(ACCESS_HISTORY, collection, (row) => {
    const [id, time] = [row.need('query_id'), row.time('query_start_time')];
    const record = accessRecordOf(
      ACCESS_COLUMNS.map((column) => (row.text(column) === PLACEHOLDER ? PLACEHOLDER : row.wholeJson(column))),
    );
    if (!offered.add(id)) return;
    [window, lastRecord] = [widened(window, time), latest(lastRecord, time)];
    const kind = [...byKind].find(([, ids]) => ids.has(id))?.[0] ?? 'unknown';
    if (history.addRecord(record, kind, withText.has(id), seenOnce(time))) taken.add(id);
  });

  await files.read(QUERY_HISTORY, collection, (row) => {
    const [id, time, sql] = [row.need('query_id'), row.time('start_time'), row.text('query_text')];
    if (!/^success$/i.test(row.text('execution_status') ?? 'success') || !taken.add(id)) return;
    const sinceLastRecord = Date.parse(time) - Date.parse(lastRecord);
    if (sinceLastRecord > 0 && sinceLastRecord < RECORD_LAG_MS) {
      if (isParsable(sql)) early++;
      return;
    }
    window = widened(window, time);
    history.addText({ sql, catalog: row.name('database_name'), schema: row.name('schema_name') }, seenOnce(time));
  });
  if (window) collection.cover(window);
  if (early > 0)
    collection.warn(
      `Left ${count(early, 'statement')} for a later export, since access_history lags and may yet record them.`,
    );
}
