import { uniqueBy } from '../../model/collections';
import { type Column, NOTHING } from '../../model/column';
import type { Identifier, Join } from '../../syntax/ast';
import { type Input, type Scope, sideBySide } from '../scope';
import { Shape } from '../shape';
import { combine } from '../steps';
import { columnIn } from './bind-name';
import { read } from './expression';
import { describeRest } from './missing-column';

export function resolveJoin(left: Input, right: Input, join: Join, scope: Scope): Input {
  const both = sideBySide(left, right);
  read(join.on, scope.over(both), 'join');

  const shared = (join.natural ? commonNames(left.shape, right.shape, join, scope) : join.using).map((name) =>
    mergeKey(name, left.shape, right.shape, join, scope),
  );
  const filtersOnly = join.type === 'semi' || join.type === 'anti';
  const { relations, shape } = filtersOnly ? left : both;
  if (shared.length === 0) return { relations, shape };

  // The shared columns come first, once.
  const merged = shared.flatMap((column) => column ?? NOTHING);
  const keys = new Set(merged.map((column) => column.key));
  const aliased = join.usingAlias ? [{ qualifier: [join.usingAlias.key], shape: new Shape(merged) }] : NOTHING;
  const { usingTakesFirst = false } = scope.run.environment.dialect.semantics;
  const others = shape.filter(
    ({ key }, at) => !keys.has(key) || (usingTakesFirst && isRepeat(key, at, left.shape, right.shape)),
  );
  return { relations: relations.concat(aliased), shape: new Shape(merged).followedBy(others) };
}

/** Whether the column at that place in the join comes after another of its name on the same side. */
function isRepeat(key: string, at: number, left: Shape, right: Shape): boolean {
  const { length } = left.columns;
  const side = at < length ? left : right;
  return side.columns.findIndex((column) => column.key === key) < (at < length ? at : at - length);
}

function mergeKey(name: Identifier, left: Shape, right: Shape, join: Join, scope: Scope): Column | undefined {
  const { usingTakesFirst } = scope.run.environment.dialect.semantics;
  const [ours, theirs] = [left, right].map((side) => {
    const column = (usingTakesFirst ? side.find(name.key)[0] : undefined) ?? columnIn(side, name, scope);
    if (column) scope.run.referTo(column, name, join.natural ? 'natural join' : 'join');
    return column;
  });
  if (join.type === 'full' && ours && theirs) return combine(scope.dataset, name, ours, [ours, theirs]);
  return join.type === 'right' ? (theirs ?? ours) : (ours ?? theirs);
}

function commonNames(left: Shape, right: Shape, join: Join, { run }: Scope): Identifier[] {
  const keyword = { start: join.start, end: join.start + 'natural'.length };
  const unknown = left.rests[0] ?? right.rests[0];
  if (unknown)
    run.gap(keyword, `The columns of ${describeRest(unknown)} are not known, so neither are the keys of this join.`);
  return uniqueBy(left.columns, ({ key }) => key)
    .filter(({ key }) => right.find(key).length > 0)
    .map(({ name, key }) => ({ ...keyword, text: name, key }));
}
