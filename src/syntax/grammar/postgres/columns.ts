// Column definitions and constraints, where they differ from the shared ones.
import type { Expression } from '../../ast';
import { Flag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { isWord } from '../boundaries';
import { atConstraint, type ColumnDraft, constraint, constraintOptions, type Constraints } from '../columns';
import { expression } from '../expressions';
import { step } from '../ignored';
import { listOf, parenthesized, parenthesizedList } from '../lists';
import { anyWord, columnName, nameOf, objectName, path } from '../names';
import { operand } from '../operands';
import { sortDirection } from '../windows';

/** A list of settings in parentheses. They bear on no column, and may hold secrets. */
export function settings(p: Parser): true {
  if (p.at('(')) step(p);
  else p.fail('"("');
  return true;
}

export function columnOption(p: Parser, column: ColumnDraft, constraints: Constraints): boolean {
  if (p.accept('CONSTRAINT')) anyWord(p);
  else if (p.accept('GENERATED')) generation(p, column);
  else if (p.at('REFERENCES')) references(p, constraints, [nameOf(column.name)]);
  else if (p.accept('DEFAULT')) column.default = expression(p);
  else if (atConstraint(p) || p.at('UNIQUE')) constraint(p, constraints, column.name);
  else if (p.accept('NULL') || p.acceptAll('WITH', 'OPTIONS') || nullsDistinct(p)) return true;
  else if (column.type === undefined) return false;
  else if (p.acceptAny('STORAGE', 'COMPRESSION')) anyWord(p);
  else if (p.accept('OPTIONS')) settings(p);
  else return constraintOption(p, constraints) || deferral(p, constraints);
  return true;
}

function deferral(p: Parser, constraints: Constraints): boolean {
  const { start } = p;
  constraintOptions(p, constraints);
  return p.start > start;
}

/** From after GENERATED. */
function generation(p: Parser, column: Pick<ColumnDraft, 'identity' | 'generated'>): void {
  if (!p.acceptAll('BY', 'DEFAULT')) p.expect('ALWAYS');
  column.identity = p.expect('AS') && p.accept('IDENTITY');
  if (!column.identity) column.generated = parenthesized(p, expression);
  else if (p.at('(')) settings(p);
  p.acceptAny('STORED', 'VIRTUAL');
}

function nullsDistinct(p: Parser): boolean {
  return p.acceptAll('NULLS', 'DISTINCT') || p.acceptAll('NULLS', 'NOT', 'DISTINCT');
}

export function constraintOption(p: Parser, constraints: Constraints): boolean {
  if (p.atPair('INCLUDE', '(') && p.accept('INCLUDE')) constraints.add(parenthesizedList(p, columnName));
  else if (p.atPair('WITH', '(') && p.accept('WITH')) settings(p);
  else if (p.acceptAll('USING', 'INDEX', 'TABLESPACE')) anyWord(p);
  else if (p.at('(') && p.peek(-2).tag === 'SET') constraints.add(parenthesizedList(p, columnName));
  else return p.acceptAll('NOT', 'VALID') || p.acceptAll('NO', 'INHERIT') || nullsDistinct(p);
  return true;
}

/** Reads a table's constraint, if one comes next. */
export function tableConstraint(p: Parser, constraints: Constraints): boolean {
  const isNamed = p.accept('CONSTRAINT');
  if (isNamed) {
    p.acceptAll('IF', 'NOT', 'EXISTS');
    anyWord(p);
  }
  if (p.acceptAll('PRIMARY', 'KEY') || p.accept('UNIQUE')) {
    const isPrimary = p.peek(-1).tag === 'KEY';
    nullsDistinct(p);
    if (p.acceptAll('USING', 'INDEX')) anyWord(p);
    else constraints.addKey(parenthesizedList(p, keyColumn), isPrimary);
  } else if (p.acceptAll('FOREIGN', 'KEY')) {
    references(p, constraints, parenthesizedList(p, keyColumn));
  } else if (p.acceptAll('NOT', 'NULL')) {
    constraints.add(listOf(columnName(p)));
  } else if (p.atPair('EXCLUDE', 'USING') || p.atPair('EXCLUDE', '(')) {
    exclusion(p, constraints);
  } else if (isNamed || p.at('CHECK')) {
    constraint(p, constraints, undefined);
  } else {
    return false;
  }
  constraintOptions(p, constraints);
  return true;
}

export function keyColumn(p: Parser): Expression | undefined {
  if (isWord(p, 1)) p.accept('PERIOD');
  const key = columnName(p);
  p.acceptAll('WITHOUT', 'OVERLAPS');
  sortDirection(p);
  return key;
}

function references(p: Parser, constraints: Constraints, keys: readonly Expression[]): void {
  const from = constraints.addKey(keys);
  const table = p.expect('REFERENCES') ? objectName(p) : undefined;
  const columns = p.at('(') ? parenthesizedList(p, keyColumn) : [];
  const names = columns.flatMap((column) => (column.kind === 'name' ? column.parts : []));
  if (table) constraints.foreignKeys.push({ from, table, columns: names });
  constraintOptions(p, constraints);
}

function exclusion(p: Parser, constraints: Constraints): void {
  p.advance();
  if (p.accept('USING')) anyWord(p);
  const element = (): Expression => {
    const key = indexKey(p);
    if (p.expect('WITH') && p.token.infix > 0) p.advance();
    return key;
  };
  constraints.add(parenthesizedList(p, element));
  constraintOptions(p, constraints);
  if (p.accept('WHERE')) constraints.add(listOf(parenthesized(p, expression)));
}

/** A key of an index, a partitioning or ON CONFLICT, with its operator class and order. */
export function indexKey(p: Parser): Expression {
  const key = operand(p);
  if (p.is(Flag.word) && !p.is(Flag.notAlias) && !p.atPair('NULLS', 'FIRST') && !p.atPair('NULLS', 'LAST')) {
    path(p);
    if (p.at('(')) settings(p);
  }
  sortDirection(p);
  return key;
}
