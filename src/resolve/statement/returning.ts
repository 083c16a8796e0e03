import type { Change, ObjectName, Returning } from '../../syntax/ast';
import { project } from '../query/projection';
import type { Scope } from '../scope';
import { Shape } from '../shape';
import { resolveChange } from './change';

/** The rows that a write gives back are read from its table, which is the nearest one to whatever takes them. */
export function resolveReturning(returning: Returning, scope: Scope): Shape {
  const { run } = scope;
  const { change, items } = returning;
  const firstReference = run.tables.length;
  const { target, own, input } = resolveChange(
    change,
    scope.within(run.dataset('result', undefined, returning), 'value'),
  );
  if (change.kind === 'insert' || items.length === 0) run.keepPrivate(firstReference);
  if (items.length === 0) return Shape.EMPTY;

  const name = targetName(change);
  if (target && name) run.referToTable(target.name, name, 'read', true);
  const versions = ['old', 'new'].map((key) => ({ qualifier: [key], shape: own.shape }));
  return project(items, undefined, scope.over({ ...input, relations: input.relations.concat(versions) }));
}

function targetName(change: Change): ObjectName | undefined {
  return change.kind === 'insert' ? change.targets.at(-1)?.table : change.target.table;
}
