import type { DataType } from '../../../model/data-type';
import type { ObjectName } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { Flag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { isWord } from '../boundaries';
import { valueExpression } from '../expressions';
import { acceptPhrase, parenthesizedList } from '../lists';
import { timeUnit } from '../literals';
import { atName } from '../names';
import { oneLine } from '../types';
import { objectName } from './names';

const LONG_NAMES = phrases(`
  DOUBLE PRECISION, LONG RAW, LONG VARCHAR, CHARACTER VARYING, CHAR VARYING, NCHAR VARYING, NATIONAL CHARACTER VARYING,
  NATIONAL CHAR VARYING, NATIONAL CHARACTER, NATIONAL CHAR`).map(words);

export interface TypeReference {
  readonly name: ObjectName | undefined;
  /** The attribute after `%`, for the type of something else. */
  readonly anchor: 'TYPE' | 'ROWTYPE' | undefined;
}

export function dataType(p: Parser): DataType | undefined {
  const { start } = p;
  const name = p.token.text.toLowerCase();
  typeReference(p);
  return p.start === start ? undefined : { text: oneLine(p, start), name };
}

export function typeReference(p: Parser): TypeReference {
  let name: ObjectName | undefined;
  if (!atName(p) || p.is(Flag.reserved)) p.fail('a type');
  else if (p.accept('INTERVAL')) intervalUnits(p);
  else if (!acceptPhrase(p, LONG_NAMES)) {
    if (isWord(p, 1)) p.accept('REF');
    name = objectName(p);
  }
  if (p.accept('%')) {
    const anchor = p.at('ROWTYPE') ? 'ROWTYPE' : 'TYPE';
    p.expectAny('TYPE', 'ROWTYPE');
    return { name, anchor };
  }
  if (p.at('(')) parenthesizedList(p, size);
  if (!p.acceptAll('WITH', 'TIME', 'ZONE')) p.acceptAll('WITH', 'LOCAL', 'TIME', 'ZONE');
  if (p.acceptAll('CHARACTER', 'SET') && objectName(p)) p.acceptAll('%', 'CHARSET');
  return { name, anchor: undefined };
}

function size(p: Parser): undefined {
  if (!p.accept('*')) valueExpression(p);
  p.acceptAny('CHAR', 'BYTE');
}

/** `DAY(3) TO SECOND(2)`. */
export function intervalUnits(p: Parser): void {
  do {
    timeUnit(p);
    if (p.at('(')) parenthesizedList(p, size);
  } while (p.accept('TO'));
}
