// Names for the jobs, pipelines, dashboards, queries and notebooks that lineage gives only by id.
import pMap from 'p-map';
import { z } from 'zod';
import { type Entity, entityKey } from '../../../model/evidence';
import { compareText, count } from '../../../model/text';
import { isUserError } from '../../../model/user-error';
import type { Collection } from '../../core/collection';
import type { Sync } from '../../core/connector';
import type { HttpClient, HttpRequest } from '../../core/http';
import { concernsOneObject } from '../../core/http-error';
import { latest } from '../../core/sightings';
import { CONCURRENCY } from './client';

/** For one sync. The ids that were seen last come first. */
const MAX_LOOK_UPS = 2000;
const MAX_FOLDERS = 500;

const text = z.string().nullish();
const namedReply = z.object({ display_name: text, name: text, settings: z.object({ name: text }).nullish() });
const folderReply = z.object({
  objects: z
    .array(z.object({ object_type: text, object_id: z.union([z.string(), z.number()]).nullish(), path: z.string() }))
    .nullish(),
});

const LOOK_UPS = new Map<string, (id: string) => HttpRequest>([
  ['job', (id) => ({ path: '/api/2.2/jobs/get', query: { job_id: id } })],
  ['pipeline', (id) => ({ path: `/api/2.0/pipelines/${id}` })],
  ['query', (id) => ({ path: `/api/2.0/sql/queries/${id}` })],
  // The id of a legacy dashboard is a UUID, with dashes.
  ['dashboard', (id) => ({ path: `/api/2.0/${id.includes('-') ? 'preview/sql' : 'lakeview'}/dashboards/${id}` })],
]);

/** Names what has no name yet, in this sync or an earlier one. A failure costs only the name. */
export async function nameEntities(
  client: HttpClient,
  sync: Pick<Sync, 'signal' | 'progress'>,
  collection: Collection,
): Promise<void> {
  const unnamed = unnamedIn(collection);
  if (unnamed.length === 0) return;
  sync.progress(`Looking up ${count(unnamed.length, 'name')}`);
  const name = (entity: Entity, found: string | null | undefined): void => {
    if (found?.trim()) collection.name(entity, found);
  };
  let reason = 'What is deleted, in another workspace or not shared with you cannot be looked up.';
  try {
    const lookUp = async (entity: Entity): Promise<void> => {
      const request = LOOK_UPS.get(entity.type)?.(entity.id);
      const reply = request && (await unlessRefused(client.json(request, namedReply)));
      name(entity, reply?.display_name ?? reply?.settings?.name ?? reply?.name);
    };
    await pMap(unnamed.filter(({ type }) => LOOK_UPS.has(type)).slice(0, MAX_LOOK_UPS), lookUp, {
      concurrency: CONCURRENCY,
    });
    await findNotebooks(client, unnamed, name);
  } catch (error) {
    sync.signal.throwIfAborted();
    if (!isUserError(error)) throw error;
    reason = error.message;
  }
  const left = unnamed.filter((entity) => !collection.names.has(entityKey(entity))).length;
  if (left > 0)
    collection.warn(`No name was found for ${count(left, 'id')} of a job, dashboard or the like. ${reason}`);
}

function unnamedIn({ observations, previous, names }: Collection): Entity[] {
  const edges = [
    ...[...observations.values()].map(({ to, by, seen }) => ({ to, by, at: seen?.lastSeen })),
    ...(previous?.edges ?? []).map(({ to, by, runs }) => ({ to, by, at: runs?.lastSeen })),
  ];
  const found = new Map<string, { entity: Entity; at: string }>();
  for (const { to, by = [], at = '' } of edges) {
    for (const entity of to.kind === 'entity' ? [to, ...by] : by) {
      const key = entityKey(entity);
      const canBeFound = (entity.type === 'notebook' || LOOK_UPS.has(entity.type)) && /^[\w-]+$/.test(entity.id);
      if (canBeFound && !names.has(key) && !previous?.names[key])
        found.set(key, { entity, at: latest(at, found.get(key)?.at ?? '') });
    }
  }
  return [...found.values()].sort((a, b) => compareText(b.at, a.at)).map(({ entity }) => entity);
}

/** No call finds a notebook by its id, so folders are listed from the top. Only the last part of a path is kept. */
async function findNotebooks(
  client: HttpClient,
  entities: readonly Entity[],
  name: (entity: Entity, found: string | undefined) => void,
): Promise<void> {
  const sought = new Map(entities.filter(({ type }) => type === 'notebook').map((entity) => [entity.id, entity]));
  const folders = ['/'];
  const list = async (path: string): Promise<void> => {
    const reply = await unlessRefused(client.json({ path: '/api/2.0/workspace/list', query: { path } }, folderReply));
    for (const { object_type, object_id, path } of reply?.objects ?? []) {
      if (object_type === 'DIRECTORY' || object_type === 'REPO') folders.push(path);
      const notebook = object_type === 'NOTEBOOK' && sought.get(String(object_id));
      if (notebook && sought.delete(notebook.id)) name(notebook, path.split('/').at(-1));
    }
  };
  for (let listed = 0; sought.size > 0 && folders.length > 0 && listed < MAX_FOLDERS;) {
    const batch = folders.splice(0, Math.min(CONCURRENCY, MAX_FOLDERS - listed));
    listed += batch.length;
    await Promise.all(batch.map(list));
  }
}

async function unlessRefused<Reply>(call: Promise<Reply>): Promise<Reply | undefined> {
  try {
    return await call;
  } catch (error) {
    if (concernsOneObject(error)) return undefined;
    throw error;
  }
}
