// Objects that hold code: procedures, functions, triggers and events.
import type { Block, Identifier, ObjectName, Statement, StatementBody } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isQueryInParentheses } from '../boundaries';
import { makeCall } from '../calls';
import { loop } from '../common/blocks';
import { assigning, functionOfStatements, returned, subqueryOf } from '../common/variables';
import { expression } from '../expressions';
import { passOver } from '../ignored';
import { acceptPhrase, commaList, listOf, parenthesizedList, possiblyEmptyList } from '../lists';
import { stringConstant, stringLiteral, timeUnit } from '../literals';
import { anyWord, identifier, impliedWord, nameOf, objectName } from '../names';
import { selectStar } from '../queries';
import { skipUntil } from '../recovery';
import { tableRead } from '../relations';
import { block, compound } from '../scripts';
import { part, statement } from '../statements';
import { ifNotExists } from '../storage';
import { triggerTables } from './context';
import { dataType, wordOrString } from './types';
import { cursorName } from './variables';

const CHARACTERISTICS = phrases(`
  DETERMINISTIC, NOT DETERMINISTIC, CONTAINS SQL, NO SQL, READS SQL DATA, MODIFIES SQL DATA, SQL SECURITY DEFINER,
  SQL SECURITY INVOKER`).map(words);

const EVENT_OPTIONS = phrases(`
  ON COMPLETION PRESERVE, ON COMPLETION NOT PRESERVE, ENABLE, DISABLE ON SLAVE, DISABLE ON REPLICA, DISABLE`).map(
  words,
);

/** From after PROCEDURE. */
export function createProcedure(p: Parser): Block | undefined {
  const name = routineName(p);
  if (name === undefined) return undefined;
  const parameters = possiblyEmptyList(p, parameter);
  const foreign = characteristics(p);
  if (foreign === undefined) return { ...routine(name, body(p)), parameters };
  if (!p.expect('AS') || !p.at(Tag.string)) p.fail('a string');
  if (p.hasFailed()) return undefined;
  return routine(name, [
    part(p, () => ({ kind: 'execute', text: stringLiteral(p), into: NONE, using: NONE, foreign })),
  ]);
}

/** From after FUNCTION. */
export function createFunction(p: Parser): StatementBody | undefined {
  const name = routineName(p);
  if (name === undefined) return undefined;
  const parameters = p.at('RETURNS') ? NONE : possiblyEmptyList(p, parameter);
  if (p.expect('RETURNS')) dataType(p);
  const heading = { name, parameters, columns: NONE };
  if (characteristics(p) === undefined && !p.at('SONAME'))
    return { ...functionOfStatements(heading, body(p), 'value'), schema: name.parts.at(-2) };
  if (p.expectAny('AS', 'SONAME')) stringConstant(p);
  return { kind: 'create-function', ...heading, temporary: false, body: undefined };
}

function routineName(p: Parser): ObjectName | undefined {
  ifNotExists(p);
  return objectName(p);
}

function parameter(p: Parser): Identifier | undefined {
  p.acceptAny('IN', 'OUT', 'INOUT');
  const name = anyWord(p);
  dataType(p);
  if (p.accept('DEFAULT')) expression(p);
  return name;
}

/** Gives the language, if that is not SQL. */
function characteristics(p: Parser): string | undefined {
  let language: string | undefined;
  for (;;) {
    if (p.accept('LANGUAGE')) language = identifier(p)?.key;
    else if (p.acceptAll('COMMENT', Tag.string)) continue;
    else if (p.accept('USING')) parenthesizedList(p, expression);
    else if (!acceptPhrase(p, CHARACTERISTICS)) return language === 'sql' ? undefined : language;
  }
}

function body(p: Parser): Statement[] {
  if (p.atTerminator()) p.fail('a statement');
  // After a broken heading, the statements between BEGIN and END are still the routine's.
  if (p.hasFailed()) skipUntil(p, () => p.at('BEGIN'));
  if (p.hasFailed() && !p.at('BEGIN')) return [];
  p.inScript = true;
  return [statement(p)];
}

/** Its unqualified names are in its own database. */
function routine(procedure: ObjectName, statements: readonly Statement[]): Block {
  return { ...block(statements, 'maybe'), procedure, schema: procedure.parts.at(-2) };
}

/** From after TRIGGER. */
export function createTrigger(p: Parser): Block | undefined {
  const name = routineName(p);
  p.expectAny('BEFORE', 'AFTER');
  do p.expectAny('INSERT', 'UPDATE', 'DELETE');
  while (p.accept('OR'));
  if (p.accept('OF')) commaList(p, anyWord);
  if (name === undefined || !p.expect('ON')) return undefined;
  const rows = part(p, triggerRows);
  const [table] = rows.tables;
  if (table === undefined) return undefined;
  p.expectAll('FOR', 'EACH', 'ROW');
  if (p.acceptAny('FOLLOWS', 'PRECEDES')) wordOrString(p);
  triggerTables.set(p, table);
  const statements = [rows, ...body(p)];
  triggerTables.delete(p);
  return { ...routine(name, statements), schema: name.parts.at(-2) ?? table.parts.at(-2) };
}

/** Declares NEW and OLD. */
function triggerRows(p: Parser): StatementBody | undefined {
  const table = objectName(p);
  if (table === undefined) return undefined;
  const { start } = table;
  const rows = subqueryOf(selectStar(tableRead(p, table), { start, end: start }, table));
  const declared = ['NEW', 'OLD'].map((word) => assigning(p, [impliedWord(word, start)], rows, 'declare row'));
  return { kind: 'set-variables', declares: true, assignments: declared.flatMap(({ assignments }) => assignments) };
}

/** From after EVENT. ALTER need not give a schedule or a body. */
export function event(p: Parser, isNew: boolean): Block | undefined {
  const name = routineName(p);
  if (name === undefined) return undefined;
  if (p.acceptAll('ON', 'SCHEDULE')) schedule(p);
  else if (isNew) p.fail('ON SCHEDULE');
  for (;;) {
    if (p.acceptAll('RENAME', 'TO')) objectName(p);
    else if (!acceptPhrase(p, EVENT_OPTIONS) && !p.acceptAll('COMMENT', Tag.string)) break;
  }
  return (isNew ? p.expect('DO') : p.accept('DO')) ? routine(name, body(p)) : undefined;
}

function schedule(p: Parser): void {
  const repeats = p.at('EVERY');
  if (p.expectAny('AT', 'EVERY')) expression(p);
  if (repeats) timeUnit(p);
  while (p.acceptAny('STARTS', 'ENDS')) expression(p);
}

/** A block, a branch, a loop, or the start of a transaction. */
export function compoundStatement(p: Parser): Block | undefined {
  if (p.at('BEGIN') && [';', Tag.end, 'WORK'].includes(p.peek(1).tag) && p.peek(2).tag !== ':') {
    passOver(p);
    return undefined;
  }
  if (p.peek(1).tag === ':' && p.peek(2).tag === 'FOR') p.skip(2);
  return p.at('FOR') ? loop(p, loopVariable) : compound(p);
}

/** MariaDB's `row IN cursor`, `row IN (query)` or `i IN [REVERSE] 1..n`. */
function loopVariable(p: Parser): StatementBody {
  const names = listOf(identifier(p));
  p.expect('IN');
  p.accept('REVERSE');
  if (p.at('(') && isQueryInParentheses(p, 0) && p.tagAfterParentheses(0) === 'DO')
    return assigning(p, names, expression(p), 'declare row');
  if (p.peek(1).tag === 'DO' || (p.peek(1).tag === '(' && p.tagAfterParentheses(1) === 'DO')) {
    const cursor = cursorName(p);
    if (p.at('(')) parenthesizedList(p, expression);
    return assigning(p, names, cursor && nameOf(cursor), 'declare row');
  }
  const first = expression(p);
  const bounds = p.expect('..') ? [first, expression(p)] : [first];
  return assigning(p, names, makeCall(p, 'range', bounds, first.start), 'declare');
}

export function returnValue(p: Parser): StatementBody {
  p.advance();
  return returned(p, expression(p), 'value');
}
