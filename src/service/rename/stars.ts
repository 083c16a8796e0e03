import { namingOrigin } from '../../graph/places';
import { withThoseBehind } from '../../graph/statement-facts';
import type { Column } from '../../model/column';
import type { StarReference, StatementLineage } from '../../model/lineage';
import { type Place, placeIn } from '../../model/location';

/** A `*` that is written out as its columns, so that it passes on the old name. */
export interface ListedStar {
  readonly star: StarReference;
  readonly place: Place;
  /** `s.` in `s.*` */
  readonly qualifier: string;
}

/** Undefined unless a list of names means exactly what the star does. */
export function listing(star: StarReference, { source, verb }: StatementLineage): ListedStar | undefined {
  const { columns, rests, within } = star;
  const qualifier = /^([^*]*)\*$/.exec(source.sql.slice(star.start, star.end))?.[1];
  const hasName = (column: Column): boolean => {
    const origin = namingOrigin(column);
    return origin.kind === 'table' || origin.naming !== 'none';
  };
  const isExact =
    rests.length === 0 && columns.every(hasName) && new Set(columns.map(({ key }) => key)).size === columns.length;
  if (!within || !isExact || qualifier === undefined || verb === 'APPLY CHANGES') return undefined;
  return { star, place: placeIn(source, star), qualifier };
}

/** The last star that passes a value on and can be written out. */
export function listingBehind(value: Column, statement: StatementLineage): ListedStar | undefined {
  for (
    let step: Column | undefined = value;
    step && step !== namingOrigin(step);
    step = step.kind === 'step' ? step.inputs[0] : undefined
  ) {
    const passed = step;
    for (const part of withThoseBehind(statement)) {
      const star = part.stars.find(({ columns }) => columns.includes(passed));
      const listed = star && listing(star, part);
      if (listed) return listed;
    }
  }
  return undefined;
}
