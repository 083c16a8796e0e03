// Assignments, and the result of a function whose body is statements.
import type {
  Block,
  CreateFunction,
  Expression,
  Identifier,
  Query,
  SetVariables,
  Statement,
  StatementBody,
  Subquery,
} from '../../ast';
import { NONE, type Parser } from '../../parser';
import { impliedWord, nameOf } from '../names';
import { emptySelect } from '../queries';
import { block } from '../scripts';
import { itemOf } from '../select';

export type Assigning = 'set' | 'set row' | 'declare' | 'declare row';

export function assigning(
  p: Parser,
  names: readonly Identifier[],
  value: Expression | undefined,
  how: Assigning,
): SetVariables {
  const start = Math.min(names[0]?.start ?? p.notes.start, value?.start ?? Infinity, p.previousEnd);
  return {
    kind: 'set-variables',
    declares: how.startsWith('declare'),
    assignments: [{ names, shape: how.endsWith('row') ? 'row' : 'value', value, start, end: p.previousEnd }],
  };
}

export function subqueryOf(rows: Query): Subquery {
  return { kind: 'subquery', use: 'scalar', query: rows, start: rows.start, end: rows.end };
}

/** A query as a statement, which sets variables if an INTO was noted in it. */
export function queryOrAssignment(p: Parser, rows: Query): StatementBody {
  const { into } = p.notes;
  return into.length === 0 ? { kind: 'query', query: rows } : assigning(p, into, subqueryOf(rows), 'set');
}

/** `SELECT row.*`, for where a row variable stands as a query. */
export function rowsOfVariable(name: Identifier): Query {
  const { start, end } = name;
  return { ...emptySelect(name), items: [itemOf({ kind: 'star', qualifier: [name], except: NONE, start, end })] };
}

/** No variable can be called this. */
const RESULT = 'the result';

/** A RETURN, as one more value of the function's result. Rows are gathered by their columns' names. */
export function returned(p: Parser, value: Expression, shape: 'value' | 'row'): SetVariables {
  const { start } = value;
  const names = [impliedWord(RESULT, start)];
  return {
    kind: 'set-variables',
    declares: false,
    assignments: [{ names, shape, value, adds: true, start, end: p.previousEnd }],
  };
}

/** A function that runs statements, and gives its callers whatever they have `returned`. */
export function functionOfStatements(
  { name, parameters, columns }: Pick<CreateFunction, 'name' | 'parameters' | 'columns'>,
  statements: readonly Statement[],
  gives: 'value' | 'row',
): Block {
  const result = impliedWord(RESULT, name.start);
  const body = gives === 'row' ? subqueryOf(rowsOfVariable(result)) : nameOf(result);
  const { start, end } = name;
  const around = (inner: StatementBody): Statement => ({
    body: inner,
    ctes: NONE,
    tables: NONE,
    functions: NONE,
    broken: false,
    start,
    end,
  });
  const declaration = around({
    kind: 'set-variables',
    declares: true,
    assignments: [{ names: [result], shape: gives, value: undefined, start, end: start }],
  });
  const definition = around({ kind: 'create-function', name, temporary: false, parameters: NONE, columns, body });
  return {
    ...block([{ ...declaration, end: start }, ...statements, definition], 'maybe'),
    procedure: name,
    parameters,
  };
}
