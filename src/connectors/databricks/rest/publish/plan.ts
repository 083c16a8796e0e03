// What must change in Unity Catalog for it to hold the user's edges. Planning only reads.
import pMap from 'p-map';
import { getOrAdd } from '../../../../model/collections';
import { type Dataset, endKey, type OutsideEnd } from '../../../../model/evidence';
import { compareText, count } from '../../../../model/text';
import { UserError } from '../../../../model/user-error';
import type { HttpClient } from '../../../core/http';
import { CONCURRENCY } from '../client';
import {
  type Endpoint,
  listMetadata,
  mayExist,
  type Relationship,
  relationshipKey,
  Relationships,
} from '../external-api';
import { type Metadata, newMetadata, outsideEndOf, systemTypeOf } from '../outside-objects';
import { type Declaration, pairKey, textOf } from './declarations';

export type Action = 'create' | 'update' | 'keep';

export interface ObjectChange {
  readonly action: Action;
  readonly end: OutsideEnd;
  readonly body: Metadata;
}

export interface EdgeChange {
  readonly action: Action;
  readonly declaration: Declaration;
  readonly body: Relationship;
}

export interface Plan {
  readonly objects: readonly ObjectChange[];
  readonly edges: readonly EdgeChange[];
  /** Those that cannot be published, each with the cause and the cure. */
  readonly faults: ReadonlyMap<Declaration, string>;
}

/** For each metastore. */
const MAX_OBJECTS = 10_000;
const MAX_RELATIONSHIPS = 100_000;

/** Marks a relationship whose columns are ours to remove. */
const OURS = { lineage_lens: 'published' };

/** Rejects with a UserError if the changes would pass a quota. */
export async function planFor(client: HttpClient, declarations: readonly Declaration[]): Promise<Plan> {
  const existing = await listMetadata(client);
  const catalog = new OutsideObjects(existing);
  const relationships = new Relationships(client);
  const ends = declarations.flatMap(({ from, to }) => [from, to]);
  await relationships.read([...new Set(ends.flatMap((end) => catalog.find(end) ?? []))]);
  const tables = [...new Set(ends.filter(({ kind }) => kind === 'table').map(textOf))];
  const exists = await pMap(tables, (table) => mayExist(client, table), { concurrency: CONCURRENCY });
  const absent = new Set(tables.filter((_, index) => !exists[index]));

  const faultOfEnd = (end: Dataset): string | undefined => {
    if (end.kind !== 'outside')
      return absent.has(textOf(end))
        ? `Unity Catalog has no table ${textOf(end)}. Create it first, or correct the name.`
        : undefined;
    const object = catalog.find(end);
    if (object && relationships.refused.has(object.name))
      return `The lineage of ${object.name} may not be read, so a duplicate cannot be ruled out. Ask for BROWSE on it.`;
    const twin = object ? undefined : catalog.spelledOtherwise(end);
    return twin && `Unity Catalog has this object as ${textOf(twin)}. Write its system as ${twin.system}.`;
  };
  const faults = new Map<Declaration, string>();
  for (const declaration of declarations) {
    const fault = faultOfEnd(declaration.from) ?? faultOfEnd(declaration.to);
    if (fault) faults.set(declaration, fault);
  }

  const sound = declarations.filter((declaration) => !faults.has(declaration));
  const edges = sound.map((declaration) => edgeChange(declaration, catalog, relationships));
  const objects = objectChanges(sound, catalog);

  checkQuota('external metadata object', existing.length, objects, MAX_OBJECTS);
  if (edges.some(({ action }) => action === 'create')) {
    await relationships.read(existing);
    checkQuota('external relationship', relationships.byEnds.size + relationships.hidden, edges, MAX_RELATIONSHIPS);
  }
  return { objects, edges, faults };
}

/** The external metadata that is there, and what is to be made, by the outside object that each stands for. */
class OutsideObjects {
  private readonly existing = new Map<string, Metadata>();
  private readonly bySystemType = new Map<string, OutsideEnd>();
  private readonly planned = new Map<string, Metadata>();
  private readonly names = new Set<string>();

  constructor(objects: readonly Metadata[]) {
    // The list comes in no order, and two objects may stand for the same thing.
    for (const object of objects.toSorted((a, b) => compareText(a.name, b.name))) {
      const end = outsideEndOf(object);
      getOrAdd(this.existing, endKey(end), () => object);
      this.bySystemType.set(typedKey(end), end);
      this.names.add(object.name.toLowerCase());
    }
  }

  find(end: Dataset): Metadata | undefined {
    return this.existing.get(endKey(end));
  }

  /** `Power BI:Sales` for `PowerBI:Sales`. Linked to that, an edge would be read back as another. */
  spelledOtherwise(end: OutsideEnd): OutsideEnd | undefined {
    return this.bySystemType.get(typedKey(end));
  }

  findOrPlan(end: OutsideEnd): Metadata {
    const object = this.find(end) ?? getOrAdd(this.planned, endKey(end), () => newMetadata(end, this.names));
    this.names.add(object.name.toLowerCase());
    return object;
  }
}

function typedKey(end: OutsideEnd): string {
  const type = systemTypeOf(end.system);
  return endKey(type === 'OTHER' ? end : { ...end, system: type });
}

function edgeChange(declaration: Declaration, catalog: OutsideObjects, relationships: Relationships): EdgeChange {
  const endpointOf = (end: Dataset): Endpoint => {
    if (end.kind === 'outside') return { external_metadata: { name: catalog.findOrPlan(end).name } };
    return end.kind === 'table' ? { table: { name: textOf(end).toLowerCase() } } : { path: { url: end.path } };
  };
  const ends = { source: endpointOf(declaration.from), target: endpointOf(declaration.to) };
  const found = relationships.byEnds.get(relationshipKey(ends) ?? '');
  if (!found)
    return { action: 'create', declaration, body: { ...ends, columns: [...declaration.columns], properties: OURS } };

  const theirs = found.properties?.lineage_lens === OURS.lineage_lens ? [] : (found.columns ?? []);
  const columns = new Map([...declaration.columns, ...theirs].map((pair) => [pairKey(pair), pair]));
  const present = new Set(found.columns?.map(pairKey));
  const isSame = present.size === columns.size && [...present].every((key) => columns.has(key));
  return {
    action: isSame ? 'keep' : 'update',
    declaration,
    body: { ...ends, id: found.id, columns: [...columns.values()] },
  };
}

/** An object's columns only grow, since other relationships may use them. */
function objectChanges(declarations: readonly Declaration[], catalog: OutsideObjects): ObjectChange[] {
  const used = new Map<string, { readonly end: OutsideEnd; readonly columns: string[] }>();
  for (const { from, to, columns } of declarations) {
    const use = (end: Dataset, side: 'source' | 'target'): void => {
      if (end.kind !== 'outside') return;
      getOrAdd(used, endKey(end), () => ({ end, columns: [] })).columns.push(...columns.map((pair) => pair[side]));
    };
    use(from, 'source');
    use(to, 'target');
  }
  return [...used.values()].map(({ end, columns }) => {
    const object = catalog.findOrPlan(end);
    const known = new Set(object.columns?.map((name) => name.toLowerCase()));
    const byKey = new Map(columns.map((name) => [name.toLowerCase(), name]));
    const added = [...byKey].filter(([key]) => !known.has(key)).map(([, name]) => name);
    const action = !catalog.find(end) ? 'create' : added.length > 0 ? 'update' : 'keep';
    return { action, end, body: { ...object, columns: [...(object.columns ?? []), ...added] } };
  });
}

function checkQuota(noun: string, used: number, changes: readonly { readonly action: Action }[], limit: number): void {
  const added = changes.filter(({ action }) => action === 'create').length;
  if (added === 0 || used + added <= limit) return;
  throw new UserError(
    `The metastore has ${count(used, noun)}, and ${added} more would pass its quota of ${count(limit, noun)}. ` +
      'Nothing was published. Delete some that are not used, or declare fewer edges.',
  );
}
