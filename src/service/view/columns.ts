import { isWhole, literalsOf, type Step } from '../../model/column';
import type { ViewColumn } from '../../model/graph-view';
import { locate } from '../../model/location';
import { excerpt } from '../../model/text';
import { describeStep, stepsOf } from '../computing-steps';
import type { LiteralReach } from './literal-reach';
import type { NodeColumn } from './nodes';

export const MAX_DETAILS = 8;

/** `keeps` picks the steps that belong to this node, where others are drawn as nodes of their own. */
export function viewColumn(
  { key, name, type, values, place }: NodeColumn,
  reach: LiteralReach,
  keeps: (step: Step) => boolean = () => true,
): ViewColumn {
  const literals = [
    ...new Set(
      values
        .flatMap(literalsOf)
        .filter(isWhole)
        .map((literal) => excerpt(literal, 60)),
    ),
  ];
  const steps = stepsOf(values).filter(keeps);
  return {
    id: key,
    name,
    type,
    steps: steps.slice(0, MAX_DETAILS).map((step) => describeStep(step)),
    literals: literals.slice(0, MAX_DETAILS),
    ...(steps.length > MAX_DETAILS && { moreSteps: steps.length - MAX_DETAILS }),
    ...(literals.length > MAX_DETAILS && { moreLiterals: literals.length - MAX_DETAILS }),
    fedByLiteral: reach.feeds(values),
    location: place && locate(place),
  };
}
