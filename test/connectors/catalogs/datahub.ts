import { DATAHUB } from '../../../src/connectors/catalogs/datahub';
import { hasBearer, type Item, pageFrom, SECRET, type StandIn } from './estate';

function urnOf({ kind, id, name, platform }: Item) {
  if (kind === 'job') return `urn:li:dataJob:(urn:li:dataFlow:(airflow,nightly,prod),${id})`;
  if (kind === 'report') return `urn:li:chart:(looker,${id})`;
  return `urn:li:dataset:(urn:li:dataPlatform:${platform},${platform === 'snowflake' ? 'acme.' : ''}${name},PROD)`;
}

function entityOf(item: Item) {
  const { kind, name, platform } = item;
  const urn = urnOf(item);
  if (kind === 'job') return { urn, type: 'DATA_JOB', job: { name } };
  if (kind === 'report') return { urn, type: 'CHART', chart: { name } };
  const dataPlatformInstance = platform === 'snowflake' ? { instanceId: 'acme' } : null;
  return { urn, type: 'DATASET', dataPlatformInstance, siblings: null };
}

export const datahub: StandIn = {
  vendor: DATAHUB,
  env: (origin) => ({ DATAHUB_GMS_URL: `${origin}/gms`, DATAHUB_GMS_TOKEN: SECRET }),
  datastores: { postgres: 'postgres', snowflake: 'snowflake://acme', databricks: 'databricks' },
  hasJobs: true,
  isSignedIn: hasBearer,
  isLaterPageOfTables: ({ body }) => body.variables.input.scrollId !== undefined,
  answer(estate, { path, body }) {
    if (path !== '/gms/api/graphql') return undefined;
    const { urn, input } = body.variables;
    if (urn === undefined) {
      const { items, next = null } = pageFrom(estate.ofKind('table'), input.scrollId);
      const searchResults = items.map((item) => ({ entity: entityOf(item) }));
      return { json: { data: { scrollAcrossEntities: { nextScrollId: next, searchResults } } } };
    }
    const item = estate.items.find((one) => urnOf(one) === urn) as Item;
    if (estate.refused.has(item.id))
      return { json: { data: { entity: null }, errors: [{ message: 'No', extensions: { code: 403 } }] } };
    const all = estate.next(item, input.direction === 'UPSTREAM');
    const relationships = pageFrom(all, input.start).items.map((one) => ({ entity: entityOf(one) }));
    const fineGrainedLineages = item.columns.map(({ from, fromColumn, to, toColumn }) => ({
      upstreams: [{ urn: urnOf(estate.get(from)), path: `[version=2.0].[type=double].${fromColumn}` }],
      downstreams: [{ urn: urnOf(estate.get(to)), path: toColumn }],
    }));
    const columns = item.kind === 'job' ? { inputOutput: { fineGrainedLineages } } : { fineGrainedLineages: null };
    return { json: { data: { entity: { ...columns, lineage: { total: all.length, filtered: 0, relationships } } } } };
  },
};
