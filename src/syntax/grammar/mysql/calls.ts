// The functions whose arguments are more than a list of values.
import type { Expression } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { makeCall } from '../calls';
import { expression, operation, valueExpression } from '../expressions';
import { bareOrList, close, commaList, listOf, open, parenthesized } from '../lists';
import { timeUnit } from '../literals';
import { atName, columnName, objectName } from '../names';
import { limits } from './select';
import { dataType, wordOrString } from './types';

export function callArguments(p: Parser, word: string): readonly Expression[] | undefined {
  switch (word) {
    case 'TIMESTAMPADD':
    case 'TIMESTAMPDIFF':
      timeUnit(p);
      return laterArguments(p);
    case 'GET_FORMAT':
      p.expectAny('DATE', 'TIME', 'DATETIME', 'TIMESTAMP');
      return laterArguments(p);
    case 'NEXTVAL':
    case 'LASTVAL':
    case 'SETVAL':
      return sequenceArguments(p);
    case 'WEIGHT_STRING':
    case 'COLUMN_GET':
    case 'COLUMN_ADD':
    case 'COLUMN_CREATE':
      return commaList(p, typedValue);
    default:
      return undefined;
  }
}

function laterArguments(p: Parser): readonly Expression[] {
  return p.expect(',') ? commaList(p, expression) : NONE;
}

/** MariaDB names the sequence. A user's own function of such a name takes a string. */
function sequenceArguments(p: Parser): readonly Expression[] | undefined {
  if (!atName(p)) return undefined;
  objectName(p);
  return p.at(',') ? laterArguments(p) : NONE;
}

function typedValue(p: Parser): Expression {
  const value = expression(p);
  if (p.accept('AS')) dataType(p);
  return value;
}

export function afterArguments(p: Parser, word: string): readonly Expression[] {
  if (word === 'CHAR' && p.accept('USING')) wordOrString(p);
  if (word === 'GROUP_CONCAT' && p.accept('SEPARATOR')) expression(p);
  if (word === 'GROUP_CONCAT' || word === 'JSON_ARRAYAGG') limits(p);
  if (word !== 'JSON_VALUE') return NONE;
  if (p.accept('RETURNING')) dataType(p);
  jsonFallbacks(p);
  return NONE;
}

/** `NULL ON EMPTY DEFAULT '0' ON ERROR`. */
export function jsonFallbacks(p: Parser): void {
  while (p.acceptAny('NULL', 'ERROR', 'DEFAULT')) {
    if (p.peek(-1).tag === 'DEFAULT') expression(p);
    if (p.expect('ON')) p.expectAny('EMPTY', 'ERROR');
  }
}

/** `CONVERT(a, type)` or `CONVERT(a USING charset)`. */
export function convert(p: Parser): Expression {
  const { start } = p;
  p.advance();
  const opening = open(p);
  const operand = expression(p);
  const isTranscoded = p.accept('USING');
  if (isTranscoded) wordOrString(p);
  const type = !isTranscoded && p.expect(',') ? dataType(p) : undefined;
  close(p, opening);
  return type ? { kind: 'cast', operand, type, start, end: p.previousEnd } : operation(p, 'convert', [operand], start);
}

/** `MATCH (a, b) AGAINST ('words' IN BOOLEAN MODE)`. */
export function match(p: Parser): Expression {
  const { start } = p;
  p.advance();
  const columns = bareOrList(p, columnName);
  const sought = p.expect('AGAINST') ? parenthesized(p, searchText) : undefined;
  return makeCall(p, 'match', [...columns, ...listOf(sought)], start);
}

function searchText(p: Parser): Expression {
  const text = valueExpression(p);
  if (p.accept('IN') && !p.acceptAll('BOOLEAN', 'MODE')) p.expectAll('NATURAL', 'LANGUAGE', 'MODE');
  p.acceptAll('WITH', 'QUERY', 'EXPANSION');
  return text;
}
