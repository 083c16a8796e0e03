// REPLACE, RENAME and APPLY on a star.
import { type Column, nameOf } from '../../model/column';
import type { Identifier, Star, StarChanges } from '../../syntax/ast';
import { kindOfFunction } from '../functions';
import type { Scope } from '../scope';
import { Shape } from '../shape';
import { copyOf, opaqueShape, passOn, step, varying } from '../steps';
import { columnIn } from './bind-name';
import { evaluate } from './expression';
import { describeRest } from './missing-column';
import { matching } from './star-patterns';

/** A changed column keeps its place. One that is among unknown columns comes after the known ones. */
export function changeStar(
  star: Star,
  changes: StarChanges,
  whole: Shape,
  excluded: ReadonlySet<string>,
  scope: Scope,
): Shape {
  const { run, dataset } = scope;
  const { replaced, renamed, applied } = changes;
  const changed = new Map<string, Column>();
  const original = (name: Identifier, role: 'value' | 'exclusion'): Column | undefined => {
    const column = columnIn(whole, name, scope);
    if (column) run.referTo(column, name, role);
    return column;
  };
  for (const item of replaced) {
    const old = original(item.label, 'exclusion');
    changed.set(
      item.label.key,
      step(dataset, item, old ? nameOf(old) : item.label, 'own', evaluate(item.value, scope)),
    );
  }
  for (const item of renamed) {
    const column = changed.get(item.from.key) ?? original(item.from, 'value');
    const named = step(dataset, item, item.to, 'own', column ? copyOf(column) : varying('copy', []));
    run.referTo(named, item.to, 'declaration');
    changed.set(item.from.key, named);
  }

  const unknown = [...changed].filter(([key]) => whole.find(key).length === 0);
  const left = new Set([...excluded, ...unknown.map(([key]) => key)]);
  const passed = passOn(matching(whole, changes, star, scope), dataset, star, left);
  const columns = passed.columns.map((column) => changed.get(column.key) ?? column);
  const shape = passed.withColumns([...columns, ...unknown.map(([, column]) => column)]);
  return applied?.length ? applying(shape, changes, star, scope) : shape;
}

function applying(shape: Shape, changes: StarChanges, star: Star, scope: Scope): Shape {
  const { run, dataset } = scope;
  const { applied: functions = [], lambdas = [] } = changes;
  const captured = lambdas.flatMap((lambda) => evaluate(lambda, scope).inputs);
  const aggregates = functions.some(
    (name) => kindOfFunction(name.toLowerCase(), run.environment.dialect) === 'aggregate',
  );
  const columns = shape.columns.map((column) => {
    const text = functions.reduce((inner, name) => `${name}(${inner})`, column.name);
    return step(
      dataset,
      star,
      { text, key: text.toLowerCase() },
      'own',
      varying(aggregates ? 'aggregate' : 'expression', [...new Set([column, ...captured])]),
    );
  });
  const [rest] = shape.rests;
  if (!rest) return new Shape(columns);
  run.gap(
    star,
    `The columns of ${describeRest(rest)} are not known, so those that APPLY makes of them are not linked.`,
  );
  return new Shape(columns, opaqueShape(captured, dataset, star).rests, shape.placed);
}
