// Properties, formats and schedules: checked for syntax, and but for the properties dropped.
import { Tag } from '../lexer/lexeme';
import type { Parser } from '../parser';
import { expression } from './expressions';
import { parenthesized, parenthesizedList, possiblyEmptyList } from './lists';
import { numberConstant, stringConstant, takeString, timeUnit } from './literals';
import { anyWord, identifier, identifierList, path } from './names';
import { sortKeys } from './windows';

/** `('a.b' = 'x', c.d 1, e)`, with keys in lower case. */
export function propertyList(p: Parser): Map<string, string> {
  return new Map(possiblyEmptyList(p, property));
}

function property(p: Parser): [key: string, value: string] | undefined {
  const key = propertyKey(p)?.toLowerCase();
  if (key === undefined) return undefined;
  if (!p.accept('=') && (p.at(',') || p.at(')'))) return [key, ''];
  const { start } = p;
  const value = expression(p);
  return [key, value.kind === 'literal' ? value.value : p.textFrom(start)];
}

function propertyKey(p: Parser): string | undefined {
  if (p.at(Tag.string)) return takeString(p);
  const parts: string[] = [];
  do {
    const part = anyWord(p);
    if (part === undefined) return undefined;
    parts.push(part.text);
  } while (p.accept('.'));
  return parts.join('.');
}

/** Reads one clause that says where or how a table is stored, if one comes next. */
export function storageClause(p: Parser): boolean {
  if (p.accept('USING')) path(p);
  else if (p.accept('OPTIONS')) propertyList(p);
  else if (p.accept('LOCATION')) location(p);
  else if (p.acceptAll('COPY', 'LOCATION')) return true;
  else if (p.acceptAll('ROW', 'FORMAT')) rowFormat(p);
  else if (p.acceptAll('STORED', 'AS')) fileFormat(p);
  else if (p.acceptAll('STORED', 'BY')) serde(p);
  else if (p.acceptAll('SKEWED', 'BY')) skew(p);
  else if (p.acceptAll('DEFAULT', 'COLLATION')) path(p);
  else return false;
  return true;
}

function location(p: Parser): void {
  stringConstant(p);
  accessOptions(p);
}

/** `WITH (CREDENTIAL c ENCRYPTION (…))`, if that comes next. */
export function accessOptions(p: Parser): void {
  if (!p.atPair('WITH', '(')) return;
  p.advance();
  parenthesized(p, () => {
    while (p.acceptAny('CREDENTIAL', 'ENCRYPTION')) {
      if (p.at('(')) propertyList(p);
      else identifier(p);
    }
  });
}

/** What follows ROW FORMAT. */
export function rowFormat(p: Parser): void {
  if (p.accept('SERDE')) {
    serde(p);
  } else if (p.expect('DELIMITED')) {
    while (
      p.acceptAll('FIELDS', 'TERMINATED', 'BY') ||
      p.acceptAll('ESCAPED', 'BY') ||
      p.acceptAll('COLLECTION', 'ITEMS', 'TERMINATED', 'BY') ||
      p.acceptAll('MAP', 'KEYS', 'TERMINATED', 'BY') ||
      p.acceptAll('LINES', 'TERMINATED', 'BY') ||
      p.acceptAll('NULL', 'DEFINED', 'AS')
    ) {
      stringConstant(p);
    }
  }
}

function serde(p: Parser): void {
  stringConstant(p);
  if (p.acceptAll('WITH', 'SERDEPROPERTIES')) propertyList(p);
}

function fileFormat(p: Parser): void {
  if (!p.accept('INPUTFORMAT')) {
    identifier(p);
    return;
  }
  stringConstant(p);
  if (p.expect('OUTPUTFORMAT')) stringConstant(p);
}

/** What follows `CLUSTERED BY (…)`. */
export function buckets(p: Parser): void {
  if (p.acceptAll('SORTED', 'BY')) parenthesized(p, sortKeys);
  if (!p.expect('INTO')) return;
  numberConstant(p);
  p.expect('BUCKETS');
}

function skew(p: Parser): void {
  identifierList(p);
  if (p.expect('ON')) parenthesizedList(p, expression);
  p.acceptAll('STORED', 'AS', 'DIRECTORIES');
}

/** Reads a clause that says when or how a view or streaming table is refreshed, if one comes next. */
export function refreshClause(p: Parser): boolean {
  if (p.accept('SCHEDULE')) {
    schedule(p);
  } else if (p.acceptAll('TRIGGER', 'ON', 'UPDATE')) {
    if (p.acceptAll('AT', 'MOST', 'EVERY')) expression(p);
  } else if (p.acceptAll('REFRESH', 'POLICY')) {
    if (p.expectAny('AUTO', 'INCREMENTAL', 'FULL')) p.accept('STRICT');
  } else {
    return false;
  }
  return true;
}

function schedule(p: Parser): void {
  p.accept('REFRESH');
  if (p.accept('EVERY')) {
    numberConstant(p);
    timeUnit(p);
  } else if (p.expect('CRON')) {
    stringConstant(p);
    if (p.acceptAll('AT', 'TIME', 'ZONE')) stringConstant(p);
  }
}

export function ifExists(p: Parser): boolean {
  return p.acceptAll('IF', 'EXISTS');
}

export function ifNotExists(p: Parser): boolean {
  return p.atPair('IF', 'NOT') && p.expectAll('IF', 'NOT', 'EXISTS');
}
