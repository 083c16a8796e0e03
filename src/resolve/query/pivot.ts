import { type Column, NOTHING } from '../../model/column';
import { placeIn } from '../../model/location';
import { excerpt } from '../../model/text';
import type { Expression, Pivot, SelectItem, Unpivot } from '../../syntax/ast';
import type { Scope } from '../scope';
import { Shape } from '../shape';
import { combinationOf, opaqueShape, passOn, step, varying } from '../steps';
import { evaluate, read } from './expression';

/** The columns that a pivot does not name are its grouping keys, and come first. */
export function resolvePivot(pivot: Pivot, scope: Scope): Shape {
  const { run, dataset } = scope;
  const keys = pivot.keys.flatMap((key) => evaluate(key, scope).inputs);
  const aggregates = pivot.aggregates.map((item) => ({ item, inputs: evaluate(item.expression, scope).inputs }));

  const columns = pivot.values.flatMap((value, index) =>
    aggregates.map(({ item, inputs }, nth) => {
      const text = aggregates.length === 1 ? labelOf(value, scope) : `${labelOf(value, scope)}_${labelOf(item, scope)}`;
      const name = pivot.names?.[index * aggregates.length + nth] ?? {
        text,
        key: run.environment.dialect.fold(text, true),
      };
      const column = step(dataset, item, name, 'own', varying('aggregate', inputs.concat(keys)));
      if (value.aliases[0] && aggregates.length === 1) run.referTo(column, value.aliases[0], 'declaration');
      return column;
    }),
  );
  const consumed = [...keys, ...aggregates.flatMap(({ inputs }) => inputs)];
  read(pivot.chosenBy, scope, 'filter');
  const made = pivot.chosenBy ? opaqueShape(consumed, dataset, pivot) : new Shape(columns);
  return untouched(consumed, pivot, scope).followedBy(made);
}

function labelOf({ aliases, expression }: SelectItem, scope: Scope): string {
  return aliases[0]?.text ?? valueText(expression, scope);
}

function valueText(expression: Expression, scope: Scope): string {
  if (expression.kind === 'literal') return expression.value;
  if (expression.kind === 'tuple') return `{${expression.items.map((item) => valueText(item, scope)).join(', ')}}`;
  return excerpt(placeIn(scope.run.source, expression));
}

export function resolveUnpivot(unpivot: Unpivot, scope: Scope): Shape {
  const { run, dataset } = scope;
  const groups = unpivot.groups.map((group) =>
    group.map((name) => {
      const { inputs } = evaluate(name, scope);
      if (unpivot.unlabelled.includes(group)) run.noteLabel(name, group.length === 1 ? 'aliasable' : 'fixed');
      return inputs;
    }),
  );
  const columns = [unpivot.nameColumn, ...unpivot.valueColumns].map((name, position) => {
    const inputs = groups.flatMap((group) => group[position - 1] ?? NOTHING);
    const value =
      position === 0 ? varying('generator', NOTHING) : varying('generator', inputs, combinationOf(inputs).type);
    const column = step(dataset, unpivot, name, 'own', value);
    run.referTo(column, name, 'declaration');
    return column;
  });
  if (unpivot.nameLast) columns.push(...columns.splice(0, 1));
  return untouched(groups.flat(2), unpivot, scope).followedBy(new Shape(columns));
}

function untouched(consumed: readonly Column[], clause: Pivot | Unpivot, { input, dataset }: Scope): Shape {
  return passOn(input.shape, dataset, clause, new Set(consumed.map((column) => column.key)));
}
