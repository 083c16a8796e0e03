// Statements that change the session or run something: USE, SET, DECLARE, widgets, EXECUTE IMMEDIATE, CALL and FETCH.
import type {
  Expression,
  Identifier,
  ObjectName,
  SetOption,
  SetVariables,
  StatementBody,
  Use,
  VariableAssignment,
} from '../ast';
import { Tag } from '../lexer/lexeme';
import { NONE, type Parser } from '../parser';
import { afterDottedName, atStatementEnd, isQuery, isWord } from './boundaries';
import { aliasedValue, argument, bareSubquery } from './calls';
import { expression } from './expressions';
import { passOver, step } from './ignored';
import { bareOrList, commaList, oneOrList, possiblyEmptyList } from './lists';
import { stringConstant, takeString } from './literals';
import { atName, identifier, objectName, path } from './names';
import { assignedValue, query } from './queries';
import { handler } from './scripts';
import { dataType } from './types';

export function use(p: Parser): Use | undefined {
  p.advance();
  const hasLevel = p.peek(1).tag !== '.' && p.peek(1).tag !== ';' && p.peek(1).tag !== Tag.end;
  if (hasLevel && p.accept('CATALOG')) return useOf(p, 'catalog');
  if (hasLevel) p.acceptAny('SCHEMA', 'DATABASE', 'NAMESPACE');
  else if (p.at('CATALOG') || p.at('SCHEMA')) p.advance();
  return useOf(p, 'schema');
}

function useOf(p: Parser, level: Use['level']): Use | undefined {
  const name = p.at(Tag.string) ? quotedName(p) : objectName(p);
  return name && { kind: 'use', level, name };
}

function quotedName(p: Parser): ObjectName {
  const { start, end } = p;
  const text = takeString(p);
  return { parts: [{ text, key: p.dialect.fold(text, true), start, end }], start, end };
}

export function set(p: Parser): StatementBody | undefined {
  p.advance();
  const next = p.peek(1).tag;
  if (next !== '=' && next !== '.') {
    if (p.accept('CATALOG')) return useOf(p, 'catalog');
    if (p.acceptAny('SCHEMA', 'DATABASE')) return useOf(p, 'schema');
    if (p.acceptAny('VAR', 'VARIABLE')) return setVariables(p);
  }
  const equals = afterDottedName(p, 0);
  const assignsQuery = p.peek(equals).tag === '=' && p.peek(equals + 1).tag === '(' && isQuery(p, equals + 2);
  return p.inScript || p.at('(') || (assignsQuery && equals === 1) ? setVariables(p) : setOption(p);
}

/** Neither the key nor the value is SQL: each is the text as it stands, to the end of its line. */
function setOption(p: Parser): SetOption | undefined {
  const atEnd = (): boolean => p.atTerminator() || p.hasFailed() || p.startsLine();
  if (atStatementEnd(p)) return undefined;
  const keyStart = p.start;
  do step(p);
  while (!atEnd() && !p.at('='));
  const key = p.textFrom(keyStart).replaceAll('`', '');
  if (!p.accept('=')) return undefined;

  const { start } = p;
  if (!atStatementEnd(p)) {
    do step(p);
    while (!atEnd() || (!p.hasFailed() && !atStatementEnd(p) && continuesValue(p)));
  }
  return { kind: 'set-option', key, value: p.textFrom(start) };
}

/** A value goes on to a line that is indented, or that an operator or comma leads to. */
function continuesValue(p: Parser): boolean {
  return p.peek(-1).tag === ',' || p.peek(-1).infix !== 0 || p.columnOf(p.start) > p.columnOf(p.notes.start);
}

function setVariables(p: Parser): SetVariables {
  return { kind: 'set-variables', declares: false, assignments: commaList(p, variableAssignment) };
}

function variableAssignment(p: Parser): VariableAssignment | undefined {
  const { start } = p;
  const names = oneOrList(p, variableName);
  if (names.length === 0 || !p.expect('=')) return undefined;
  const value = p.at('SELECT') && !p.startsLine() ? bareSubquery(p) : assignedValue(p);
  return { names, shape: 'value', value, start, end: p.previousEnd };
}

/** `system.session.x` and `x` are one variable. */
function variableName(p: Parser): Identifier | undefined {
  return path(p)?.at(-1);
}

export function declare(p: Parser): StatementBody | undefined {
  p.advance();
  if (p.peek(1).tag === 'HANDLER') return handler(p);
  p.acceptAll('OR', 'REPLACE');
  if (isWord(p, 1) && p.peek(1).tag !== 'DEFAULT') p.acceptAny('VARIABLE', 'VAR');
  const names = commaList(p, variableName);

  if (p.accept('CONDITION')) {
    if (p.accept('FOR') && p.expect('SQLSTATE')) sqlState(p);
    return undefined;
  }
  p.acceptAny('ASENSITIVE', 'INSENSITIVE');
  if (p.accept('CURSOR')) return p.expect('FOR') ? cursorQuery(p) : undefined;

  if (atName(p) && !p.at('DEFAULT') && !atStatementEnd(p)) dataType(p);
  const value = p.acceptAny('DEFAULT', '=') ? expression(p) : undefined;
  const end = p.previousEnd;
  const assignments = names.map((name): VariableAssignment => ({
    names: [name],
    shape: 'value',
    value,
    start: name.start,
    end,
  }));
  return { kind: 'set-variables', declares: true, assignments };
}

function cursorQuery(p: Parser): StatementBody {
  const rows = query(p);
  p.acceptAll('FOR', 'READ', 'ONLY');
  return { kind: 'query', query: rows };
}

/** What follows SQLSTATE. */
export function sqlState(p: Parser): void {
  p.accept('VALUE');
  stringConstant(p);
}

/** From after WIDGET. The query that lists its choices reads tables, which matters more than its default. */
export function createWidget(p: Parser): StatementBody | undefined {
  const name = p.expectAny('TEXT', 'DROPDOWN', 'COMBOBOX', 'MULTISELECT') ? identifier(p) : undefined;
  const value = p.expect('DEFAULT') ? stringConstant(p) : undefined;
  const choices = p.accept('CHOICES') ? query(p) : undefined;
  if (choices !== undefined && p.notes.tables.length > 0) return { kind: 'query', query: choices };
  return name === undefined || value === undefined
    ? undefined
    : { kind: 'set-option', key: name.text, value, isDefault: true };
}

export function executeImmediate(p: Parser): StatementBody | undefined {
  if (!p.expectAll('EXECUTE', 'IMMEDIATE')) return undefined;
  const text = expression(p);
  const into = p.accept('INTO') ? bareOrList(p, variableName) : NONE;
  const using = p.accept('USING') ? usingValues(p) : NONE;
  return { kind: 'execute', text, into, using };
}

function usingValues(p: Parser): readonly Expression[] {
  return commaList(p, aliasedValue).flatMap((value) => (value.kind === 'tuple' ? value.items : [value]));
}

export function callProcedure(p: Parser): StatementBody | undefined {
  p.advance();
  const name = objectName(p);
  if (name === undefined) return undefined;
  if (name.parts.length > 0) p.notes.functions.add(name.parts.map(({ key }) => key).join('.'));
  const expressions = possiblyEmptyList(p, argument);
  const names = expressions.flatMap((arg) => {
    const value = arg.kind === 'labelled' ? arg.value : arg;
    return value.kind === 'name' ? value.parts.slice(-1) : [];
  });
  return { kind: 'evaluate', expressions, outputs: { from: 'procedure', names } };
}

/** `FETCH [[NEXT] FROM] cursor INTO a, b`. */
export function fetchRow(p: Parser): StatementBody | undefined {
  p.advance();
  if (!p.acceptAll('NEXT', 'FROM')) p.accept('FROM');
  if (path(p) === undefined || !p.expect('INTO')) return undefined;
  return { kind: 'evaluate', expressions: NONE, outputs: { from: 'cursor', names: commaList(p, variableName) } };
}

/** `GET DIAGNOSTICS [CONDITION 1] a = ITEM, …`. Any other GET copies a file. */
export function get(p: Parser): StatementBody | undefined {
  p.advance();
  p.acceptAny('CURRENT', 'STACKED');
  if (!p.accept('DIAGNOSTICS')) {
    if (p.atTerminator()) p.fail('more of the statement');
    passOver(p);
    return undefined;
  }
  if (p.atPair('CONDITION', Tag.number)) p.skip(2);
  return { kind: 'evaluate', expressions: NONE, outputs: { from: 'diagnostics', names: commaList(p, diagnostic) } };
}

function diagnostic(p: Parser): Identifier | undefined {
  const name = variableName(p);
  if (p.expect('=')) identifier(p);
  return name;
}
