import { trimmed } from '../../model/collections';
import type { Expression, NamedWindow, Window } from '../ast';
import { words } from '../dialects/dialect';
import { NONE, type Parser } from '../parser';
import { isWord } from './boundaries';
import { expression, valueExpression } from './expressions';
import { append, close, commaList, open } from './lists';
import { atName, identifier, takeWord } from './names';

const FRAME_UNITS = new Set(words('ROWS RANGE'));
const PARTITIONERS = new Set(words('PARTITION DISTRIBUTE CLUSTER'));

/** What follows OVER: a name, or a specification in parentheses. */
export function windowReference(p: Parser): Window {
  if (!p.at('(')) return { base: identifier(p), keys: NONE };
  const opening = open(p);
  const base = atName(p) && !atFrame(p) ? takeWord(p) : undefined;
  const keys: Expression[] = [];
  if (p.atAny(PARTITIONERS)) {
    p.advance();
    if (p.expect('BY')) append(keys, commaList(p, expression));
  }
  if ((p.accept('ORDER') || p.accept('SORT')) && p.expect('BY')) append(keys, sortKeys(p));
  if (atFrame(p)) frame(p, keys);
  close(p, opening);
  return { base, keys: trimmed(keys) };
}

export function atWindowClause(p: Parser): boolean {
  return p.at('WINDOW') && isWord(p, 1);
}

export function windowClause(p: Parser): readonly NamedWindow[] {
  return atWindowClause(p) && p.accept('WINDOW') ? commaList(p, namedWindow) : NONE;
}

export function sortKeys(p: Parser): Expression[] {
  return commaList(p, sortKey);
}

function sortKey(p: Parser): Expression {
  const key = expression(p);
  (p.dialect.grammar.sortDirection ?? sortDirection)(p);
  return key;
}

export function sortDirection(p: Parser): void {
  // `DESC TABLE t` is the next statement.
  const describes = p.atPair('DESC', 'TABLE');
  if (!describes && !p.accept('DESC')) p.accept('ASC');
  if (p.accept('NULLS')) p.expectAny('FIRST', 'LAST');
}

function namedWindow(p: Parser): NamedWindow | undefined {
  const name = identifier(p);
  return name !== undefined && p.expect('AS') ? { name, window: windowReference(p) } : undefined;
}

function atFrame(p: Parser): boolean {
  return p.atAny(FRAME_UNITS) || (p.at('GROUPS') && p.dialect.features.frameGroups === true);
}

function frame(p: Parser, keys: Expression[]): void {
  p.advance();
  const hasTwoBounds = p.accept('BETWEEN');
  frameBound(p, keys);
  if (hasTwoBounds && p.expect('AND')) frameBound(p, keys);
  if (!p.dialect.features.frameGroups || !p.accept('EXCLUDE')) return;
  if (!p.acceptAll('CURRENT', 'ROW') && !p.acceptAll('NO', 'OTHERS')) p.expectAny('GROUP', 'TIES');
}

function frameBound(p: Parser, keys: Expression[]): void {
  if (p.acceptAll('CURRENT', 'ROW')) return;
  if (!p.accept('UNBOUNDED')) keys.push(valueExpression(p));
  p.expectAny('PRECEDING', 'FOLLOWING');
}
