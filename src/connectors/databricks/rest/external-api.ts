// Reads Unity Catalog's external metadata, and the relationships declared with it.
import pMap from 'p-map';
import { z } from 'zod';
import type { HttpClient } from '../../core/http';
import { concernsOneObject, statusOf } from '../../core/http-error';
import { allOf, byToken } from '../../core/http-pages';
import { CONCURRENCY, LINEAGE_API } from './client';
import type { Metadata } from './outside-objects';

export const METADATA_PATH = `${LINEAGE_API}/external-metadata`;
export const RELATIONSHIPS_PATH = `${LINEAGE_API}/external-lineage`;
const PAGE_SIZE = 1000;

const text = z.string().nullish();
const properties = z.record(z.string(), z.string()).nullish();
const metadataPage = z.object({
  external_metadata: z
    .array(z.object({ name: z.string(), system_type: text, columns: z.array(z.string()).nullish(), properties }))
    .nullish(),
  next_page_token: text,
});

const endpoint = z.object({
  table: z.object({ name: text }).nullish(),
  external_metadata: z.object({ name: text }).nullish(),
  path: z.object({ url: text }).nullish(),
  model_version: z.object({ name: text, version: z.union([z.string(), z.number()]).nullish() }).nullish(),
});
export type Endpoint = z.infer<typeof endpoint>;

const relationship = z.object({
  id: text,
  source: endpoint.nullish(),
  target: endpoint.nullish(),
  columns: z.array(z.object({ source: text, target: text })).nullish(),
  properties,
});
export type Relationship = z.infer<typeof relationship>;

const relationshipsPage = z.object({
  external_lineage_relationships: z.array(z.object({ external_lineage_info: relationship.nullish() })).nullish(),
  next_page_token: text,
});

export function listMetadata(client: HttpClient): Promise<Metadata[]> {
  const cures = {
    403: 'Ask for BROWSE on the external metadata objects, and check that the token may use Unity Catalog.',
    404: 'Check that the workspace has Unity Catalog, with external lineage turned on.',
  };
  return allOf(
    byToken(client, async (page_token) => {
      const query = { page_size: PAGE_SIZE, page_token };
      const page = await client.json({ path: METADATA_PATH, query, cures }, metadataPage);
      return { items: page.external_metadata ?? [], next: page.next_page_token };
    }),
  );
}

/** The relationships read so far, each once. No call lists them all, so each object is asked in both directions. */
export class Relationships {
  readonly byEnds = new Map<string, Relationship>();
  /** The objects whose relationships were refused. */
  readonly refused = new Set<string>();
  /** How many were listed with an end that has no name, as for an object that the caller may not see. */
  hidden = 0;
  private readonly asked = new Set<string>();

  constructor(private readonly client: HttpClient) {}

  async read(objects: readonly Metadata[], progress?: (done: number) => void): Promise<void> {
    const names = objects.map(({ name }) => name).filter((name) => !this.asked.has(name));
    let done = 0;
    await pMap(
      names,
      async (name) => {
        this.asked.add(name);
        for (const direction of ['UPSTREAM', 'DOWNSTREAM']) await this.readSide(name, direction);
        progress?.(++done);
      },
      { concurrency: CONCURRENCY },
    );
  }

  private async readSide(name: string, lineage_direction: string): Promise<void> {
    const items = byToken(this.client, async (page_token) => {
      const query = { 'object_info.external_metadata.name': name, lineage_direction, page_size: PAGE_SIZE, page_token };
      const page = await this.client.json({ path: RELATIONSHIPS_PATH, query }, relationshipsPage);
      return { items: page.external_lineage_relationships ?? [], next: page.next_page_token };
    });
    try {
      for await (const { external_lineage_info: found } of items) {
        const key = found && relationshipKey(found);
        if (key) this.byEnds.set(key, found);
        else this.hidden++;
      }
    } catch (error) {
      if (!concernsOneObject(error)) throw error;
      this.refused.add(name);
    }
  }
}

/** Undefined if either end has no name. */
export function relationshipKey({ source, target }: Relationship): string | undefined {
  const keys = [source, target].map((end) => end && endpointKey(end));
  return keys.every(Boolean) ? keys.join('\n') : undefined;
}

function endpointKey({ table, external_metadata, path, model_version }: Endpoint): string | undefined {
  if (table?.name) return `table ${table.name.toLowerCase()}`;
  if (external_metadata?.name) return `object ${external_metadata.name.toLowerCase()}`;
  if (model_version?.name) return `model ${model_version.name.toLowerCase()} ${model_version.version ?? ''}`;
  return path?.url ? `path ${path.url}` : undefined;
}

/** False only where Unity Catalog says so. A caller who may not look gets true. */
export async function mayExist(client: HttpClient, table: string): Promise<boolean> {
  const path = `/api/2.1/unity-catalog/tables/${encodeURIComponent(table)}/exists`;
  try {
    return (await client.json({ path }, z.object({ table_exists: z.boolean().nullish() }))).table_exists !== false;
  } catch (error) {
    if (!concernsOneObject(error)) throw error;
    return !(statusOf(error) === 404 && /^(CATALOG|SCHEMA|TABLE)_/.test(error.failure.code ?? ''));
  }
}
