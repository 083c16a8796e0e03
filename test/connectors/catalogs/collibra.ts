import { COLLIBRA } from '../../../src/connectors/catalogs/collibra';
import { type Estate, pageFrom, REFUSED, SECRET, type StandIn } from './estate';

/** Containers have ids such as `snowflake.dwh.silver`, and columns such as `clean~amount`. */
function entityOf(estate: Estate, id: string) {
  const item = estate.get(id);
  const absent = { undefined: true, present: false };
  if (item?.kind === 'report') return { id, name: item.name, type: 'report', parentId: absent };
  if (id.includes('~')) return { id, name: id.split('~')[1], type: 'column', parentId: id.split('~')[0] };
  const parts = (item ? `${item.platform}.${item.name}` : id).split('.');
  const type = ['system', 'database', 'schema', 'table'][parts.length - 1];
  return { id, name: parts.at(-1), type, dgcId: absent, parentId: parts.slice(0, -1).join('.') || null };
}

/** All the way, and not only the nearest. */
function relationsFrom(estate: Estate, id: string, isUpstream: boolean, ofColumns: boolean) {
  const reached = new Set([id]);
  const pairs: string[][] = [];
  for (const near of reached)
    for (const one of estate.get(near).kind === 'report' ? [] : estate.next(estate.get(near), isUpstream)) {
      const far = one.kind === 'report' ? [one.id] : isUpstream ? one.inputs : one.outputs;
      far.forEach((other) => reached.add(other));
      if (ofColumns) pairs.push(...one.columns.map((c) => [`${c.from}~${c.fromColumn}`, `${c.to}~${c.toColumn}`]));
      else pairs.push(...far.map((other) => (isUpstream ? [other, near] : [near, other])));
    }
  return pairs.map(([sourceEntityId, targetEntityId]) => ({ sourceEntityId, targetEntityId, transformationIds: [] }));
}

export const collibra: StandIn = {
  vendor: COLLIBRA,
  env: (origin) => ({ COLLIBRA_URL: origin, COLLIBRA_USERNAME: 'ann', COLLIBRA_PASSWORD: SECRET }),
  datastores: {
    postgres: 'collibra://postgres',
    snowflake: 'collibra://snowflake',
    databricks: 'collibra://databricks',
  },
  hasJobs: false,
  isSignedIn: ({ headers }) => headers.authorization === `Basic ${btoa(`ann:${SECRET}`)}`,
  isLaterPageOfTables: ({ query }) => query.type !== undefined && query.cursor !== undefined,
  answer(estate, { path, query }) {
    const route = /^\/technical_lineage_resource\/rest\/lineageGraphRead\/v1\/entities(?:\/([^/]+))?(?:\/(\w+))?$/;
    if (!route.test(path)) return undefined;
    const [, id, direction] = route.exec(path) ?? [];
    if (id === undefined) {
      const { items, next = null } = pageFrom(query.type === 'table' ? estate.ofKind('table') : [], query.cursor);
      return { json: { results: items.map((item) => entityOf(estate, item.id)), nextCursor: next } };
    }
    if (direction === undefined) return { json: entityOf(estate, id) };
    if (estate.refused.has(id)) return REFUSED;
    const all = relationsFrom(estate, id, direction === 'upstream', query.entityType === 'column');
    const { items, next = null } = pageFrom(all, query.cursor);
    return { json: { relations: items, nextCursor: next } };
  },
};
