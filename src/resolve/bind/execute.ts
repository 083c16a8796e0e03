// Opens up the string of an EXECUTE IMMEDIATE.
import type { SqlSource } from '../../model/location';
import type { Span } from '../../model/span';
import type { ExecuteImmediate, Expression, Identifier, Script, Statement } from '../../syntax/ast';
import { parse } from '../../syntax/parse';
import { bind, type Environment, lookUp } from './environment';
import { foldText } from './fold-text';
import { isBuiltFrom } from './loops';

export interface Executed {
  readonly source: SqlSource;
  readonly script: Script;
  /** Whether the script itself now sets the variables of INTO. */
  readonly assigns: boolean;
}

/** Undefined where the SQL is only known at run time. */
export function openExecute(
  host: SqlSource,
  execute: ExecuteImmediate,
  environment: Environment,
): Executed | undefined {
  const { dialect } = environment;
  const { start, end } = execute.text;
  const isDollarQuoted = execute.text.kind === 'literal' && host.sql[start] === '$';
  const text = isDollarQuoted ? execute.text.value : foldText(execute.text, environment);
  if (text === undefined || execute.foreign) return undefined;
  // Where the string is the SQL letter for letter, its statements keep their exact places.
  const offset = host.sql.slice(start, end).indexOf(text, 1);
  const inPlace = offset > 0;
  const inside: Span = { start: start + offset, end: start + offset + text.length };
  const script = inPlace ? parse(host.sql, dialect, [inside]) : parse(text, dialect);
  if (script.errors.length > 0 && text.includes('${')) return undefined;

  const source = inPlace ? host : generatedSource(host, execute.text, text);
  const names = inPlace ? execute.into : execute.into.map((name) => ({ ...name, start: 0, end: 0 }));
  const assignment = asAssignment(script, names);
  return { source, script: assignment ? { ...script, statements: [assignment] } : script, assigns: !!assignment };
}

/** `'query' INTO a, b` means `SET (a, b) = (query)`. */
function asAssignment({ statements: [statement, other] }: Script, names: readonly Identifier[]): Statement | undefined {
  if (names.length === 0 || other || statement?.body.kind !== 'query') return undefined;
  const { start, end } = statement;
  const value: Expression = { kind: 'subquery', use: 'scalar', query: statement.body.query, start, end };
  return {
    ...statement,
    body: { kind: 'set-variables', declares: false, assignments: [{ names, shape: 'value', value, start, end }] },
  };
}

/** SQL that was put together from pieces: every part of it points at the expression that built it. */
function generatedSource(host: SqlSource, origin: Span, sql: string): SqlSource {
  const { path, runner } = host;
  return {
    path,
    sql,
    runner,
    isPlain: false,
    locate: () => host.locate(origin),
    isVerbatim: () => false,
    offsetAt: () => undefined,
  };
}

/** The placeholders, with the named arguments of USING whose text is known, as `IDENTIFIER(:name)` needs them. */
export function withArguments({ using }: ExecuteImmediate, environment: Environment): Environment['placeholders'] {
  let { placeholders } = environment;
  for (const argument of using) {
    if (argument.kind !== 'labelled') continue;
    placeholders = bind(placeholders, argument.label.text, foldText(argument.value, environment));
  }
  return placeholders;
}

/** Whether an argument of USING may hold a value that came from a table. */
export function passesSources({ using }: ExecuteImmediate, { variables }: Environment): boolean {
  const isSourceless = (key: string): boolean => {
    const variable = lookUp(variables, key);
    return variable?.kind === 'parameter' || variable?.text !== undefined;
  };
  return !using.every((argument) => isBuiltFrom(argument, isSourceless));
}
