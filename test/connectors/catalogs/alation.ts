import { ALATION } from '../../../src/connectors/catalogs/alation';
import { type Item, pageFrom, REFUSED, SECRET, type StandIn } from './estate';

const SOURCES = { postgres: 1, snowflake: 2, databricks: 3 };
const TOKEN_PATH = '/integration/v1/createAPIAccessToken/';

function objectOf({ kind, id, name, platform = 'postgres' }: Item) {
  if (kind === 'job') return { otype: 'dataflow', key: `api/${id}` };
  if (kind === 'report') return { otype: 'bi_report', key: `9.bi_report.${id}` };
  return { otype: 'table', key: `${SOURCES[platform]}.${name}` };
}

export const alation: StandIn = {
  vendor: ALATION,
  env: (origin) => ({ ALATION_BASE_URL: origin, ALATION_API_REFRESH_TOKEN: SECRET, ALATION_USER_ID: '7' }),
  datastores: {
    postgres: 'postgres://db.example:5432',
    snowflake: 'snowflake://acme',
    databricks: 'unitycatalog://adb-1.azuredatabricks.net',
  },
  hasJobs: true,
  isSignedIn: ({ path, headers, body }) =>
    path === TOKEN_PATH ? body.refresh_token === SECRET && body.user_id === 7 : headers.token === `${SECRET}-access`,
  isLaterPageOfTables: ({ query }) => query.skip !== undefined,
  answer(estate, { path, query }) {
    if (path === TOKEN_PATH) return { status: 201, json: { api_access_token: `${SECRET}-access` } };
    if (path === '/integration/v1/datasource/')
      return { json: [{ id: 1, dbtype: 'postgresql', uri: `postgresql://ann:${SECRET}@db.example/shop` }] };
    if (path === '/integration/v2/datasource/')
      return {
        json: [
          { id: 2, uri: 'snowflake://acme.snowflakecomputing.com:443/?warehouse=w' },
          { id: 3, uri: `databricks://adb-1.azuredatabricks.net:443/default;PWD=${SECRET}` },
        ],
      };
    if (path === '/integration/v2/table/') {
      const { items, next } = pageFrom(estate.ofKind('table'), query.skip);
      return { json: items.map(objectOf), headers: next ? { 'x-next-page': `${path}?limit=2&skip=${next}` } : {} };
    }
    const item = estate.items.find((one) => objectOf(one).key === query.oid);
    if (path !== '/integration/v2/lineage/' || query.keyField !== 'key' || !item) return undefined;
    if (estate.refused.has(item.id)) return REFUSED;
    const tables = (ids: string[]) => ids.map((id) => objectOf(estate.get(id)));
    const column = (id: string, name: string) => [{ otype: 'column', key: `${tables([id])[0].key}.${name}` }];
    const actors = item.kind === 'table' ? [...estate.next(item, true), ...estate.next(item, false)] : [item];
    const paths = actors.flatMap((one) => [
      [tables(one.inputs), [objectOf(one)], tables(one.outputs)].filter((segment) => segment.length > 0),
      ...one.columns.map((link) => [
        column(link.from, link.fromColumn),
        [objectOf(one)],
        column(link.to, link.toColumn),
      ]),
    ]);
    return { json: { paths } };
  },
};
