import type { DataType } from '../../../model/data-type';
import { words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { expectType } from '../common/clauses';
import { parenthesizedList } from '../lists';
import { anyWord, path } from '../names';
import { oneLine } from '../types';

/** The words that can follow the first in a type's name, as in `NATIONAL CHARACTER VARYING` and `SIGNED INTEGER`. */
const LATER_WORDS = new Set(words('PRECISION VARYING CHAR CHARACTER VARCHAR VARBINARY INT INTEGER'));

export function dataType(p: Parser): DataType | undefined {
  if (!expectType(p)) return undefined;
  const { start } = p;
  const name = p.token.text.toLowerCase();
  if (p.acceptAll('TYPE', 'OF') || p.acceptAll('ROW', 'TYPE', 'OF')) {
    path(p);
    return { text: oneLine(p, start), name };
  }
  p.advance();
  while (p.atAny(LATER_WORDS) && p.peek(1).tag !== 'SET') p.advance();
  if (p.at('(')) parenthesizedList(p, name === 'row' ? field : typeParameter);
  while (p.acceptAny('UNSIGNED', 'SIGNED', 'ZEROFILL'));
  const text = oneLine(p, start);
  while (p.acceptAny('BINARY', 'ASCII', 'UNICODE', 'BYTE', 'ARRAY') || characterSet(p));
  return { text, name };
}

/** A size, or a member of an ENUM or SET. */
function typeParameter(p: Parser): undefined {
  if (!p.acceptAny(Tag.number, Tag.string, Tag.binary)) p.fail('a number or a string');
}

function field(p: Parser): DataType | undefined {
  return anyWord(p) && dataType(p);
}

/** Reads a character set or a collation, if one comes next. */
export function characterSet(p: Parser): boolean {
  if (!p.acceptAll('CHARACTER', 'SET') && !p.acceptAll('CHAR', 'SET') && !p.acceptAny('CHARSET', 'COLLATE'))
    return false;
  p.accept('=');
  wordOrString(p);
  return true;
}

export function wordOrString(p: Parser): void {
  if (!p.accept(Tag.string)) anyWord(p);
}
