import { uniqueBy } from '../model/collections';
import { type Column, Constancy, type Step } from '../model/column';
import { walkInputs } from '../model/flow';
import { RUN_TIME } from '../model/lineage';
import { locate, placeIn } from '../model/location';
import type { Span } from '../model/span';
import { excerpt } from '../model/text';
import type { TreeStep } from './types';

/** A step as written, or only its expression. */
export function stepText(step: Step, part: Span, limit: number): string {
  const text = step.unfollowed?.label ?? excerpt(placeIn(step.dataset.source, part), limit);
  return text.startsWith(`IDENTIFIER(${RUN_TIME}(`) ? 'a table named at run time' : text;
}

/** The steps that compute something, outermost first. Constants are left out, since they are shown as literals. */
export function stepsOf(values: readonly Column[]): Step[] {
  const steps: Step[] = [];
  const nulls: Step[] = [];
  for (const value of values) {
    walkInputs(value, (column) => {
      const computes = column.kind === 'step' && !['star', 'copy', 'combination'].includes(column.derivation);
      if (computes && column.constancy > Constancy.Constant) steps.push(column);
      else if (computes && column.constancy === Constancy.Null) nulls.push(column);
      return true;
    });
  }
  const isOnlyNull = values.every((value) => value.kind === 'step' && value.constancy === Constancy.Null);
  return uniqueBy(isOnlyNull ? nulls : steps, ({ dataset, start }) => `${dataset.source.path}:${start}`);
}

export function describeStep(step: Step, limit = 400): TreeStep {
  const place = placeIn(step.dataset.source, step);
  return { within: step.dataset.name, expression: stepText(step, step, limit), location: locate(place) };
}
