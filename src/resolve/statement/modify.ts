import { NO_KEYS } from '../../model/column';
import type { Span } from '../../model/span';
import type { Assignment, Delete, Identifier, Merge, MergeClause, Path, Relation, Update } from '../../syntax/ast';
import type * as ast from '../../syntax/ast';
import { read } from '../query/expression';
import { resolveRelation } from '../query/from';
import { resolveRow } from '../query/query';
import { expandStar } from '../query/star';
import { type Input, NO_INPUT, type Scope, sideBySide } from '../scope';
import { Shape } from '../shape';
import { assignAll, assignedColumn } from './assign';
import { Target } from './target';

// MERGE, UPDATE and DELETE: the statements that read the rows which they change.

/** The two sides of such a statement. */
class Modification {
  readonly target: Target | undefined;
  readonly own: Input;
  readonly source: Input;
  readonly both: Input;

  constructor(
    written: ast.Target,
    source: Relation | undefined,
    readonly scope: Scope,
  ) {
    this.target = Target.named(written.table, scope);
    this.own = Target.rowsOf(this.target, written, scope);
    this.source = source ? resolveRelation(source, NO_INPUT, scope) : NO_INPUT;
    this.both = sideBySide(this.own, this.source);
  }

  columnOf(path: Path): Identifier {
    return assignedColumn(path, this.own.relations[0], this.scope);
  }

  assign(assignments: readonly Assignment[], scope: Scope): void {
    assignAll(assignments, (path) => [this.target, this.columnOf(path)], scope);
  }

  finish(): Changed {
    this.target?.finish();
    return { target: this.target, own: this.own, input: this.both };
  }
}

/** What a write leaves for its RETURNING clause. */
export interface Changed {
  readonly target: Target | undefined;
  /** The target's rows, and those with whatever they were joined to. */
  readonly own: Input;
  readonly input: Input;
}

export function resolveUpdate(update: Update, outer: Scope): Changed {
  const modification = new Modification(update.target, update.from, outer);
  const scope = outer.over(modification.both);
  read(update.where, scope, 'filter');
  modification.assign(update.assignments, scope);
  return modification.finish();
}

export function resolveDelete(statement: Delete, outer: Scope): Changed {
  const modification = new Modification(statement.target, statement.using, outer);
  read(statement.where, outer.over(modification.both), 'filter');
  return modification.finish();
}

export function resolveMerge(merge: Merge, outer: Scope): Changed {
  const modification = new Modification(merge.target, merge.source, outer);
  read(merge.on, outer.over(modification.both), 'join');
  for (const clause of merge.clauses) resolveClause(clause, modification);
  return modification.finish();
}

function resolveClause(clause: MergeClause, modification: Modification): void {
  const { target, own, source, both, scope: outer } = modification;
  const scope = outer.over({ matched: both, 'not matched': source, 'not matched by source': own }[clause.when]);
  read(clause.condition, scope, 'filter');
  read(clause.filters, scope, 'filter');

  const insert = (columns: readonly Path[], values: Shape, at: Span): void => {
    const names = columns.map((path) => modification.columnOf(path));
    if (names.length > 0) target?.fillListed(names, values, at);
    else target?.fillByPosition(values, at, NO_KEYS);
  };
  const { action } = clause;
  if (action.kind === 'update') {
    modification.assign(action.assignments, scope);
  } else if (action.kind === 'insert') {
    insert(action.columns, new Shape(resolveRow(action.row, scope)), action.row);
  } else if (action.kind === 'star' && action.byPosition) {
    insert(action.byPosition, expandStar(action.star, outer.over(source)), action.star);
  } else if (action.kind === 'star') {
    // EXCEPT names columns of the target here, which the source need not have.
    const skipped = action.star.except.map((path) => modification.columnOf(path));
    for (const name of skipped) if (source.shape.find(name.key).length === 0) target?.assign(name, undefined);
    const except = action.star.except.filter(
      (path) => path.length === 1 && source.shape.find(modification.columnOf(path).key).length > 0,
    );
    const values = expandStar({ ...action.star, except }, outer.over(source));
    target?.fillByName(values, action.star, true, new Set(skipped.map(({ key }) => key)));
  }
}
