// A write whose target is a subquery, as the write of the tables inside it.
import type { Assignment, Change, Expression, JoinedChange, Path, Select } from '../../ast';
import { NONE } from '../../parser';
import { listOf } from '../lists';

/** Nothing where the write does more with the subquery's columns than name them. */
export function throughView(change: Change, view: Select): Change | JoinedChange | undefined {
  const { from, where } = view;
  const conditions = [
    ...listOf(where),
    ...view.items.map((item) => item.expression).filter(({ kind }) => kind !== 'star'),
  ];
  if (change.kind === 'update' && !change.where && !change.from) {
    const assignments = every(change.assignments, (one) => innerAssignment(one, view));
    return assignments && { kind: 'joined-change', from, assignments, deleted: NONE, conditions };
  }
  if (from?.kind !== 'table') return undefined;
  const target = { table: from.name, alias: from.alias?.name };
  if (change.kind === 'delete') return change.where ? undefined : { ...change, target, where };
  const [filled] = change.kind === 'insert' ? change.targets : NONE;
  if (filled === undefined || filled.columns.length > 0) return undefined;
  const columns = every(view.items, ({ expression }) => pathOf(expression)?.at(-1));
  return columns && { kind: 'insert', targets: [{ ...filled, ...target, columns, conditions: listOf(where) }] };
}

function innerAssignment(assignment: Assignment, view: Select): Assignment | undefined {
  const { value } = assignment;
  const targets = every(assignment.targets, (target) => pathOf(column(target, view)));
  const inner = value.kind === 'name' ? column(value.parts, view) : value.kind === 'literal' ? value : undefined;
  return targets && inner && { ...assignment, targets, value: inner };
}

function column(name: Path, { items }: Select): Expression | undefined {
  const key = name.at(-1)?.key;
  return items.find(({ aliases, expression }) => (aliases[0] ?? pathOf(expression)?.at(-1))?.key === key)?.expression;
}

function pathOf(value: Expression | undefined): Path | undefined {
  return value?.kind === 'name' ? value.parts : undefined;
}

function every<T, U>(items: readonly T[], convert: (item: T) => U | undefined): U[] | undefined {
  const converted = items.map(convert).filter((item) => item !== undefined);
  return converted.length === items.length ? converted : undefined;
}
