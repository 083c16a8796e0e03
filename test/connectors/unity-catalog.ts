// External metadata and external lineage, in the shapes that Databricks documents.
import { type Answer, type Call, type Handler, pageOf, THROTTLED } from './loopback-server';

export const TOKEN = 'dapi-0123-secret';
const API = '/api/2.0/lineage-tracking';

type End = Record<string, { name?: string; url?: string; version?: string }>;

interface Metadata {
  name: string;
  system_type: string;
  columns?: string[];
  properties?: Record<string, string>;
}

interface Relationship {
  source: End;
  target: End;
  columns?: { source: string; target: string }[];
  properties?: Record<string, string>;
}

export const table = (name: string): End => ({ table: { name } });
export const object = (name: string): End => ({ external_metadata: { name } });

export function refused(message: string): Answer {
  return { status: 403, json: { error_code: 'PERMISSION_DENIED', message } };
}

/** Its lists have empty pages, and it throttles its first call and its first write. It does not refuse duplicate edges. */
export class UnityCatalog {
  objects: Metadata[] = [];
  relationships: Relationship[] = [];
  absentTables: string[] = [];
  /** Answers first, if it has an answer. */
  override: Handler = () => undefined;
  private readonly throttled = new Set(['GET', 'POST']);

  readonly handler: Handler = (call) => {
    if (call.headers.authorization !== `Bearer ${TOKEN}`)
      return { status: 401, json: { error_code: 'UNAUTHENTICATED', message: `Bad ${call.headers.authorization}` } };
    if (this.throttled.delete(call.method)) return THROTTLED;
    return this.override(call) ?? this.answer(call);
  };

  private answer({ method, path, query, body }: Call): Answer | undefined {
    const checked = /^\/api\/2\.1\/unity-catalog\/tables\/(.*)\/exists$/.exec(path)?.[1];
    if (checked) return { json: { table_exists: !this.absentTables.includes(checked) } };
    if (path === `${API}/external-lineage`)
      return method === 'GET' ? this.list(query) : this.relate(method, query, body as Relationship);
    if (!path.startsWith(`${API}/external-metadata`)) return undefined;
    if (method === 'GET') {
      const { items, next } = pageOf(this.objects, query.page_token);
      return { json: { external_metadata: items, next_page_token: next } };
    }
    const sent = body as Metadata;
    const found = this.objects.find(({ name }) => name === sent.name);
    if (method === 'PATCH') return path.endsWith(`/${sent.name}`) ? patched(found, sent, query) : undefined;
    if (found) return { status: 409, json: { error_code: 'ALREADY_EXISTS' } };
    if (!/^[^A-Z ./]{1,255}$/.test(sent.name) || !sent.system_type || !('entity_type' in sent))
      return { status: 400, json: { error_code: 'INVALID_PARAMETER_VALUE' } };
    this.objects.push(sent);
    return { json: { ...sent, created_by: 'jo@example.com' } };
  }

  private list(query: Call['query']): Answer {
    const side = query.lineage_direction === 'UPSTREAM' ? 'target' : 'source';
    const name = query['object_info.external_metadata.name'];
    const found = this.relationships.filter((one) => one[side].external_metadata?.name === name);
    const { items, next } = pageOf(found, query.page_token);
    const external_lineage_relationships = items?.map((external_lineage_info) => ({ external_lineage_info }));
    return { json: { external_lineage_relationships, next_page_token: next } };
  }

  private relate(method: string, query: Call['query'], sent: Relationship): Answer | undefined {
    const ends = ({ source, target }: Relationship) => JSON.stringify([source, target]);
    const found = this.relationships.find((one) => ends(one) === ends(sent));
    if (method === 'PATCH') return patched(found, sent, query);
    const names = [sent.source, sent.target].flatMap((end) => end.external_metadata?.name ?? []);
    if (!names.every((name) => this.objects.some((one) => one.name === name))) return undefined;
    this.relationships.push(sent);
    return { json: sent };
  }
}

function patched(found: object | undefined, sent: { columns?: unknown }, query: Call['query']): Answer | undefined {
  return found && query.update_mask === 'columns'
    ? { json: Object.assign(found, { columns: sent.columns }) }
    : undefined;
}
