import type { Column } from '../../model/column';
import type { Span } from '../../model/span';
import type { Resolution } from '../resolution';
import type { Shape } from '../shape';

export const MAY_BE_MAP =
  'A value that is exploded here may be a map, so not all of these columns are linked. Give its columns aliases.';

/** Reports that columns do not line up, which is only a gap if the width of one of the `sides` is in doubt. */
export function reportMisaligned(
  at: Span,
  message: string,
  among: readonly Column[],
  sides: readonly Shape[],
  run: Resolution,
): void {
  if (sides.some(({ maybes }) => maybes.length > 0)) run.gap(at, MAY_BE_MAP);
  else run.problem('misaligned', at, message, among);
}
