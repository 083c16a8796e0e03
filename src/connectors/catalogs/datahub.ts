// DataHub, through its GraphQL API.
import { z, type ZodType } from 'zod';
import { HttpClient } from '../core/http';
import { HttpError } from '../core/http-error';
import { byToken } from '../core/http-pages';
import { actor, type Asset, type Catalog, type Direction, type Finding, onlyTable, type Vendor } from './catalog';
import { DatasetUrns, fieldName, isDbtModel } from './datahub-urns';
import { addressIn, fixedHeaders } from './settings';

const ACCESS = "the token's user has View Entity Page on the datasets, jobs and dashboards";
const PAGE = 500;

const DATASET = `fragment dataset on Dataset {
  dataPlatformInstance { instanceId }
  siblings { siblings { urn } }
}`;
const TABLES = `query tables($input: ScrollAcrossEntitiesInput!) {
  scrollAcrossEntities(input: $input) { nextScrollId searchResults { entity { urn type ...dataset } } }
} ${DATASET}`;
const LINEAGE = `query lineage($urn: String!, $input: LineageInput!) {
  entity(urn: $urn) {
    ... on Dataset { fineGrainedLineages { ...columns } }
    ... on DataJob { inputOutput { fineGrainedLineages { ...columns } } }
    ... on EntityWithRelationships {
      lineage(input: $input) {
        total
        filtered
        relationships {
          entity {
            urn
            type
            ...dataset
            ... on DataJob { job: properties { name } }
            ... on Chart { chart: properties { name } }
            ... on Dashboard { dashboard: properties { name } }
          }
        }
      }
    }
  }
}
fragment columns on FineGrainedLineage { upstreams { urn path } downstreams { urn path } } ${DATASET}`;

const Named = z.object({ name: z.string().nullish() }).nullish();
const Entity = z.object({
  urn: z.string(),
  type: z.string(),
  dataPlatformInstance: z.object({ instanceId: z.string() }).nullish(),
  siblings: z.object({ siblings: z.array(z.object({ urn: z.string() }).nullable()).nullish() }).nullish(),
  job: Named,
  chart: Named,
  dashboard: Named,
});
const Tables = z.object({
  scrollAcrossEntities: z.object({
    nextScrollId: z.string().nullish(),
    searchResults: z.array(z.object({ entity: Entity })),
  }),
});
const Fields = z.array(z.object({ urn: z.string(), path: z.string() })).nullish();
const Columns = z.object({
  fineGrainedLineages: z.array(z.object({ upstreams: Fields, downstreams: Fields })).nullish(),
});
const Lineage = z.object({
  entity: Columns.extend({
    inputOutput: Columns.nullish(),
    lineage: z
      .object({
        total: z.number(),
        filtered: z.number().nullish(),
        relationships: z.array(z.object({ entity: Entity.nullish() })),
      })
      .nullish(),
  }).nullable(),
});

const HIDDEN = { missed: `DataHub hid part of the lineage. Check that ${ACCESS}.` };

export const DATAHUB: Vendor = {
  source: 'datahub',
  name: 'DataHub',
  access: ACCESS,
  open({ env, signal }) {
    // A server may have authentication switched off.
    const token = env.DATAHUB_GMS_TOKEN?.trim();
    return new DataHub(
      new HttpClient({
        name: 'DataHub',
        address: addressIn(env, 'DATAHUB_GMS_URL', 'https://acme.acryl.io/gms'),
        env,
        signal,
        credentials: token ? fixedHeaders({ authorization: `Bearer ${token}` }) : undefined,
        cures: { 401: 'Set DATAHUB_GMS_TOKEN to a valid personal access token.', 403: `Check that ${ACCESS}.` },
      }),
    );
  },
};

class DataHub implements Catalog {
  private readonly urns = new DatasetUrns();

  constructor(private readonly client: HttpClient) {}

  async *tables(): ReturnType<Catalog['tables']> {
    const results = byToken(this.client, async (scrollId) => {
      const input = { types: ['DATASET'], query: '*', count: PAGE, scrollId };
      const { scrollAcrossEntities: page } = await this.ask(TABLES, { input }, Tables);
      return { items: page.searchResults, next: page.nextScrollId };
    });
    // A dbt model takes its sibling's name, which can be read only once the sibling's instance is known.
    const models: z.infer<typeof Entity>[] = [];
    for await (const { entity } of results) {
      if (isDbtModel(entity.urn)) models.push(entity);
      else yield* onlyTable(this.assetOf(entity));
    }
    for (const model of models) yield* onlyTable(this.assetOf(model));
  }

  async *around(asset: Asset, direction: Direction): AsyncGenerator<Finding> {
    const seen = new Set<string>();
    for (let start = 0, total = 1; start < total;) {
      const input = { direction: direction.toUpperCase(), start, count: PAGE, separateSiblings: true };
      const { entity } = await this.ask(LINEAGE, { urn: asset.id, input }, Lineage);
      if (!entity?.lineage) {
        yield HIDDEN;
        return;
      }
      if (start === 0) yield* columnsIn(entity.inputOutput ?? entity);
      const { relationships, filtered } = entity.lineage;
      const before = seen.size;
      for (const { entity: found } of relationships) {
        seen.add(found?.urn ?? '');
        if (!found || found.type === 'RESTRICTED') yield HIDDEN;
        const neighbour = found && this.assetOf(found);
        // One job comes after another in a schedule, which does not mean that data passes between them.
        if (neighbour && !(neighbour.kind === 'step' && asset.kind === 'step')) yield { neighbour };
      }
      // `filtered` counts the deleted entities that were taken out of this page.
      start += relationships.length + (filtered ?? 0);
      total = entity.lineage.total;
      if (start < total && seen.size === before && !filtered) {
        yield HIDDEN;
        return;
      }
    }
  }

  /** Undefined for a single run of a job, or a single field, which say nothing that their job or dataset does not. */
  private assetOf(entity: z.infer<typeof Entity>): Asset | undefined {
    const { urn, type, job, chart, dashboard, dataPlatformInstance, siblings } = entity;
    const name = (job ?? chart ?? dashboard)?.name ?? urn;
    if (type === 'DATA_JOB') return actor('job', urn, name);
    if (type === 'CHART') return actor('report', urn, name);
    if (type === 'DASHBOARD') return actor('dashboard', urn, name);
    if (['DATA_PROCESS_INSTANCE', 'SCHEMA_FIELD', 'QUERY', 'RESTRICTED'].includes(type)) return undefined;
    const twins = siblings?.siblings?.flatMap((sibling) => sibling?.urn ?? []) ?? [];
    return this.urns.assetOf(urn, dataPlatformInstance?.instanceId, twins);
  }

  /** GraphQL reports a failure in a reply that succeeds, beside data with holes in it. */
  private async ask<Data>(query: string, variables: object, shape: ZodType<Data>): Promise<Data> {
    const Failure = z.object({ extensions: z.object({ code: z.unknown().optional() }).nullish() });
    const reply = await this.client.json(
      { method: 'POST', path: '/api/graphql', json: { query, variables }, isRepeatable: true },
      z.union([z.object({ errors: z.array(Failure).min(1) }), z.object({ data: shape })]),
    );
    if (!('errors' in reply)) return reply.data;
    const status = Number(reply.errors[0]?.extensions?.code) || undefined;
    const cure =
      status === 403 ? `Check that ${ACCESS}.` : "See the server's log, and check that DataHub is up to date.";
    throw new HttpError(`DataHub could not answer a query${status ? ` (${status})` : ''}. ${cure}`, { status });
  }
}

function columnsIn({ fineGrainedLineages }: z.infer<typeof Columns>): Finding[] {
  return (fineGrainedLineages ?? []).flatMap(({ upstreams, downstreams }) =>
    (upstreams ?? []).flatMap((from) =>
      (downstreams ?? []).map((to) => ({
        columns: { from: from.urn, to: to.urn, fromColumn: fieldName(from.path), toColumn: fieldName(to.path) },
      })),
    ),
  );
}
