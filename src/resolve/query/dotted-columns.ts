// Columns with a dot in their name, as those of ClickHouse's Nested type have.
import type { Column } from '../../model/column';
import type { Identifier, Path } from '../../syntax/ast';
import type { Scope } from '../scope';
import type { Shape } from '../shape';
import { step, varying } from '../steps';
import { qualifies } from './bind-name';

/** The path with `n` and `a` made one word, where a known column is called `n.a`. */
export function joinDotted(parts: Path, scope: Scope): Path {
  for (const at of [0, 1]) {
    const [head, tail] = parts.slice(at);
    if (!head || !tail) break;
    const word: Identifier = {
      text: `${head.text}.${tail.text}`,
      key: `${head.key}.${tail.key}`,
      start: head.start,
      end: tail.end,
    };
    if (shapesFor(parts, at, scope).some((shape) => shape.find(word.key).length > 0))
      return parts.toSpliced(at, 2, word);
  }
  return parts;
}

/** `n` as one value, where there is no such column but there are some called `n.a`, `n.b`. */
export function dottedGroup(parts: Path, scope: Scope): Column | undefined {
  const name = parts.at(-1) as Identifier;
  for (const shape of parts.length <= 2 ? shapesFor(parts, parts.length - 1, scope) : []) {
    if (shape.find(name.key).length > 0) return undefined;
    const members = shape.columns.filter(({ key }) => key.startsWith(`${name.key}.`));
    if (members.length > 0) return step(scope.dataset, name, name, 'own', varying('expression', members));
  }
  return undefined;
}

/** The relations that the first `at` parts may qualify, innermost first. */
function shapesFor(parts: Path, at: number, scope: Scope): Shape[] {
  const shapes: Shape[] = [];
  for (let level: Scope | undefined = scope; level; level = level.parent) {
    const { shape, relations } = level.input;
    if (at === 0) shapes.push(shape);
    else for (const relation of relations) if (qualifies(relation, parts, at)) shapes.push(relation.shape);
  }
  return shapes;
}
