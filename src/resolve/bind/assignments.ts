// What DECLARE, SET and the statements with outputs do to a file's variables.
import type { SqlSource } from '../../model/location';
import type { NamePart } from '../../model/table-name';
import type { Block, Expression, Outputs, SetVariables, VariableAssignment } from '../../syntax/ast';
import type { Role } from './bound-statement';
import { bind, type Environment, lookUp, type Variable, visibleIn } from './environment';
import { foldText } from './fold-text';
import { setInLoop } from './loops';
import type { Session } from './session';

export function setVariables(session: Session, source: SqlSource, { declares, assignments }: SetVariables): Role[] {
  return assignments.flatMap((assignment) => {
    const { names, shape, value, adds } = assignment;
    const text = value && names.length === 1 ? foldText(value, session.environment) : undefined;
    return variablesOf(assignment).map((word): Role => {
      const earlier = declares ? undefined : lookUp(session.environment.variables, word.key);
      const kind =
        names.length === 1 && (earlier?.kind === 'row' || givesRow(value, session.environment)) ? 'row' : shape;
      // An assignment that may not run adds to the variable's possible values; any other replaces them.
      const addsTo = (adds ?? session.conditional) && earlier?.kind === kind ? earlier : undefined;
      if (kind === 'row' && !addsTo) forgetFields(session, word.key);
      const name = addsTo?.name ?? session.local(source, 'variable', [word]);
      const varies = addsTo?.varies ?? false;
      // A loop's doubt is about this very assignment, which is linked from here on.
      const doubt = addsTo?.doubt === setInLoop(word) ? undefined : addsTo?.doubt;
      setVariable(session, word.key, {
        name,
        kind,
        text: addsTo && addsTo.text !== text ? undefined : text,
        varies,
        doubt,
        layout: assignment.layout ? name : earlier?.layout,
        isEmpty: value === undefined,
        mayBeUnset: addsTo ? addsTo.mayBeUnset : session.conditional,
      });
      return {
        kind: addsTo ? 'write' : 'define',
        table: name,
        holdsRow: kind === 'row',
        layout: earlier?.layout ?? (adds ? name : undefined),
      };
    });
  });
}

/** A variable whose type is declared elsewhere shows that it is a record by what it is given. */
function givesRow(value: Expression | undefined, { dialect, variables }: Environment): boolean {
  if (dialect.semantics.variables !== 'likely') return false;
  if (value?.kind === 'name')
    return value.parts.length === 1 && lookUp(variables, value.parts[0]?.key ?? '')?.kind === 'row';
  const rows =
    value?.kind === 'subquery' ? (value.query.kind === 'ordered' ? value.query.query : value.query) : undefined;
  return rows?.kind === 'select' && (rows.items.length > 1 || rows.items[0]?.expression.kind === 'star');
}

function forgetFields(session: Session, row: string): void {
  for (const key of visibleIn(session.environment.variables, `${row}.`).keys()) setVariable(session, key, undefined);
}

export function setOutputs(session: Session, source: SqlSource, { from, names }: Outputs): void {
  for (const word of names) {
    const variable = lookUp(session.environment.variables, word.key);
    if (from === 'cursor')
      overwrite(session, source, word, `${word.text} is fetched from a cursor, whose columns are not linked to it.`);
    else if (from === 'statement')
      overwrite(session, source, word, `${word.text} is set inside a statement, which is not followed.`);
    else if (from === 'diagnostics') overwrite(session, source, word, undefined);
    else passToProcedure(session, source, word, variable);
  }
}

/** The procedure may be in another file, so any argument may be an OUT one. */
function passToProcedure(session: Session, source: SqlSource, word: NamePart, variable: Variable | undefined): void {
  const verb = !variable || variable.isEmpty ? 'is' : 'may be';
  const doubt = `${word.text} ${verb} set by a procedure, whose sources are not linked to it.`;
  // A user variable needs no declaration.
  if (!variable && word.key.startsWith('@')) overwrite(session, source, word, doubt);
  else if (variable && variable.kind !== 'parameter')
    setVariable(session, word.key, { ...variable, text: undefined, varies: true, doubt: variable.doubt ?? doubt });
}

/** Gives a variable a value that cannot be seen. */
export function overwrite(session: Session, source: SqlSource, word: NamePart, doubt: string | undefined): void {
  const earlier = session.conditional ? lookUp(session.environment.variables, word.key) : undefined;
  const name = earlier?.name ?? session.local(source, 'variable', [word]);
  setVariable(session, word.key, {
    name,
    kind: 'value',
    text: undefined,
    varies: true,
    doubt: doubt ?? earlier?.doubt,
  });
}

function setVariable(session: Session, key: string, variable: Variable | undefined): void {
  const { variables, loopRows = [], dialect } = session.environment;
  session.update({ variables: bind(variables, key, variable) });
  if (variable?.kind !== 'row' || !dialect.semantics.bareRowColumns) return;
  const open = loopRows.filter((other) => other !== key && lookUp(variables, other)?.kind === 'row');
  session.update({ loopRows: [...open, key] });
}

export function withParameters(session: Session, source: SqlSource, parameters: readonly NamePart[]): Environment {
  let { variables } = session.environment;
  for (const word of parameters) {
    variables = bind(variables, word.key, {
      name: session.local(source, 'variable', [word]),
      kind: 'parameter',
      text: undefined,
    });
  }
  return { ...session.environment, variables };
}

/** A block's declarations end with it. */
export function endScope(session: Session, block: Block, outside: Environment): void {
  for (const { body } of block.statements) {
    if (body.kind !== 'set-variables' || !body.declares) continue;
    for (const { key } of body.assignments.flatMap(variablesOf))
      setVariable(session, key, lookUp(outside.variables, key));
  }
}

/** A FOR loop need not name its row. */
function variablesOf({ names }: VariableAssignment): readonly NamePart[] {
  return names.length > 0 ? names : [{ text: '', key: '' }];
}
