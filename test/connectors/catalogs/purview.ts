import { PURVIEW } from '../../../src/connectors/catalogs/purview';
import { hasBearer, type Item, pageFrom, REFUSED, SECRET, type StandIn } from './estate';

function qualified({ id, name, platform }: Item) {
  const [database, schema, table] = name.split('.');
  const rest = `${database}/schemas/${schema}/tables/${table}`;
  if (platform === 'postgres') return `postgresql://servers/db.example:5432/dbs/${rest}`;
  if (platform === 'snowflake') return `snowflake://acme.snowflakecomputing.com/databases/${rest}`;
  return platform ? `databricks://metastore-1/catalogs/${rest}` : `https://tools.example/${id}`;
}

function headerOf(item: Item) {
  const typeName = { table: `${item.platform}_table`, job: 'adf_copy_operation', report: 'powerbi_report' }[item.kind];
  return { guid: item.id, typeName, status: 'ACTIVE', attributes: { qualifiedName: qualified(item), name: item.name } };
}

export const purview: StandIn = {
  vendor: PURVIEW,
  env: (origin) => ({ PURVIEW_ENDPOINT: origin, PURVIEW_ACCESS_TOKEN: SECRET }),
  datastores: {
    postgres: 'postgres://db.example:5432',
    snowflake: 'snowflake://acme',
    databricks: 'databricks://metastore-1',
  },
  hasJobs: true,
  isSignedIn: hasBearer,
  isLaterPageOfTables: ({ body }) => body.continuationToken !== undefined,
  answer(estate, { path, query, body }) {
    if (path === '/datamap/api/search/query' && query['api-version']) {
      const { items, next } = pageFrom(estate.ofKind('table'), body.continuationToken);
      const value = items.map((item) => ({ id: item.id, qualifiedName: qualified(item) }));
      return { json: { value, continuationToken: next } };
    }
    const [, guid] = /^\/datamap\/api\/lineage\/(\w+)\/next$/.exec(path) ?? [];
    if (guid !== undefined) {
      if (estate.refused.has(guid)) return REFUSED;
      const isUpstream = query.direction === 'INPUT';
      const { items } = pageFrom(estate.next(estate.get(guid), isUpstream), query.offset);
      const relations = items.map(({ id }) =>
        isUpstream ? { fromEntityId: id, toEntityId: guid } : { fromEntityId: guid, toEntityId: id },
      );
      const guidEntityMap = Object.fromEntries(items.map((item) => [item.id, headerOf(item)]));
      return { json: { baseEntityGuid: guid, guidEntityMap, relations, widthCounts: { [query.direction]: null } } };
    }
    const { inputs, outputs, columns } = estate.get(path.replace('/datamap/api/atlas/v2/entity/guid/', ''));
    const mappings = columns.map(({ from, fromColumn, to, toColumn }) => ({
      DatasetMapping: { Source: qualified(estate.get(from)), Sink: qualified(estate.get(to)) },
      ColumnMapping: [
        { Source: fromColumn, Sink: toColumn },
        { Source: '*', Sink: '*' },
      ],
    }));
    const references = (ids: string[]) => ids.map((id) => ({ guid: id }));
    const attributes = { inputs: references(inputs), outputs: references(outputs) };
    return { json: { entity: { attributes: { ...attributes, columnMapping: JSON.stringify(mappings) } } } };
  },
};
