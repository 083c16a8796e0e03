// What MySQL's FROM clause adds: hints, STRAIGHT_JOIN and JSON_TABLE.
import type { Expression, GeneratedColumn, Join, Relation } from '../../ast';
import { words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { both, expression, valueExpression } from '../expressions';
import { close, open, parenthesizedList, possiblyEmptyList, type Rule } from '../lists';
import { stringConstant } from '../literals';
import { anyWord, identifierList } from '../names';
import { joinType, relationPrimary } from '../relations';
import { jsonFallbacks } from './calls';
import { dataType } from './types';

const JOIN_WORDS = new Set(words('JOIN STRAIGHT_JOIN INNER CROSS LEFT RIGHT NATURAL'));

/** The most tables that the server takes in one join. */
const MAX_JOINED = 61;

export function extensionRule(p: Parser): Rule<Join> | undefined {
  return p.atAny(JOIN_WORDS) ? join : undefined;
}

function join(p: Parser): Join | undefined {
  const { start } = p;
  const natural = p.accept('NATURAL');
  const type = joinType(p);
  if (!p.accept('STRAIGHT_JOIN') && !p.expect('JOIN')) return undefined;
  const joined = relationPrimary(p);
  const using = p.accept('USING') ? identifierList(p) : NONE;
  let on: Expression | undefined;
  // In `a JOIN b JOIN c ON x ON y`, both conditions come last.
  for (let count = 0; count < MAX_JOINED && !atConflict(p) && p.accept('ON'); count++) on = both(on, expression(p));
  return joined && { kind: 'join', type, natural, relation: joined, on, using, start, end: p.previousEnd };
}

function atConflict(p: Parser): boolean {
  return p.atPair('ON', 'DUPLICATE') && p.peek(2).tag !== '.';
}

export function relationOptions(p: Parser, source: Relation): Relation {
  while (partitions(p) || indexHint(p) || period(p));
  return source;
}

/** Reads `PARTITION (a, b)`, if that comes next. */
export function partitions(p: Parser): boolean {
  if (!p.atPair('PARTITION', '(')) return false;
  p.advance();
  identifierList(p);
  return true;
}

function indexHint(p: Parser): boolean {
  if (!['INDEX', 'KEY'].includes(p.peek(1).tag) || !p.acceptAny('USE', 'FORCE', 'IGNORE')) return false;
  p.advance();
  if (p.accept('FOR') && !p.accept('JOIN') && p.expectAny('ORDER', 'GROUP')) p.expect('BY');
  possiblyEmptyList(p, anyWord);
  // A comma may stand between two hints.
  if (['USE', 'FORCE', 'IGNORE'].includes(p.peek(1).tag)) p.accept(',');
  return true;
}

/** MariaDB's `FOR SYSTEM_TIME …` and `FOR PORTION OF …` choose rows. */
function period(p: Parser): boolean {
  if (p.acceptAll('FOR', 'PORTION', 'OF')) anyWord(p);
  else if (!p.acceptAll('FOR', 'SYSTEM_TIME')) return false;
  if (p.accept('ALL')) return true;
  const isInstant = p.acceptAll('AS', 'OF');
  if (isInstant || p.expectAny('BETWEEN', 'FROM')) instant(p);
  if (!isInstant && p.expectAny('AND', 'TO')) instant(p);
  return true;
}

function instant(p: Parser): void {
  p.acceptAny('TIMESTAMP', 'TRANSACTION');
  valueExpression(p);
}

export function relation(p: Parser): Relation | undefined {
  if (!p.atPair('JSON_TABLE', '(')) return undefined;
  const { start } = p;
  p.advance();
  const opening = open(p);
  const from = [expression(p)];
  if (p.expect(',')) stringConstant(p);
  const columns = jsonColumns(p, from);
  close(p, opening);
  return { kind: 'generated', columns, alias: undefined, start, end: p.previousEnd };
}

function jsonColumns(p: Parser, from: readonly Expression[]): readonly GeneratedColumn[] {
  return p.expect('COLUMNS') ? parenthesizedList(p, () => jsonColumn(p, from)).flat() : NONE;
}

function jsonColumn(p: Parser, from: readonly Expression[]): readonly GeneratedColumn[] {
  if (p.acceptAll('NESTED', 'PATH') || (!isWord(p, 1) && p.accept('NESTED'))) {
    stringConstant(p);
    return jsonColumns(p, from);
  }
  const name = anyWord(p);
  if (name === undefined) return NONE;
  if (!p.acceptAll('FOR', 'ORDINALITY')) {
    dataType(p);
    p.accept('EXISTS');
    if (p.expect('PATH')) stringConstant(p);
    jsonFallbacks(p);
  }
  return [{ name, from, is: 'computed', start: name.start, end: p.previousEnd }];
}
