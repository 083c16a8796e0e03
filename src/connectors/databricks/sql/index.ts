// The half of a live sync that goes through a SQL warehouse.
import { count } from '../../../model/text';
import { UserError } from '../../../model/user-error';
import type { Collection } from '../../core/collection';
import type { Sync } from '../../core/connector';
import type { DatabricksSession } from '../session';
import { isFailure, NAME_A_WAREHOUSE } from './failure';
import { readHiveStatements } from './hive';
import { readHiveDefinitions } from './hive-definitions';
import { readColumns, readViews } from './information-schema';
import { coverRetained, readLineage } from './lineage';
import { readNames } from './names';
import { Reading } from './reading';
import { COLUMN_LINEAGE, HISTORY, probe, TABLE_LINEAGE } from './relations';
import type { Warehouse } from './warehouse';
import { readWrites } from './writes';

/** Whether recorded lineage could be read. What could not is noted in the collection, with its cure. */
export async function readSystemTables(
  sync: Sync,
  session: DatabricksSession,
  collection: Collection,
): Promise<boolean> {
  const warehouse = await openWarehouse(sync, session, collection);
  if (!warehouse) return false;
  try {
    return await readAll(new Reading(sync, collection, warehouse, session.origin));
  } finally {
    await warehouse.close();
  }
}

async function openWarehouse(
  sync: Sync,
  session: DatabricksSession,
  collection: Collection,
): Promise<Warehouse | undefined> {
  if (session.httpPath === undefined) {
    collection.miss(`The system tables need a SQL warehouse. ${NAME_A_WAREHOUSE}`);
    return undefined;
  }
  sync.progress(`Connecting to ${session.origin}`);
  const { connect } = await import('./driver');
  try {
    return await connect(session, session.httpPath, sync);
  } catch (error) {
    if (!isFailure(error)) throw error;
    if (error.failureKind === 'token') throw new UserError(error.message);
    collection.miss(
      error.failureKind === 'connection'
        ? error.message
        : `The SQL warehouse opened no session (${error.message}). Check that it is running, and that you have CAN USE on it.`,
    );
    return undefined;
  }
}

async function readAll(reading: Reading): Promise<boolean> {
  const tables = await probe(reading, TABLE_LINEAGE);
  const columns = await probe(reading, COLUMN_LINEAGE);
  const history = await probe(reading, HISTORY);

  const tableDays = tables && (await readLineage(reading, tables, 'tableLineage'));
  if (tables && tableDays) await coverRetained(reading, tables, tableDays);
  const columnDays = columns && (await readLineage(reading, columns, 'columnLineage'));
  // Had only some of a statement's edges come, its being noted would make the others look stale.
  if (tables && tableDays && (columnDays || !columns)) await readWrites(reading, { tables, columns, history });

  await readColumns(reading);
  await readHiveDefinitions(reading);
  await readViews(reading);
  if (history) await readHiveStatements(reading, history);
  reading.rows.finish();

  await readNames(reading, 'job');
  await readNames(reading, 'pipeline');
  warnOfShortNames(reading);
  return (tableDays ?? columnDays) !== undefined;
}

function warnOfShortNames({ sync, collection }: Reading): void {
  const short = sync.workspace.tables.filter(({ parts }) => parts.length < 3);
  if (short[0])
    collection.warn(
      `Nothing can match ${count(short.length, 'table')} that the code names with no catalog, such as ${short[0].parts.join('.')}. Set defaultCatalog in lineage-lens.yml.`,
    );
}
