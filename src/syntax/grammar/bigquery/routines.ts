// Functions, table functions and procedures.
import type { DataType } from '../../../model/data-type';
import type { Block, ColumnDefinition, CreateFunction, Cte, Expression, Identifier, Query } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { columnDefinition, Constraints } from '../columns';
import { queryOrValue } from '../common/clauses';
import { subqueryOf } from '../common/variables';
import { expression } from '../expressions';
import { acceptPhrase, parenthesized, possiblyEmptyList } from '../lists';
import { stringConstant, stringLiteral } from '../literals';
import { anyWord, identifier, impliedWord } from '../names';
import { query, selectStar } from '../queries';
import { block } from '../scripts';
import { part, statement } from '../statements';
import { ifNotExists } from '../storage';
import { angleList } from '../types';
import { connection, options } from './options';
import { objectName } from './paths';
import { dataType } from './types';

const CHARACTERISTICS = phrases(
  'DETERMINISTIC, NOT DETERMINISTIC, EXTERNAL SECURITY INVOKER, SQL SECURITY INVOKER, SQL SECURITY DEFINER',
).map(words);

interface Parameter {
  readonly name: Identifier;
  readonly type: DataType | undefined;
}

interface Signature {
  readonly parameters: readonly Parameter[];
  readonly columns: readonly ColumnDefinition[];
  /** Absent for SQL. */
  readonly language: string | undefined;
}

function signature(p: Parser): Signature {
  const parameters = possiblyEmptyList(p, parameter);
  let columns: readonly ColumnDefinition[] = NONE;
  let language = 'sql';
  for (;;) {
    if (p.atPair('RETURNS', 'TABLE') && p.peek(2).tag === '<') {
      p.skip(2);
      columns = angleList(p, () => columnDefinition(p, new Constraints()));
    } else if (p.accept('RETURNS')) dataType(p);
    else if (p.accept('LANGUAGE')) language = identifier(p)?.key ?? language;
    else if (p.accept('REMOTE')) language = 'remote';
    else if (!acceptPhrase(p, CHARACTERISTICS) && !connection(p) && !options(p)) break;
  }
  return { parameters, columns, language: language === 'sql' ? undefined : language };
}

function parameter(p: Parser): Parameter | undefined {
  if (isWord(p, 1) && isWord(p, 2) && !['ANY', 'NOT'].includes(p.peek(1).tag)) p.acceptAny('IN', 'OUT', 'INOUT');
  const name = anyWord(p);
  const type = dataType(p);
  if (p.accept('DEFAULT')) expression(p);
  p.acceptAll('NOT', 'AGGREGATE');
  return name && { name, type };
}

/** From after FUNCTION. */
export function createFunction(p: Parser, temporary: boolean, givesRows: boolean): CreateFunction | undefined {
  ifNotExists(p);
  const name = objectName(p);
  if (name === undefined) return undefined;
  const { parameters, columns, language } = signature(p);
  let body: Expression | undefined;
  if (language !== undefined) {
    if (p.accept('AS')) stringConstant(p);
  } else if (p.expect('AS')) {
    body = givesRows ? subqueryOf(overTableParameters(query(p), parameters)) : parenthesized(p, queryOrValue);
  }
  options(p);
  const names = parameters.filter((each) => !isTable(each)).map((each) => each.name);
  return { kind: 'create-function', name, temporary, parameters: names, columns, body };
}

function isTable({ type }: Parameter): boolean {
  return type?.name === 'table' || (type?.name === 'any' && /table$/i.test(type.text));
}

/** A parameter that is a table stands as a CTE, so that it is not taken for a stored table. */
function overTableParameters(body: Query, parameters: readonly Parameter[]): Query {
  const ctes = parameters.filter(isTable).map(({ name, type }): Cte => {
    const span = { start: name.start, end: name.end };
    const columns = (type?.fields ?? NONE).map(
      (field) => ({ name: impliedWord(field.name, name.end), from: NONE, is: 'computed', ...span }) as const,
    );
    const others = type?.fields ? undefined : NONE;
    const rows = selectStar({ kind: 'generated', columns, others, alias: undefined, ...span }, span, span);
    return { name, columns: NONE, recursive: false, query: rows, ...span };
  });
  return ctes.length === 0 ? body : { kind: 'with', ctes, body, start: body.start, end: body.end };
}

/** From after PROCEDURE. */
export function createProcedure(p: Parser): Block | undefined {
  ifNotExists(p);
  const procedure = objectName(p);
  if (procedure === undefined) return undefined;
  const { parameters, language: foreign } = signature(p);
  let statements: Block['statements'] = NONE;
  if (foreign !== undefined) {
    const hasCode = p.accept('AS');
    if (hasCode && !p.at(Tag.string)) p.fail('a string');
    // Without AS, the code is in a file that an option names.
    const code = (): Expression =>
      hasCode && p.at(Tag.string) ? stringLiteral(p) : { kind: 'missing', start: procedure.start, end: procedure.end };
    statements = [part(p, () => ({ kind: 'execute', text: code(), into: NONE, using: NONE, foreign }))];
  } else if (p.at('BEGIN')) statements = [statement(p)];
  else p.fail('BEGIN');
  return { ...block(statements, 'maybe'), procedure, parameters: parameters.map(({ name }) => name) };
}
