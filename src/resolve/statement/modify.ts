import { type Column, NOTHING } from '../../model/column';
import type {
  Assignment,
  Delete,
  Expression,
  Identifier,
  Merge,
  MergeClause,
  Path,
  Relation,
  Update,
} from '../../syntax/ast';
import type * as ast from '../../syntax/ast';
import { settleLiterals } from '../literals';
import { evaluate, read } from '../query/expression';
import { resolveRelation } from '../query/from';
import { noteQualifier, qualifies } from '../query/lookup';
import { resolveQuery, resolveRow } from '../query/query';
import { expandStar } from '../query/star';
import { type Input, inputOf, NO_INPUT, type Scope } from '../scope';
import { Shape } from '../shape';
import { copyOf, opaqueShape, step } from '../steps';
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
    this.own =
      this.target?.input(written.alias) ??
      inputOf(opaqueShape(NOTHING, scope.dataset, written.table), written.alias && [written.alias.key]);
    this.source = source ? resolveRelation(source, NO_INPUT, scope) : NO_INPUT;
    this.both = {
      relations: this.own.relations.concat(this.source.relations),
      shape: this.own.shape.followedBy(this.source.shape),
    };
  }

  /** In `t.address.city = …` the column is `address`. */
  columnOf(path: Path): Identifier {
    const [relation] = this.own.relations;
    const qualified = [3, 2, 1].find((length) => relation && length < path.length && qualifies(relation, path, length));
    if (relation && qualified) noteQualifier(relation, path[qualified - 1] as Identifier, this.scope);
    return path[qualified ?? 0] as Identifier;
  }

  assign(assignments: readonly Assignment[], scope: Scope): void {
    const assigned = assignments.flatMap((assignment) => {
      const names = assignment.targets.map((path) => this.columnOf(path));
      const values =
        names.length === 1
          ? [evaluate(assignment.value, scope)]
          : spread(assignment.value, scope).map((column) => copyOf(column));
      return names.map((name, index) => {
        const value = values[index];
        const column = value && step(scope.dataset, assignment, name, 'own', value);
        this.target?.assign(name, column);
        return column;
      });
    });
    // The row's other columns keep their values, so these constants are never a whole row.
    settleLiterals(
      assigned.filter((column) => column !== undefined),
      undefined,
    );
  }
}

/** The right side of `(a, b) = …`. */
export function spread(value: Expression, scope: Scope): readonly Column[] {
  if (value.kind === 'tuple') return resolveRow(value, scope);
  if (value.kind !== 'subquery') {
    read(value, scope, 'filter');
    scope.run.gap(value, 'This value is not split among the columns that it is assigned to.');
    return NOTHING;
  }
  const shape = resolveQuery(value.query, scope.within(scope.run.dataset('subquery', undefined, value)));
  return shape.columns.slice(0, shape.placed);
}

export function resolveUpdate(update: Update, outer: Scope): void {
  const modification = new Modification(update.target, update.from, outer);
  const scope = outer.over(modification.both);
  read(update.where, scope, 'filter');
  modification.assign(update.assignments, scope);
  modification.target?.finish();
}

export function resolveDelete(statement: Delete, outer: Scope): void {
  const modification = new Modification(statement.target, statement.using, outer);
  read(statement.where, outer.over(modification.both), 'filter');
  modification.target?.finish();
}

export function resolveMerge(merge: Merge, outer: Scope): void {
  const modification = new Modification(merge.target, merge.source, outer);
  read(merge.on, outer.over(modification.both), 'join');
  for (const clause of merge.clauses) resolveClause(clause, modification);
  modification.target?.finish();
}

function resolveClause(clause: MergeClause, modification: Modification): void {
  const { target, own, source, both, scope: outer } = modification;
  const scope = outer.over({ matched: both, 'not matched': source, 'not matched by source': own }[clause.when]);
  read(clause.condition, scope, 'filter');

  const { action } = clause;
  if (action.kind === 'update') {
    modification.assign(action.assignments, scope);
  } else if (action.kind === 'insert') {
    const values = new Shape(resolveRow(action.row, scope));
    const names = action.columns.map((path) => modification.columnOf(path));
    if (names.length > 0) target?.fillListed(names, values, action.row);
    else target?.fillByPosition(values, action.row, new Set());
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
