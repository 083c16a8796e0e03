import { getOrAdd } from '../../model/collections';
import type { DataType, StructField } from '../../model/data-type';
import { Flag, type Lexeme } from '../lexer/lexeme';
import type { Parser } from '../parser';
import { commaList, parenthesizedList } from './lists';
import { numberConstant, stringConstant, timeUnitRange } from './literals';
import { anyWord, atName, path } from './names';

export function dataType(p: Parser): DataType | undefined {
  if (p.dialect.grammar.dataType) return p.dialect.grammar.dataType(p);
  if (!atName(p) || p.is(Flag.reserved)) {
    p.fail('a type');
    return undefined;
  }
  const { start, end, token } = p;
  const bare = getOrAdd(bareTypes, token, bareType);
  const { name } = bare;
  p.advance();

  if (name === 'struct' && (p.at('<') || p.at('<>'))) {
    const fields = p.accept('<>') || p.acceptAll('<', '>') ? [] : angleList(p, structField);
    return { text: oneLine(p, start), name, fields };
  }
  if ((name === 'array' || name === 'map') && p.at('<')) {
    const elements = angleList(p, dataType);
    if (elements.length !== (name === 'map' ? 2 : 1)) p.fail(name === 'map' ? 'two types in MAP' : 'one type in ARRAY');
    return { text: oneLine(p, start), name, elements };
  }
  if (name === 'interval' && p.atAny(p.dialect.builtins.timeUnits)) timeUnitRange(p);
  else if (p.at('(')) parenthesizedList(p, typeParameter);
  if (name === 'timestamp' && !p.acceptAll('WITHOUT', 'TIME', 'ZONE')) p.acceptAll('WITH', 'LOCAL', 'TIME', 'ZONE');
  if (p.accept('COLLATE')) path(p);
  return p.previousEnd === end && end - start === bare.text.length ? bare : { text: oneLine(p, start), name };
}

/** Most types are one word, and all the columns of such a type share it. */
const bareTypes = new WeakMap<Lexeme, DataType>();

function bareType({ spelling, text }: Lexeme): DataType {
  return { text: spelling, name: text.toLowerCase() };
}

/** `name [:] type`, with the options that a field may have. */
export function structField(p: Parser): StructField | undefined {
  const name = anyWord(p);
  if (name === undefined) return undefined;
  p.accept(':');
  const type = dataType(p);
  for (;;) {
    if (p.accept('COMMENT')) stringConstant(p);
    else if (p.accept('COLLATE')) path(p);
    else if (!p.acceptAll('NOT', 'NULL')) return { name: name.text, key: name.key, type };
  }
}

/** A size, or the ANY of `GEOGRAPHY(ANY)`. */
function typeParameter(p: Parser): undefined {
  if (!p.accept('ANY')) numberConstant(p);
}

export function angleList<T>(p: Parser, item: (p: Parser) => T | undefined): T[] {
  p.enter();
  p.advance();
  const items = commaList(p, item);
  if (p.at('>>') || p.at('>>>') || p.at('>=')) p.splitSymbol();
  else p.expect('>');
  p.leave();
  return items;
}

export function oneLine(p: Parser, start: number): string {
  const text = p.textFrom(start);
  return text.includes('\n') ? text.replace(/\s+/g, ' ') : text;
}
