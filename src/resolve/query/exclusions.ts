// The columns that EXCEPT takes out of a star, or DROP out of a pipe.
import type { Column, Rest } from '../../model/column';
import type { Identifier, Path } from '../../syntax/ast';
import type { Scope } from '../scope';
import type { Shape } from '../shape';
import { starRest } from '../steps';
import { bindName, columnIn, qualifies } from './bind-name';

interface Exclusions {
  /** The shape, less the columns that only one of its relations loses. */
  readonly shape: Shape;
  /** The keys that go wherever they stand. */
  readonly keys: ReadonlySet<string>;
}

/** Leaving out a struct's field keeps its column. */
export function exclusions(paths: readonly Path[], shape: Shape, scope: Scope, ofRelation = true): Exclusions {
  const keys = new Set<string>();
  const qualified: Path[] = [];
  for (const path of paths) {
    const first = path[0] as Identifier;
    if (ofRelation && path.length > 1) {
      if (bindName(path, scope, 'exclusion').at === path.length - 1) qualified.push(path);
      continue;
    }
    if (path.length === 1) keys.add(first.key);
    // Among several open relations it does not matter which one had it.
    if (shape.find(first.key).length === 0 && shape.restsHolding(first.key).length > 1) continue;
    const column = shape.find(first.key)[0] ?? columnIn(shape, first, scope);
    if (column) scope.run.referTo(column, first, 'exclusion');
  }
  if (qualified.length === 0) return { shape, keys };

  const dropped = new Set<number>();
  const rests = [...shape.rests];
  for (const path of qualified) {
    const name = path.at(-1) as Identifier;
    const places = shape === scope.input.shape ? placesOf(path, scope) : undefined;
    if (!places) keys.add(name.key);
    for (const at of places?.columns ?? []) dropped.add(at);
    for (const at of places?.rests ?? [])
      rests[at] = starRest([rests[at] as Rest], scope.dataset, name, new Set([name.key]));
  }
  return { shape: shape.filter((_, at) => !dropped.has(at)).withRests(rests), keys };
}

interface Places {
  readonly columns: readonly number[];
  readonly rests: readonly number[];
}

/** Where one relation's column stands in a join. Undefined if its name is enough, as for the one column of a USING. */
function placesOf(path: Path, { input: { relations, shape } }: Scope): Places | undefined {
  const { key } = path.at(-1) as Identifier;
  const index = relations.findIndex((relation) => qualifies(relation, path, path.length - 1));
  const own = relations[index]?.shape;
  if (!own || own === shape) return undefined;

  // The sides of a self-join have the very same columns, so only their order tells them apart.
  const placeOf = (item: Column | Rest, itemsOf: (shape: Shape) => readonly (Column | Rest)[]): number => {
    const earlier = relations.slice(0, index).filter((relation) => itemsOf(relation.shape).includes(item));
    return itemsOf(shape).flatMap((other, at) => (other === item ? at : []))[earlier.length] ?? -1;
  };
  const columns = own.find(key).map((column) => placeOf(column, (one) => one.columns));
  if (columns.length > 0) return columns.includes(-1) ? undefined : { columns, rests: [] };

  const isMerged = shape.find(key).some((column) => !relations.some((one) => one.shape.find(key).includes(column)));
  const rests = own.restsHolding(key).map((rest) => placeOf(rest, (one) => one.rests));
  return isMerged || rests.includes(-1) ? undefined : { columns, rests };
}
