import type { DataType } from '../../../model/data-type';
import { Flag, Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { step } from '../ignored';
import { timeUnitRange } from '../literals';
import { objectName } from '../names';
import { oneLine } from '../types';

const SECOND_WORDS: Readonly<Partial<Record<string, readonly string[]>>> = {
  DOUBLE: ['PRECISION'],
  NATIONAL: ['CHARACTER', 'CHAR'],
  CHARACTER: ['VARYING'],
  CHAR: ['VARYING'],
  NCHAR: ['VARYING'],
  BIT: ['VARYING'],
  TIME: ['WITH', 'WITHOUT'],
  TIMESTAMP: ['WITH', 'WITHOUT'],
  INTERVAL: ['YEAR', 'MONTH', 'DAY', 'HOUR', 'MINUTE', 'SECOND'],
};

/** At a type whose name is several words. */
export function atLongType(p: Parser): boolean {
  return SECOND_WORDS[p.token.tag]?.includes(p.peek(1).tag) ?? false;
}

export function dataType(p: Parser): DataType | undefined {
  const { start } = p;
  const element = simpleType(p);
  if (element === undefined || !arrayBounds(p)) return element;
  return { text: oneLine(p, start), name: 'array', elements: [element] };
}

function simpleType(p: Parser): DataType | undefined {
  const { start } = p;
  const { tag } = p.token;
  if (p.is(Flag.reserved) || !(p.is(Flag.word) || p.at(':'))) {
    p.fail('a type');
    return undefined;
  }
  const name = objectName(p)?.parts.at(-1)?.key;
  if (tag === 'DOUBLE') p.accept('PRECISION');
  if (tag === 'NATIONAL') p.acceptAny('CHARACTER', 'CHAR');
  p.accept('VARYING');
  if (tag === 'INTERVAL' && p.atAny(p.dialect.builtins.timeUnits)) timeUnitRange(p);
  // An extension's type may take any modifiers.
  if (p.at('(')) step(p);
  if (!p.acceptAll('WITH', 'TIME', 'ZONE')) p.acceptAll('WITHOUT', 'TIME', 'ZONE');
  if (!p.acceptAll('%', 'TYPE')) p.acceptAll('%', 'ROWTYPE');
  return name === undefined ? undefined : { text: oneLine(p, start), name };
}

function arrayBounds(p: Parser): boolean {
  const { start } = p;
  p.accept('ARRAY');
  while (p.acceptAll('[', ']') || p.acceptAll('[', Tag.number, ']'));
  return p.start > start;
}
