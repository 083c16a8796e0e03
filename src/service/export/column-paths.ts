import type { Graph } from '../../graph/graph';
import { getOrAdd, uniqueBy } from '../../model/collections';
import type { Arrow, Box, Drawing } from '../../model/graph-export';
import { originsOf } from '../../model/origins';
import { pathWithoutSecrets } from '../../model/redact';
import type { Branch } from '../branches';
import type { Named } from '../find-name';
import { rootOf } from '../surroundings';
import { walkBranches } from '../walk-branches';

/** The trees of `upstream` and `downstream`, as one drawing. */
export function columnPaths(graph: Graph, named: Named): Drawing {
  const boxes: Box[] = [];
  const places = new Map<unknown, number>();
  const placeOf = (branch: Branch): number => {
    const { id, table, query, runner, kind } = branch;
    return getOrAdd(places, id ?? table?.key ?? query ?? runner?.key ?? branch, () => {
      const other = kind === 'literal' ? kind : 'query';
      return (
        boxes.push({ name: sharedName(branch), kind: table?.kind ?? other, layer: table?.layer.layer ?? null }) - 1
      );
    });
  };

  const arrows: Arrow[] = [];
  const upstream = rootOf(graph, named, 'upstream');
  placeOf(upstream);
  for (const root of [upstream, rootOf(graph, named, 'downstream')]) {
    walkBranches([root], Infinity, (branch, _depth, _cut, children) => {
      for (const child of children) {
        const [near, far] = [placeOf(branch), placeOf(child)];
        arrows.push({
          ...(root === upstream ? { from: far, to: near } : { from: near, to: far }),
          origins: originsOf(!child.isLinkOnly, child.supports ?? []),
          note: child.note,
        });
      }
    });
  }
  return { boxes, arrows: uniqueBy(arrows, ({ from, to }) => `${from} ${to}`) };
}

function sharedName({ name, table }: Branch): string {
  return table?.kind === 'file' ? name.replace(table.name.text, pathWithoutSecrets) : name;
}
