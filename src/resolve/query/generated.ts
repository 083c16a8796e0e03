// Rows that are made from values: UNNEST, JSON_TABLE, ARRAY JOIN and their kin.
import { getOrAdd } from '../../model/collections';
import { type Column, NOTHING, type Rest } from '../../model/column';
import type { Span } from '../../model/span';
import type { Expression, GeneratedColumn, GeneratedRelation, Identifier, TableRelation } from '../../syntax/ast';
import type { Input, Scope } from '../scope';
import { Shape } from '../shape';
import { opaqueShape, step, type Value, varying } from '../steps';
import { evaluate } from './expression';
import { element } from './generators';
import { elementType } from './types';

export function resolveGenerated(relation: GeneratedRelation, scope: Scope): Shape {
  const values = new Map<readonly Expression[], Value>();
  const valueOf = (from: readonly Expression[]): Value =>
    getOrAdd(values, from, () => evaluate(asOne(from, relation), scope));
  const shapes = relation.columns.map((column) => shapeOf(column, valueOf(column.from), scope));
  if (relation.others) shapes.push(opaqueShape(valueOf(relation.others).inputs, scope.dataset, relation));
  return shapes.reduce((all, shape) => all.followedBy(shape), Shape.EMPTY);
}

function asOne(operands: readonly Expression[], { start, end }: Span): Expression {
  return operands.length === 1 && operands[0]
    ? operands[0]
    : { kind: 'operation', operator: ',', operands, start, end };
}

function shapeOf(generated: GeneratedColumn, source: Value, scope: Scope): Shape {
  const { run, dataset } = scope;
  const { name, is, hidden } = generated;
  const value = is === 'computed' ? varying('generator', source.inputs) : element(source, elementType(source.type));
  const column = step(dataset, generated, name ?? { text: 'f0_', key: 'f0_' }, name ? 'own' : 'none', value);
  if (name && name.end > name.start) run.referTo(column, name, 'declaration');

  const fields = is === 'spread' ? value.type?.fields : undefined;
  if (fields) {
    const spread = fields.map(({ name: text, key, type }): Column =>
      step(dataset, generated, { text, key }, 'own', { ...value, type }),
    );
    return new Shape(spread, NOTHING, spread.length, [column]);
  }
  const mayBeStruct = is === 'spread' && !value.type && value.inputs.length > 0;
  const unknownFields: readonly Rest[] = mayBeStruct ? opaqueShape(value.inputs, dataset, generated).rests : NOTHING;
  // With no name for the element, its fields are all that the query can be after.
  if (mayBeStruct && !name) return new Shape(NOTHING, unknownFields);
  return hidden ? new Shape(NOTHING, NOTHING, 0, [column]) : new Shape([column], NOTHING, 1, NOTHING, unknownFields);
}

/** In `FROM t, t.items`, the second name is a column of the first. */
export function impliedUnnest(
  { name, alias, start, end }: TableRelation,
  left: Input,
  scope: Scope,
): GeneratedRelation | undefined {
  const { environment, source } = scope.run;
  const { parts } = name;
  if (!environment.dialect.semantics.impliedUnnest || parts.length < 2 || source.sql[name.start] === '`')
    return undefined;
  const { key } = parts[0] as Identifier;
  let isCorrelated = false;
  for (let level: Scope | undefined = scope.over(left); level && !isCorrelated; level = level.parent) {
    const { relations, shape } = level.input;
    // Beside `sales.sales`, `sales.items` is another table of that schema.
    isCorrelated =
      relations.some(({ qualifier }) => qualifier.at(-1) === key && qualifier.at(-2) !== key) ||
      shape.find(key).some((column) => column.kind === 'step' && column.derivation === 'generator');
  }
  if (!isCorrelated) return undefined;
  const last = parts.at(-1) as Identifier;
  const from: Expression[] = [{ kind: 'name', parts, start: name.start, end: name.end }];
  const column: GeneratedColumn = { name: alias?.name ?? { ...last, start: end, end }, from, is: 'spread', start, end };
  return { kind: 'generated', columns: [column], alias: undefined, start, end };
}
