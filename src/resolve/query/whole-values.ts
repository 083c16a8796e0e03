// Names and calls that stand for more than they seem to: a relation's whole row, or an element of a variable.
import { NOTHING } from '../../model/column';
import type { Expression, Identifier, Name, Star } from '../../syntax/ast';
import { lookUp } from '../bind/environment';
import type { NamedRelation, Scope } from '../scope';
import { isLambdaParameter } from './bind-name';

/** The star that a name is short for, if it is a relation's and no column's. `caller` is the function that it is passed to. */
export function wholeRow(expression: Expression, scope: Scope, caller = ''): Star | undefined {
  const mayBeRow = scope.run.environment.dialect.semantics.wholeRows && expression.kind === 'name';
  return mayBeRow && expression.parts.length <= 1 ? rowNamed(expression, scope, caller) : undefined;
}

function rowNamed({ parts, start, end }: Name, scope: Scope, caller: string): Star | undefined {
  const { key } = parts[0] as Identifier;
  let relation: NamedRelation | undefined;
  for (let level: Scope | undefined = scope; level; level = level.parent) {
    if (isLambdaParameter(key, level) || level.input.shape.find(key).length > 0) return undefined;
    if (level.aliases.some((alias) => alias.key === key)) return undefined;
    relation ??= level.input.relations.find(({ qualifier }) => qualifier.at(-1) === key);
  }
  if (!relation || lookUp(scope.run.environment.variables, key)) return undefined;
  // An unknown function's one column has the relation's name, and comes from the same arguments as its row does.
  const [rest, other] = relation.shape.rests;
  if (rest?.kind === 'opaque' && rest.inputs.length > 0 && !other && relation.shape.columns.length === 0)
    return undefined;
  // A table often has a column of its own name, so where that cannot be ruled out, it takes a function of rows to tell.
  if (relation.table && relation.shape.open && !/json|row/.test(caller)) return undefined;
  return { kind: 'star', qualifier: parts, except: NOTHING, start, end };
}

/** The variable that a call such as `rows(i)` takes an element of. */
export function indexedVariable(expression: Expression, { run }: Scope): Identifier | undefined {
  const { dialect, variables } = run.environment;
  if (!dialect.semantics.indexedByCall || expression.kind !== 'call' || !lookUp(variables, expression.name))
    return undefined;
  const { name, start } = expression;
  return { text: name, key: name, start, end: start + name.length };
}
