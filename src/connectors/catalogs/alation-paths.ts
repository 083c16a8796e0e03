// Alation's objects, and its paths: lists of segments that lead from sources through dataflows to targets.
import type { TableEnd } from '../../model/evidence';
import { type Actor, actor, type Asset, type DataAsset, type Direction, type Finding, outside, table } from './catalog';

export interface AlationObject {
  readonly otype: string;
  readonly key: string;
}

interface End {
  readonly asset: Asset;
  readonly column?: string;
}

export class AlationObjects {
  private readonly byId = new Map<string, AlationObject>();

  /** @param datastores By the id of each data source. */
  constructor(private readonly datastores: ReadonlyMap<string, string>) {}

  /** A key is `7.database.schema.table`, in which the number is the data source's. */
  tableOf(key: string): DataAsset<TableEnd> {
    const [source = '', ...spelled] = partsOf(key);
    // A schema's name holds its database's, so the two may be in one pair of quotes.
    const parts = spelled.map(unquoted).flatMap((part, index) => (index < spelled.length - 1 ? part.split('.') : part));
    const id = this.idOf({ otype: 'table', key }, [source, ...parts].join('.').toLowerCase());
    return table(id, this.datastores.get(source) ?? `alation://${source}`, parts);
  }

  /** Undefined for a column of a report or the like, whose key does not say what it belongs to. */
  endOf(object: AlationObject): End | undefined {
    const { otype, key } = object;
    if (otype === 'table') return { asset: this.tableOf(key) };
    if (otype === 'column' || otype === 'attribute') {
      const parts = partsOf(key);
      return { asset: this.tableOf(parts.slice(0, -1).join('.')), column: unquoted(parts.at(-1) ?? '') };
    }
    if (otype.endsWith('_column')) return undefined;
    const id = this.idOf(object, key);
    if (otype === 'bi_report') return { asset: actor('report', id, key.replace(/^\d+\.bi_report\./, '')) };
    if (otype.startsWith('dataflow')) return { asset: actor('job', id, key.replace(/^api\//, '')) };
    return { asset: outside(id, 'Alation', key) };
  }

  objectOf({ id }: Asset): AlationObject {
    return this.byId.get(id) ?? { otype: 'external', key: id };
  }

  private idOf(object: AlationObject, name: string): string {
    const id = `${object.otype}/${name}`;
    if (!this.byId.has(id)) this.byId.set(id, object);
    return id;
  }
}

/** One dataflow may lie on many paths, and joins only what is on the same one. */
export function* findingsOn(
  path: readonly (readonly AlationObject[])[],
  asset: Asset,
  direction: Direction,
  objects: AlationObjects,
): Generator<Finding> {
  const isUpstream = direction === 'upstream';
  let starts: End[] = [];
  let by: Actor[] = [];
  for (const segment of isUpstream ? path.toReversed() : path) {
    const ends = segment.flatMap((object) => objects.endOf(object) ?? []);
    const steps = ends.flatMap((end) => (end.asset.kind === 'step' ? end.asset : []));
    const others = ends.filter((end) => end.asset.kind !== 'step');
    for (const near of starts)
      for (const far of others) {
        yield { neighbour: far.asset, by };
        const [from, to] = isUpstream ? [far, near] : [near, far];
        if (from.column && to.column)
          yield { columns: { from: from.asset.id, to: to.asset.id, fromColumn: from.column, toColumn: to.column } };
      }
    const own = others.filter((end) => end.asset.id === asset.id);
    starts = steps.length > 0 ? [...starts, ...own] : own;
    by = steps.length > 0 ? [...by, ...steps] : [];
  }
  if (starts.length > 0) for (const neighbour of by) yield { neighbour };
}

function partsOf(key: string): string[] {
  return key.match(/"[^"]*"|[^.]+/g) ?? [];
}

function unquoted(part: string): string {
  return part.replace(/^"(.*)"$/, '$1');
}
