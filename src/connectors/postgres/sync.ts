// `sync postgres`: the definitions of views and materialized views, and the columns of tables.
import { UserError } from '../../model/user-error';
import type { Collection, SetHeading } from '../core/collection';
import type { Connector, Sync } from '../core/connector';
import { Database } from '../core/database/database';
import { Dictionary } from '../core/database/dictionary';
import { Views } from '../core/database/views';
import { type Place, readCatalog } from './catalog';
import { readExport } from './exports';

const SET: SetHeading = { source: 'postgres', label: 'PostgreSQL views', origin: 'collected' };

export const syncPostgres: Connector = async (sync) => {
  const { from, profile } = sync.options;
  if (profile !== undefined) throw new UserError('PostgreSQL has no profiles. Set PGHOST, PGUSER and PGDATABASE.');
  const collection = await sync.collect(SET);
  const dictionary = new Dictionary();
  const { catalog, searchPath } =
    from === undefined
      ? await readLive(sync, collection, dictionary)
      : await readExport(sync, from, collection, dictionary);

  const database = new Database(sync, collection, dictionary, {
    dialect: 'postgres',
    catalog,
    fold: (name) => name.toLowerCase(),
    homeOf: (name) =>
      searchPath.find((schema) => dictionary.named(name).some(({ parts }) => parts[0] === schema)) ?? searchPath[0],
  });
  await new Views(database).observe();
  database.finish();
  if (collection.observations.size === 0)
    collection.warn(
      `No view leads to or from a table that the code names. Check ${from === undefined ? 'PGDATABASE' : "the export's query"}, and that pg_views and pg_matviews list the views. They need no grant. --catalog SCHEMA keeps all of a schema's.`,
    );
};

async function readLive(sync: Sync, collection: Collection, into: Dictionary): Promise<Place> {
  const { withSession } = await import('./session');
  return withSession(sync.env, sync.signal, (session) => {
    sync.progress(`Reading the views and columns of ${session.database}`);
    return readCatalog(session, collection, into);
  });
}
