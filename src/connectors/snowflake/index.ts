import { UserError } from '../../model/user-error';
import type { Connector, Sync } from '../core/connector';
import { explainIfEmpty } from '../core/history-reading';
import { NameScope } from '../core/name-scope';
import { Statements } from '../core/statements';
import { addressOf, connectionOf } from './connection';
import { syncExports } from './exports';
import { readGetLineage } from './get-lineage';
import { History, SNOWFLAKE, SNOWFLAKE_SET } from './history';
import { readHistory } from './live-history';
import { readColumns, readViews } from './live-schema';
import { SqlApi } from './sql-api';

export const syncSnowflake: Connector = (sync) =>
  sync.options.from === undefined ? syncLive(sync) : syncExports(sync, sync.options.from);

async function syncLive(sync: Sync): Promise<void> {
  const { workspace } = sync;
  const connection = connectionOf(sync.options.profile, sync.env);
  const api = new SqlApi(connection, sync);
  const scope = new NameScope(sync);
  if (scope.subjects.length === 0)
    throw new UserError('The code names no table. Check --root, or name a database with --catalog.');
  const collection = await sync.collect(SNOWFLAKE_SET);
  const statements = new Statements(collection, workspace, SNOWFLAKE);
  const history = new History(collection, statements);
  const reading = { api, sync, scope, workspace, collection, statements, history, address: addressOf(connection) };

  if (scope.spelled.length === 0)
    collection.warn('The code names no database, so no views were read. Set defaultCatalog in lineage-lens.yml.');
  for (const database of scope.spelled) {
    sync.progress(`Reading the columns of ${database}`);
    await readColumns(reading, database);
  }
  for (const database of scope.spelled) {
    sync.progress(`Reading the views of ${database}`);
    await readViews(reading, database);
  }
  await readHistory(reading);
  sync.progress('Reading GET_LINEAGE');
  await readGetLineage(api, collection);
  history.finish();
  explainIfEmpty(
    collection,
    "Check that SNOWFLAKE.ACCOUNT_USAGE.ACCESS_HISTORY and QUERY_HISTORY have rows for these tables, that the role has SNOWFLAKE.GOVERNANCE_VIEWER, and that it sees the views in each database's INFORMATION_SCHEMA.VIEWS.",
  );
}
