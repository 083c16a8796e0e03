import { withThoseBehind } from '../graph/statement-facts';
import { concatMap } from '../model/collections';
import type { StatementLineage } from '../model/lineage';
import { type Place, placeIn } from '../model/location';
import type { Span } from '../model/span';

export type Found<Item> = Item & { readonly place: Place };

/** The items of a statement and of the temporary views behind it, each with its place. */
export function within<Item extends Span>(
  statement: StatementLineage | undefined,
  items: (part: StatementLineage) => readonly Item[],
): readonly Found<Item>[] {
  const parts = statement ? withThoseBehind(statement) : [];
  return concatMap(parts, (part) => items(part).map((item) => ({ place: placeIn(part.source, item), ...item })));
}
