// GV$SQL holds the statements that are still cached. It is no history, so a sync of it covers no window of days.
import { getOrAdd } from '../../model/collections';
import { dayOf } from '../../model/evidence';
import { count } from '../../model/text';
import type { Database } from '../core/database/database';
import { BadRow } from '../core/exported-row';
import { readTime } from '../core/exported-times';
import { earliest, type Sightings } from '../core/sightings';
import { startsWith, Statements } from '../core/statements';
import { CACHE, columnsOf, isOfUsers, type Row, type RowSource } from './relations';

const VIA = 'GV$SQL, a cache: best effort';
/** CREATE TABLE, INSERT, SELECT, UPDATE, DELETE and MERGE. A block's own statements are cached apart from it. */
const COMMAND_TYPES = '(1, 2, 3, 6, 7, 189)';
const VERBS = /^(\(|(CREATE\s+((GLOBAL|PRIVATE|TEMPORARY)\s+)*TABLE|INSERT|SELECT|WITH|UPDATE|DELETE|MERGE)\b)/i;
/** The optimizer samples a table under its owner's name. */
const SAMPLING = /\/\*\s*(OPT_DYN_SAMP|DS_SVC|SQL Analyze)\b/;

interface Cached {
  readonly sql: string;
  readonly schema: string;
  /** An export may hold one cursor twice, with its executions so far each time. */
  readonly cursors: Map<string, Sightings>;
}

export async function observeCursorCache(source: RowSource, database: Database): Promise<void> {
  const { sync, collection } = database;
  const mayNameWanted = database.textFilter();
  const cached = new Map<string, Cached>();
  const select = columnsOf(CACHE)
    .map((name) => (name === 'last_active_time' ? `TO_CHAR(${name}, 'YYYY-MM-DD HH24:MI:SS') AS ${name}` : name))
    .join(', ');
  const where = `command_type IN ${COMMAND_TYPES} AND executions > 0 AND last_active_time >= SYSDATE - :1 AND con_id = SYS_CONTEXT('USERENV', 'CON_ID') AND ${isOfUsers('parsing_schema_name')}`;
  await source.read({ relation: CACHE, select, where, binds: [sync.options.days] }, (row) => {
    const { parsing_schema_name: schema = '', inst_id, child_number, executions } = row;
    const sql = row.sql_fulltext?.replaceAll('\0', '') ?? '';
    if (executions === '0' || !startsWith(sql, VERBS) || SAMPLING.test(sql) || !mayNameWanted(sql)) return;
    const seen = sightingsOf(row);
    const { cursors } = getOrAdd(cached, `${schema}\n${sql}`, (): Cached => ({ sql, schema, cursors: new Map() }));
    const cursor = [inst_id, child_number, row.first_load_time].join();
    if (seen.lastSeen >= (cursors.get(cursor)?.lastSeen ?? '')) cursors.set(cursor, seen);
  });

  const statements = new Statements(collection, sync.workspace, { dialect: 'oracle', quote: '"', hiddenViewCure: '' });
  let partial = 0;
  for (const { sql, schema, cursors } of cached.values()) {
    await database.pause();
    const { edges, gaps } = database.underCodeNames(database.lineageOf(sql, schema));
    if (gaps.length > 0) partial++;
    // The cache does not say whether a CREATE succeeded, so it makes no earlier input stale.
    for (const seen of cursors.values()) statements.observeRun({ edges, created: [] }, { seen, via: VIA });
  }
  if (partial > 0) collection.warn(`${count(partial, 'statement')} in GV$SQL could not be analysed in full.`);
}

/**
 * `executions` only grows while a cursor is cached. All are put on the day on which it was loaded, which every sync
 * finds the same, so none is counted twice.
 */
function sightingsOf({ first_load_time = '', last_active_time = '', executions }: Row): Sightings {
  const loaded = readTime(first_load_time.replace(/^(\d{4}-\d\d-\d\d)\//, '$1 '), undefined);
  const lastSeen = readTime(last_active_time, undefined);
  if (loaded === undefined || lastSeen === undefined)
    throw new BadRow('its first_load_time is not a time such as 2026-01-31/06:00:00');
  const runs = Number(executions);
  if (!Number.isInteger(runs) || runs < 1) throw new BadRow('its executions is not a count');
  return { firstSeen: earliest(loaded, lastSeen), lastSeen, days: { [dayOf(loaded)]: runs } };
}
