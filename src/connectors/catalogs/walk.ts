// Follows a catalog's lineage from some of its tables, upstream to every source and downstream to every consumer.
import pMap from 'p-map';
import { count } from '../../model/text';
import { isUserError } from '../../model/user-error';
import type { Sync } from '../core/connector';
import { concernsOneObject, statusOf } from '../core/http-error';
import type { Actor, Asset, Catalog, ColumnLink, Direction } from './catalog';

/** In each direction. */
const MAX_ASSETS = 20_000;
const CONCURRENCY = 6;
/** Failures that are not about one asset, after which the service is taken to be down. */
const MAX_OUTAGES = 5;
const PROGRESS_STEP = 200;

export interface Hop {
  readonly asset: Asset;
  readonly by: readonly Actor[];
}

/** What was found in one direction. */
export interface Trail {
  readonly direction: Direction;
  /** All that were reached, by id. */
  readonly assets: Map<string, Asset>;
  /** By the id of the asset that they leave. */
  readonly hops: Map<string, Hop[]>;
  /** The ids of the assets whose lineage was not read in full. */
  readonly unread: Set<string>;
  readonly columns: ColumnLink[];
}

export class Walk {
  private readonly omissions = new Set<string>();
  private readonly failures: string[] = [];
  private outages = 0;

  constructor(
    private readonly catalog: Catalog,
    private readonly sync: Pick<Sync, 'signal' | 'progress'>,
    private readonly maxAssets = MAX_ASSETS,
  ) {}

  /** What could not be read, each with its cure. */
  get misses(): string[] {
    const [first] = this.failures.toSorted();
    const calls = count(this.failures.length, 'request');
    return [...(first ? [`${calls} for lineage failed. ${first}`] : []), ...[...this.omissions].sort()];
  }

  /** Breadth first, so that a walk which is cut short has what is nearest. */
  async follow(starts: readonly Asset[], direction: Direction): Promise<Trail> {
    const assets = new Map(starts.map((asset) => [asset.id, asset]));
    const trail: Trail = { direction, assets, hops: new Map(), unread: new Set(assets.keys()), columns: [] };
    let level = [...assets.values()];
    for (let left = this.maxAssets; level.length > 0 && left > 0;) {
      const batch = level.slice(0, left);
      left -= batch.length;
      await pMap(batch, (asset) => this.visit(asset, trail), { concurrency: CONCURRENCY });
      level = level.slice(batch.length);
      for (const { asset } of batch.flatMap(({ id }) => trail.hops.get(id) ?? [])) {
        if (assets.has(asset.id)) continue;
        assets.set(asset.id, asset);
        trail.unread.add(asset.id);
        level.push(asset);
      }
    }
    if (level.length > 0) {
      const limit = `The walk ${direction} stopped at its limit of ${count(this.maxAssets, 'asset')}.`;
      this.omissions.add(`${limit} Choose fewer catalogs, or a smaller --root.`);
    }
    return trail;
  }

  private async visit(asset: Asset, trail: Trail): Promise<void> {
    if (this.outages >= MAX_OUTAGES) return;
    const hops: Hop[] = [];
    trail.hops.set(asset.id, hops);
    if (trail.hops.size % PROGRESS_STEP === 0)
      this.sync.progress(`Following lineage ${trail.direction}: ${count(trail.hops.size, 'asset')}`);
    let isWhole = true;
    try {
      for await (const finding of this.catalog.around(asset, trail.direction)) {
        if ('neighbour' in finding) hops.push({ asset: finding.neighbour, by: finding.by ?? [] });
        else if ('columns' in finding) trail.columns.push(finding.columns);
        else {
          this.omissions.add(finding.missed);
          isWhole = false;
        }
      }
      if (isWhole) trail.unread.delete(asset.id);
    } catch (error) {
      this.sync.signal.throwIfAborted();
      if (!isUserError(error)) throw error;
      this.failures.push(error.message);
      if (!concernsOneObject(error)) this.outages += statusOf(error) === 401 ? MAX_OUTAGES : 1;
      if (this.outages >= MAX_OUTAGES) this.omissions.add('The rest of the lineage was not asked for.');
    }
  }
}
