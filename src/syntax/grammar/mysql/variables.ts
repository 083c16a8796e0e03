// User variables, SET and DECLARE. A user variable keeps its `@`, so it is never taken for a column or a local one.
import type { Expression, Identifier, ObjectName, Parameter, Statement, StatementBody } from '../../ast';
import { words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { impliedUpdate } from '../common/formulas';
import { atStatementEnd } from '../boundaries';
import { bareSubquery } from '../calls';
import { innerStatement, several } from '../common/statements';
import { assigning } from '../common/variables';
import { expression, operation } from '../expressions';
import { ignore } from '../ignored';
import { append, commaList, listOf, parenthesizedList, type Rule } from '../lists';
import { identifier, nameOf, path, takeWord } from '../names';
import { assignedValue } from '../queries';
import { block } from '../scripts';
import { sqlState } from '../session';
import { statement } from '../statements';
import { inlineAssignmentsOf, triggerTables } from './context';
import { characterSet, dataType, wordOrString } from './types';

const SCOPES = new Set(words('GLOBAL SESSION LOCAL PERSIST PERSIST_ONLY'));

export function atVariable(p: Parser): boolean {
  return p.at(Tag.name) && p.token.text.startsWith('@');
}

/** A user variable, a local one, or a field of a local row. */
export function variableName(p: Parser): Identifier | undefined {
  if (atVariable(p)) return userVariable(p);
  const { start } = p;
  const parts = path(p);
  if (parts === undefined) return undefined;
  const text = parts.map((part) => part.text).join('.');
  return { text, key: parts.map(({ key }) => key).join('.'), start, end: p.previousEnd };
}

function userVariable(p: Parser): Identifier {
  const word = takeWord(p);
  return { ...word, key: word.key.replace(/^@[`'"](.*).$/, '@$1') };
}

export function readOf(variable: Identifier, name: string): Parameter {
  return { kind: 'parameter', name, variable, start: variable.start, end: variable.end };
}

/** `@name`, `@@setting` or `@name := value`. */
export function variableValue(p: Parser): Expression {
  const name = userVariable(p);
  if (!p.accept(':=')) return readOf(name, name.key.replace(/^@+/, ''));
  p.enter();
  const value = expression(p);
  p.leave();
  inlineAssignmentsOf(p).pending.push({ name, value });
  return operation(p, ':=', [value], name.start);
}

/**
 * A variable that a statement sets as it goes may hold anything, in that statement and after it, so that is said first.
 * A counter holds no column's value, and needs no doubt.
 */
export function withInlineAssignments(p: Parser, rule: Rule<StatementBody>): StatementBody | undefined {
  const { pending } = inlineAssignmentsOf(p);
  const { length } = pending;
  const body = rule(p);
  const assigned = pending.splice(length);
  // A declaration would end with the block that is made here.
  if (body === undefined || assigned.length === 0 || (body.kind === 'set-variables' && body.declares)) return body;
  if (!atStatementEnd(p)) p.fail('the end of the statement');
  const { start, ctes, tables, functions, changes } = p.notes;
  const before = { ctes: NONE, tables: NONE, functions: NONE, broken: false, start, end: start };
  const forgetting = (from: 'diagnostics' | 'statement', isCounter: boolean): Statement => {
    const names = assigned.filter(({ name, value }) => counts(value, name) === isCounter).map(({ name }) => name);
    return { ...before, body: { kind: 'evaluate', expressions: NONE, outputs: { from, names } } };
  };
  const whole = { body, ctes, tables, functions: [...functions], changes, broken: p.hasFailed() };
  return block(
    [forgetting('diagnostics', true), forgetting('statement', false), { ...whole, start, end: p.previousEnd }],
    'once',
  );
}

function counts(value: Expression, variable: Identifier): boolean {
  if (value.kind === 'operation') return value.operands.every((operand) => counts(operand, variable));
  return value.kind === 'literal' || (value.kind === 'parameter' && value.variable?.key === variable.key);
}

export function set(p: Parser): StatementBody | undefined {
  const isOther = ['TRANSACTION', 'PASSWORD', 'ROLE', 'DEFAULT', 'RESOURCE'].includes(p.peek(1).tag);
  const isLocal = p.inScript && p.peek(2).tag === '=' && p.peek(1).tag !== 'PASSWORD';
  if ((isOther && !isLocal) || p.peek(2).tag === 'TRANSACTION') return ignore(p);
  p.advance();
  if (p.peek(1).tag === '=' || !p.accept('STATEMENT')) return several(p, commaList(p, setting));
  commaList(p, setting);
  return p.expect('FOR') ? innerStatement(p) : undefined;
}

/** One entry of a SET. The server's own settings give nothing. */
function setting(p: Parser): StatementBody | undefined {
  const isAssigned = ['=', ':=', '.'].includes(p.peek(1).tag);
  if (!isAssigned && p.accept('NAMES')) {
    wordOrString(p);
    characterSet(p);
    return undefined;
  }
  if (!isAssigned && characterSet(p)) return undefined;
  const hasScope = !isAssigned && p.atAny(SCOPES);
  if (hasScope) p.advance();
  const table = triggerTables.get(p);
  if (table && p.token.key === 'new' && p.peek(1).tag === '.') return newValue(p, table);

  const isOwn = atVariable(p) ? !p.token.text.startsWith('@@') : !hasScope && p.inScript;
  const name = variableName(p);
  if (name === undefined || !p.expectAny('=', ':=') || (!isOwn && p.accept('ON'))) return undefined;
  const value = assignedValue(p);
  return isOwn ? assigning(p, [name], value, 'set') : undefined;
}

/** `NEW.a = value` changes the row that is on its way into the trigger's table. */
function newValue(p: Parser, table: ObjectName): StatementBody | undefined {
  const { start } = p;
  p.skip(2);
  const column = identifier(p);
  if (column === undefined || !p.expectAny('=', ':=')) return undefined;
  return impliedUpdate(table, [{ targets: [[column]], value: assignedValue(p), start, end: p.previousEnd }], start);
}

export function declare(p: Parser): StatementBody | undefined {
  p.advance();
  if (p.peek(1).tag === 'HANDLER') return handler(p);
  if (p.peek(1).tag === 'CURSOR') return cursor(p);
  const names = commaList(p, identifier);
  if (p.accept('CONDITION')) {
    if (p.expect('FOR')) handledCondition(p);
    return undefined;
  }
  const how = dataType(p)?.name === 'row' ? 'declare row' : 'declare';
  const value = p.accept('DEFAULT') ? expression(p) : undefined;
  const assignments = names.flatMap((name) => assigning(p, [name], value, how).assignments);
  return { kind: 'set-variables', declares: true, assignments };
}

function handler(p: Parser): StatementBody | undefined {
  if (!p.expectAny('CONTINUE', 'EXIT', 'UNDO') || !p.expectAll('HANDLER', 'FOR')) return undefined;
  commaList(p, handledCondition);
  p.inScript = true;
  if (!p.atTerminator()) return block([statement(p)], 'maybe');
  p.fail('a statement');
  return undefined;
}

function handledCondition(p: Parser): undefined {
  if (p.accept('SQLSTATE')) sqlState(p);
  else if (!p.acceptAll('NOT', 'FOUND') && !p.accept(Tag.number)) identifier(p);
}

function cursor(p: Parser): StatementBody | undefined {
  const names = listOf(cursorName(p));
  p.expect('CURSOR');
  if (p.at('(')) parenthesizedList(p, () => identifier(p) && dataType(p));
  if (!p.expect('FOR')) return undefined;
  const { pending, ofCursor } = inlineAssignmentsOf(p);
  const { length } = pending;
  const rows = bareSubquery(p);
  for (const { key } of names) ofCursor.set(key, pending.splice(length));
  return assigning(p, names, rows, 'declare row');
}

/** Cursors have names of their own: one may be called as a column or a variable is. */
export function cursorName(p: Parser): Identifier | undefined {
  const name = identifier(p);
  return name && { ...name, key: `cursor ${name.key}` };
}

export function fetch(p: Parser): StatementBody | undefined {
  p.advance();
  if (p.acceptAll('GROUP', 'NEXT', 'ROW')) return undefined;
  if (!p.acceptAll('NEXT', 'FROM')) p.accept('FROM');
  const source = cursorName(p);
  const { pending, ofCursor } = inlineAssignmentsOf(p);
  append(pending, ofCursor.get(source?.key ?? '') ?? NONE);
  return source && p.expect('INTO') ? assigning(p, commaList(p, variableName), nameOf(source), 'set') : undefined;
}
