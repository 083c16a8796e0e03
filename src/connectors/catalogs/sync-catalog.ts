// One sync of a catalog: find the wanted tables, walk from them, and judge whether the answer can be trusted as whole.
import { evidencePath } from '../../model/evidence';
import { count, listOf } from '../../model/text';
import { isUserError, UserError } from '../../model/user-error';
import type { Collection } from '../core/collection';
import type { Connector, Sync } from '../core/connector';
import { Unmatched } from '../core/unmatched';
import type { Catalog, DataAsset, Vendor } from './catalog';
import { actorsOn, edgesAlong } from './edges';
import { Walk } from './walk';

interface Listing {
  readonly wanted: DataAsset[];
  readonly datastores: Set<string>;
  readonly unmatched: Unmatched;
  size: number;
}

const PROGRESS_STEP = 5000;

export function connectorFor(vendor: Vendor, maxAssets?: number): Connector {
  const { source, name } = vendor;
  return async (sync) => {
    if (sync.options.from !== undefined) throw new UserError(`${name} is read only live. Leave out --from.`);
    const catalog = await vendor.open(sync);
    const collection = await sync.collect({ source, label: name, origin: 'catalog' });
    sync.progress(`Listing the tables in ${name}`);
    const listing = await listTables(catalog, sync, collection);

    sync.progress(`Following the lineage of ${count(listing.wanted.length, 'table')}`);
    const walk = new Walk(catalog, sync, maxAssets);
    const trails = [await walk.follow(listing.wanted, 'upstream'), await walk.follow(listing.wanted, 'downstream')];
    for (const edge of edgesAlong(trails)) collection.observe(edge);
    for (const actor of actorsOn(trails)) collection.name(actor.entity, actor.name);
    for (const miss of walk.misses) collection.miss(miss);

    const doubt = collection.isComplete ? doubtAbout(listing, collection, vendor) : undefined;
    if (doubt !== undefined) collection.miss(doubt);
    rememberDatastores(listing, collection);
  };
}

async function listTables(catalog: Catalog, sync: Sync, collection: Collection): Promise<Listing> {
  const unmatched = new Unmatched(sync.workspace.tables);
  const listing: Listing = { wanted: [], datastores: new Set(), unmatched, size: 0 };
  try {
    for await (const found of catalog.tables()) {
      if ('missed' in found) {
        collection.miss(found.missed);
        continue;
      }
      if (++listing.size % PROGRESS_STEP === 0) sync.progress(`Listed ${count(listing.size, 'table')}`);
      listing.datastores.add(found.dataset.datastore ?? '');
      unmatched.note({ kind: 'table', parts: found.dataset.parts });
      if (sync.workspace.isSeed(found.dataset)) listing.wanted.push(found);
    }
  } catch (error) {
    sync.signal.throwIfAborted();
    if (!isUserError(error) || listing.size === 0) throw error;
    collection.miss(`The list of tables could not be read to its end. ${error.message}`);
  }
  return listing;
}

/** Catalogs leave out what the user may not see, with no error. A loss that looks like that must remove nothing. */
function doubtAbout(listing: Listing, collection: Collection, { source, name, access }: Vendor): string | undefined {
  const reset = collection.previous?.edges.length ? ` If that is right, delete ${evidencePath(source)}.` : '';
  const cure = `Check that ${access}.${reset}`;
  if (listing.size === 0) return `${name} shows no table at all. ${cure}`;
  const gone = rememberedDatastores(collection).filter((datastore) => !listing.datastores.has(datastore));
  if (gone.length > 0) return `${name} no longer shows any table of ${listOf(gone, 5)}. ${cure}`;
  if (listing.wanted.length === 0)
    return `${name} shows none of the tables that are wanted. ${listing.unmatched.explain(true)} ${cure}`;
  if (collection.observations.size === 0)
    return `${name} shows no lineage for the ${count(listing.wanted.length, 'table')} that it has of those wanted. ${cure}`;
  return undefined;
}

/** Those that had both listed tables and edges. */
function rememberedDatastores({ state }: Collection): string[] {
  return state.datastores?.split('\n').filter(Boolean) ?? [];
}

function rememberDatastores({ datastores }: Listing, collection: Collection): void {
  const ends = [...collection.observations.values()].flatMap(({ from, to }) => [from, to]);
  const linked = ends.flatMap((end) => (end.kind === 'table' && end.datastore) || []);
  const earlier = collection.isComplete ? [] : rememberedDatastores(collection);
  const all = new Set([...earlier, ...linked.filter((datastore) => datastores.has(datastore))]);
  collection.state.datastores = [...all].sort().join('\n');
}
