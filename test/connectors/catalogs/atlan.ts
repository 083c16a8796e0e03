import { ATLAN } from '../../../src/connectors/catalogs/atlan';
import { Estate, hasBearer, type Item, pageFrom, REFUSED, SECRET, type StandIn } from './estate';

const TYPES = { table: 'Table', job: 'Process', report: 'PowerBIReport' };

function qualified({ platform = 'powerbi', name }: Item) {
  return `default/${platform}/1700000000/${name.replaceAll('.', '/')}`;
}

function entityOf(item: Item) {
  const attributes = { qualifiedName: qualified(item), name: item.name.split('.').at(-1) };
  return { guid: item.id, typeName: TYPES[item.kind], status: 'ACTIVE', attributes };
}

function columnProcesses(estate: Estate, { id, columns }: Item) {
  const column = (table: string, name: string) => [
    { guid: `${table}-${name}`, uniqueAttributes: { qualifiedName: `${qualified(estate.get(table))}/${name}` } },
  ];
  return columns.map(({ from, fromColumn, to, toColumn }, index) => ({
    guid: `${id}-${index}`,
    typeName: 'ColumnProcess',
    attributes: { inputs: column(from, fromColumn), outputs: column(to, toColumn) },
  }));
}

/** In Atlan a report is joined to its tables by a process too. */
function withReportProcesses({ items, refused }: Estate) {
  const joined = items.flatMap((item): Item[] =>
    item.kind === 'report'
      ? [
          { ...item, kind: 'job', id: `${item.id}-feed`, outputs: [item.id] },
          { ...item, inputs: [] },
        ]
      : [item],
  );
  return Object.assign(new Estate(), { items: joined, refused });
}

const filterOf = (body, kind: string) => body.dsl?.query.bool.filter.find((one) => one[kind]?.__guid)?.[kind].__guid;

export const atlan: StandIn = {
  vendor: ATLAN,
  env: (origin) => ({ ATLAN_BASE_URL: origin, ATLAN_API_KEY: SECRET }),
  datastores: {
    postgres: 'postgres://1700000000',
    snowflake: 'snowflake://1700000000',
    databricks: 'databricks://1700000000',
  },
  hasJobs: true,
  isSignedIn: hasBearer,
  isLaterPageOfTables: ({ body }) => filterOf(body, 'range') !== undefined,
  answer(plain, { path, body }) {
    const estate = withReportProcesses(plain);
    if (path === '/api/meta/search/indexsearch') {
      const [guids, after] = [filterOf(body, 'terms'), filterOf(body, 'range')?.gt ?? ''];
      const processes = estate.items.flatMap((item) => columnProcesses(estate, item));
      const tables = estate.ofKind('table').map(entityOf);
      const entities = guids
        ? processes.filter(({ guid }) => guids.includes(guid))
        : pageFrom(
            tables.filter(({ guid }) => guid > after).sort((a, b) => (a.guid < b.guid ? -1 : 1)),
            0,
          ).items;
      // An empty list is left out.
      return { json: entities.length > 0 ? { entities } : { approximateCount: 0 } };
    }
    if (path === '/api/meta/lineage/list') {
      if (estate.refused.has(body.guid)) return REFUSED;
      const isUpstream = body.direction === 'INPUT';
      const nearest = estate.next(estate.get(body.guid), isUpstream);
      const beyond = nearest.flatMap((item) => (item.kind === 'job' ? estate.next(item, isUpstream) : []));
      const { items, next } = pageFrom([...nearest, ...beyond], body.from);
      return { json: { entities: items.map(entityOf), hasMore: next !== undefined } };
    }
    const process = estate.get(path.replace('/api/meta/entity/guid/', ''));
    const references = columnProcesses(estate, process).map(({ guid, typeName }) => ({ guid, typeName }));
    return { json: { entity: { relationshipAttributes: { columnProcesses: references } } } };
  },
};
