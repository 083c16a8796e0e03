// GET_LINEAGE knows edges from before the history that was read, and from other databases. It gives no runs.
import pMap from 'p-map';
import { type Dataset, type Edge, edgeKey, endKey } from '../../model/evidence';
import { compareText, count } from '../../model/text';
import type { Collection } from '../core/collection';
import { failureOf } from '../core/history-reading';
import type { Row } from '../core/information-schema';
import { datasetNamed } from './access-record';
import { quoted, type SqlApi } from './sql-api';

const VIA = 'GET_LINEAGE, which gives no times';
const TABLES_A_SYNC = 200;
const AT_ONCE = 4;
const UNSUPPORTED = '000002';
/** If this many tables fail before any is answered, the rest would too. */
const FAILURES_TO_GIVE_UP = 8;

const NAME = ['object_database', 'object_schema', 'object_name'];
export const LINEAGE_COLUMNS = ['source', 'target'].flatMap((side) =>
  [...NAME, 'object_domain', 'column_name', 'status'].map((column) => `${side}_${column}`),
);

const SQL = ['UPSTREAM', 'DOWNSTREAM']
  .map((way) => `SELECT ${LINEAGE_COLUMNS.join(', ')} FROM TABLE(SNOWFLAKE.CORE.GET_LINEAGE(?, 'TABLE', '${way}', 1))`)
  .join('\nUNION ALL ');

/** Call it last. It takes only what nothing else shows, since an edge with no runs could never go stale. */
export function lineageTaker(collection: Collection): (row: Row) => void {
  const keyOf = (edge: Edge): string => edgeKey({ ...edge, basis: 'recorded' });
  const others = [...(collection.previous?.edges ?? []), ...collection.observations.values()];
  const known = new Set(others.filter(({ via }) => via !== VIA).map(keyOf));
  return (row) => {
    const [from, to] = [endOf(row, 'source'), endOf(row, 'target')];
    if (!from || !to) return;
    const { source_column_name: fromColumn, target_column_name: toColumn } = row;
    const tables: Edge = { from, to, basis: 'recorded', via: VIA };
    for (const edge of fromColumn && toColumn ? [tables, { ...tables, fromColumn, toColumn }] : [tables])
      if (!known.has(keyOf(edge))) collection.observe(edge);
  };
}

function endOf(row: Row, side: string): Dataset | undefined {
  if (row[`${side}_status`] === 'MASKED') return undefined;
  const parts = NAME.flatMap((column) => row[`${side}_${column}`] ?? []);
  return datasetNamed((row[`${side}_object_domain`] ?? 'TABLE').replace(/^COLUMN$/i, 'TABLE'), parts);
}

/** It is one statement for each table, so a sync asks about some, and the next goes on after them. */
export async function readGetLineage(api: SqlApi, collection: Collection): Promise<void> {
  const listed = [...collection.tables].flatMap(([key, { table, columns }]) =>
    columns ? [[key, table] as const] : [],
  );
  const existing = [...listed, ...collection.unlisted].sort(([a], [b]) => compareText(a, b));
  const start = existing.findIndex(([key]) => compareText(key, collection.state.lineageAfter ?? '') > 0);
  const inTurn = start > 0 ? [...existing.slice(start), ...existing.slice(0, start)] : existing;
  const tables = inTurn.slice(0, TABLES_A_SYNC).map(([, table]) => table);
  const use = lineageTaker(collection);
  const cure = 'It needs Enterprise Edition, the VIEW LINEAGE privilege, and a privilege on each table.';
  const tally = { answered: 0, failed: 0, isUnsupported: false, cause: '' };
  await pMap(
    tables,
    async ({ parts }) => {
      if (tally.isUnsupported || (tally.answered === 0 && tally.failed >= FAILURES_TO_GIVE_UP)) return;
      const name = parts.map(quoted).join('.');
      const error = await failureOf(() => api.each({ sql: SQL, values: [name, name], cure }, use));
      tally[error ? 'failed' : 'answered']++;
      tally.isUnsupported ||= error?.failure.code === UNSUPPORTED;
      tally.cause ||= error?.message ?? '';
    },
    { concurrency: AT_ONCE },
  );
  const last = tables.at(-1);
  if (tally.isUnsupported) collection.warn('GET_LINEAGE was not read, since it needs Enterprise Edition.');
  else if (tally.failed > 0)
    collection.miss(`GET_LINEAGE was not read for ${count(tables.length - tally.answered, 'table')}. ${tally.cause}`);
  if (last && tally.answered > 0 && existing.length > tables.length) {
    collection.state.lineageAfter = endKey(last);
    collection.warn(
      `GET_LINEAGE was asked about ${tables.length} of ${existing.length} tables. The next sync goes on.`,
    );
  }
}
