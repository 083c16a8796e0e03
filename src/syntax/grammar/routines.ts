import type { Block, ColumnDefinition, CreateFunction, Expression, Identifier } from '../ast';
import { phrases, words } from '../dialects/dialect';
import { Tag } from '../lexer/lexeme';
import { NONE, type Parser } from '../parser';
import { isQuery, isWord } from './boundaries';
import { bareSubquery } from './calls';
import { atComment, columnDefinition, Constraints } from './columns';
import { expression } from './expressions';
import { commaList, possiblyEmptyList } from './lists';
import { stringConstant } from './literals';
import { identifier, objectName, path } from './names';
import { block } from './scripts';
import { statement } from './statements';
import { ifNotExists, propertyList } from './storage';
import { dataType } from './types';

const CHARACTERISTICS = phrases(`
  DETERMINISTIC, NOT DETERMINISTIC, CONTAINS SQL, NO SQL, READS SQL DATA, MODIFIES SQL DATA, SQL SECURITY INVOKER,
  SQL SECURITY DEFINER, CALLED ON NULL INPUT, RETURNS NULL ON NULL INPUT, PARAMETER STYLE PANDAS, STRICT ISOLATION`).map(
  words,
);

/** From after FUNCTION. */
export function createFunction(p: Parser, temporary: boolean): CreateFunction | undefined {
  ifNotExists(p);
  const name = objectName(p);
  if (name === undefined) return undefined;
  const parameters = p.at('(') ? possiblyEmptyList(p, routineParameter) : NONE;
  characteristics(p);
  const columns = p.accept('RETURNS') ? returnType(p) : NONE;
  characteristics(p);
  return { kind: 'create-function', name, temporary, parameters, columns, body: functionBody(p) };
}

/** From after PROCEDURE. */
export function createProcedure(p: Parser): Block | undefined {
  ifNotExists(p);
  const procedure = objectName(p);
  if (procedure === undefined) return undefined;
  const parameters = possiblyEmptyList(p, routineParameter);
  characteristics(p);
  p.accept('AS');
  if (p.atTerminator()) p.fail('BEGIN');
  return { ...block(p.atTerminator() ? NONE : [statement(p)], 'maybe'), procedure, parameters };
}

function routineParameter(p: Parser): Identifier | undefined {
  if (isWord(p, 1) && isWord(p, 2) && p.peek(2).tag !== 'DEFAULT') p.acceptAny('IN', 'OUT', 'INOUT');
  return columnDefinition(p, new Constraints())?.name;
}

/** Gives the columns of a table function. */
function returnType(p: Parser): readonly ColumnDefinition[] {
  if (p.accept('TABLE')) return p.at('(') ? possiblyEmptyList(p, () => columnDefinition(p, new Constraints())) : NONE;
  dataType(p);
  return NONE;
}

function characteristics(p: Parser): void {
  for (;;) {
    if (p.acceptAny('LANGUAGE', 'SPECIFIC')) identifier(p);
    else if (p.accept('HANDLER') || (atComment(p) && p.accept('COMMENT'))) stringConstant(p);
    else if (p.accept('ENVIRONMENT')) propertyList(p);
    else if (p.accept('CREDENTIALS')) possiblyEmptyList(p, credential);
    else if (p.acceptAll('DEFAULT', 'COLLATION')) path(p);
    else if (!CHARACTERISTICS.some((phrase) => p.acceptAll(...phrase))) return;
  }
}

function credential(p: Parser): undefined {
  identifier(p);
  if (p.accept('AS')) identifier(p);
  p.accept('DEFAULT');
}

/** Nothing for a body in another language, or for the name of a class with its resources. */
function functionBody(p: Parser): Expression | undefined {
  if (p.accept('RETURN')) return isQuery(p, 0) ? bareSubquery(p) : expression(p);
  if (!p.accept('AS')) p.fail('RETURN or AS');
  else if (p.at('RETURN')) return functionBody(p);
  else if (!p.accept(Tag.string)) p.fail('a string');
  if (p.accept('USING')) commaList(p, resource);
  return undefined;
}

function resource(p: Parser): undefined {
  if (p.expectAny('JAR', 'FILE', 'ARCHIVE')) stringConstant(p);
}
