import { UserError } from '../../model/user-error';
import type { Collection } from '../core/collection';
import type { Connector, Sync } from '../core/connector';
import { syncExports } from './exports';
import { LINEAGE_SET } from './lineage-rows';
import { restClient } from './rest/client';
import { readDeclaredLineage } from './rest/declared-lineage';
import { nameEntities } from './rest/entity-names';
import { openSession } from './session';
import { readSystemTables } from './sql';

export const syncDatabricks: Connector = (sync) =>
  sync.options.from === undefined ? syncLive(sync) : syncExports(sync, sync.options.from);

async function syncLive(sync: Sync): Promise<void> {
  const session = await openSession({ profile: sync.options.profile, env: sync.env, signal: sync.signal });
  const collections: Collection[] = [];
  const collect: Sync['collect'] = async (heading) => {
    const collection = await sync.collect(heading);
    collections.push(collection);
    return collection;
  };

  const recorded = await collect(LINEAGE_SET);
  const hasLineage = await readSystemTables(sync, session, recorded);
  const client = restClient(session, sync);
  await nameEntities(client, sync, recorded);
  await readDeclaredLineage(client, { ...sync, collect });

  const [cause] = recorded.warnings;
  const isEmpty = collections.every(({ observations, tables }) => observations.size + tables.size === 0);
  if (!hasLineage && isEmpty && cause !== undefined) throw new UserError(cause);
}
