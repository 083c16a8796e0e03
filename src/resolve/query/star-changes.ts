// ILIKE, REPLACE and RENAME on a star.
import { type Column, nameOf } from '../../model/column';
import type { Identifier, Star, StarChanges } from '../../syntax/ast';
import type { Scope } from '../scope';
import { Shape } from '../shape';
import { copyOf, passOn, step, varying } from '../steps';
import { evaluate } from './expression';
import { columnIn, describeRest } from './lookup';

/** A changed column keeps its place. One that is among unknown columns comes after the known ones. */
export function changeStar(
  star: Star,
  { pattern, replaced, renamed }: StarChanges,
  whole: Shape,
  excluded: ReadonlySet<string>,
  scope: Scope,
): Shape {
  const { run, dataset } = scope;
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
  const passed = passOn(pattern === undefined ? whole : matching(whole, pattern, star, scope), dataset, star, left);
  const columns = passed.columns.map((column) => changed.get(column.key) ?? column);
  return new Shape([...columns, ...unknown.map(([, column]) => column)], passed.rests, passed.placed);
}

function matching(shape: Shape, pattern: string, star: Star, { run }: Scope): Shape {
  const [rest] = shape.rests;
  if (rest) run.gap(star, `The columns of ${describeRest(rest)} are not known, so neither are those that ILIKE keeps.`);
  return shape.filter(({ name }) => isLike(name.toLowerCase(), pattern.toLowerCase()));
}

/** By the set of places that the pattern so far can reach, since a regular expression could take exponential time. */
function isLike(text: string, pattern: string): boolean {
  let ends = [0];
  for (const [piece] of pattern.matchAll(/\\?[^]/g)) {
    const first = ends[0];
    if (first === undefined) return false;
    ends =
      piece === '%'
        ? Array.from({ length: text.length - first + 1 }, (_, index) => first + index)
        : ends.filter((at) => at < text.length && (piece === '_' || text[at] === piece.at(-1))).map((at) => at + 1);
  }
  return ends.includes(text.length);
}
