import { getOrAdd } from '../../../model/collections';
import { entityKey } from '../../../model/evidence';
import { UserError } from '../../../model/user-error';
import type { Collection } from '../../core/collection';
import type { Sync } from '../../core/connector';
import { DigestSet } from '../../core/digest-set';
import { BadRow } from '../../core/exported-row';
import { ExportedRows } from '../../core/exported-rows';
import { readExportedSchema } from '../../core/information-schema';
import { seenOnce } from '../../core/sightings';
import { entityOf, LINEAGE_SET, LineageRows } from '../lineage-rows';
import { kindOf, type StatementKind } from '../statement-effect';
import { entityIn } from './entities';
import { Events } from './events';
import { COLUMN_LINEAGE, NAMES, QUERY_HISTORY, TABLE_LINEAGE, TABLES } from './tables';

interface Reading {
  readonly files: ExportedRows;
  readonly collection: Collection;
  readonly rows: LineageRows;
}

/** An export is read whole, however old: whoever made it chose its days. */
export async function syncExports(sync: Sync, from: string): Promise<void> {
  const files = new ExportedRows(from, TABLES, sync);
  const collection = await sync.collect(LINEAGE_SET);
  const reading = { files, collection, rows: new LineageRows(collection, sync.workspace) };

  await readExportedSchema(files, { collection, statements: reading.rows.statements, workspace: sync.workspace });
  const events = new Events(reading.rows, await readHistory(reading));
  await files.read(TABLE_LINEAGE, collection, (row) => events.add(row, 'table'));
  await files.read(COLUMN_LINEAGE, collection, (row) => events.add(row, 'column'));
  events.finish();
  reading.rows.finish();
  for (const names of NAMES) await collection.unlessUnreadable(readNames(reading, names));

  if (!events.window) {
    if (collection.observations.size + collection.tables.size + collection.skipped > 0) return;
    const [cause = 'Its files have no rows of lineage. Check the query that made them.'] = collection.warnings;
    throw new UserError(`No lineage could be read from ${from}. ${cause}`);
  }
  collection.cover(events.window);
  if (!files.has(COLUMN_LINEAGE))
    collection.warn('The export has no column_lineage, so it shows only which tables were read and written.');
  if (!files.has(QUERY_HISTORY))
    collection.warn('The export has no query_history, so it does not show when a table was re-created.');
}

/** Gives the kind of each statement by its id. */
async function readHistory({ files, collection, rows }: Reading): Promise<(statement: string) => StatementKind> {
  const byKind = new Map<StatementKind, DigestSet>();
  await files.read(QUERY_HISTORY, collection, (row) => {
    const statement = {
      statement_type: row.text('statement_type'),
      statement_text: row.text('statement_text'),
      execution_status: row.text('execution_status'),
    };
    const id = row.text('statement_id');
    if (id !== undefined && !getOrAdd(byKind, kindOf(statement), () => new DigestSet()).add(id)) return;
    if (!rows.mayTouchHive(statement)) return;
    const seen = seenOnce(row.time('start_time', 'end_time'));
    rows.addStatement(statement, seen, entityOf(entityIn(row.json('query_source'))));
  });
  const kinds = [...byKind];
  return (statement) => kinds.find(([, ids]) => ids.has(statement))?.[0] ?? 'unknown';
}

/** These tables get a row for every change, and the latest has the present name. */
function readNames({ files, collection }: Reading, { type, ids, names, table }: (typeof NAMES)[number]): Promise<void> {
  const changedAt = new Map<string, string>();
  return files.read(table, collection, (row) => {
    const id = ids.map((column) => row.id(column)).find(Boolean);
    const name = names.map((column) => row.text(column)).find(Boolean);
    if (id === undefined) throw new BadRow(`it has no ${type}_id`);
    const entity = { kind: 'entity', type, id } as const;
    const time = row.text('change_time') === undefined ? '' : row.time('change_time');
    if (name === undefined || time < (changedAt.get(entityKey(entity)) ?? '')) return;
    changedAt.set(entityKey(entity), time);
    // A notebook's folder is often a user's name.
    collection.name(entity, type === 'notebook' ? name.slice(name.lastIndexOf('/') + 1) : name);
  });
}
