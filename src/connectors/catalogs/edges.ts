// From the assets that a walk reached to edges: jobs are passed through, and reports become consumers.
import { groupBy, uniqueBy } from '../../model/collections';
import { type Dataset, endKey } from '../../model/evidence';
import type { Observation } from '../core/collection';
import type { Actor, Asset, DataAsset } from './catalog';
import type { Hop, Trail } from './walk';

export function* edgesAlong(trails: readonly Trail[]): Generator<Observation> {
  const datasets = datasetsById(trails);
  for (const trail of trails) {
    const isUpstream = trail.direction === 'upstream';
    for (const start of trail.assets.values()) {
      const near = datasets.get(start.id);
      if (!near) continue;
      for (const { asset, by: actors } of endsFrom(start, trail)) {
        const far = datasets.get(asset.id);
        const by = actors.map(({ entity }) => entity);
        if (far) yield { from: isUpstream ? far : near, to: isUpstream ? near : far, basis: 'declared', by };
        else if (asset.kind !== 'data' && !isUpstream) yield { from: near, to: asset.entity, basis: 'declared' };
      }
    }
    for (const link of trail.columns) {
      const [from, to] = [datasets.get(link.from), datasets.get(link.to)];
      // A job also tells of the columns of its other inputs and outputs, which lie on no path through a start.
      if (!from || !to || !trail.assets.has(link.from) || !trail.assets.has(link.to)) continue;
      yield { from, to, basis: 'declared' };
      yield { from, to, fromColumn: link.fromColumn, toColumn: link.toColumn, basis: 'declared' };
    }
  }
}

export function actorsOn(trails: readonly Trail[]): Actor[] {
  return trails
    .flatMap(({ hops }) => [...hops.values()].flat())
    .flatMap(({ asset, by }) => (asset.kind === 'data' ? by : [asset, ...by]));
}

/** The nearest datasets and the consumers on the way to them, each with the steps before it. */
function* endsFrom(start: Asset, { hops, unread }: Trail): Generator<Hop> {
  const passed = new Set<string>();
  const waiting = [...(hops.get(start.id) ?? [])];
  for (const { asset, by } of waiting) {
    const onward = hops.get(asset.id) ?? [];
    if (asset.kind !== 'step' || (onward.length === 0 && !unread.has(asset.id))) yield { asset, by };
    if (asset.kind === 'data' || passed.has(asset.id)) continue;
    passed.add(asset.id);
    for (const hop of onward) waiting.push({ asset: hop.asset, by: [...by, asset, ...hop.by] });
  }
}

/** Outside objects may share a title. Each then gets its id too, so that their lineage stays apart. */
function datasetsById(trails: readonly Trail[]): Map<string, Dataset> {
  const all = trails.flatMap(({ assets }) => [...assets.values()]);
  const distinct = uniqueBy(all, ({ id }) => id).filter((asset): asset is DataAsset => asset.kind === 'data');
  return new Map(
    [...groupBy(distinct, ({ dataset }) => endKey(dataset)).values()].flatMap((namesakes) =>
      namesakes.map(({ id, dataset }): [string, Dataset] => [
        id,
        dataset.kind === 'outside' && namesakes.length > 1 ? { ...dataset, name: `${dataset.name} (${id})` } : dataset,
      ]),
    ),
  );
}
