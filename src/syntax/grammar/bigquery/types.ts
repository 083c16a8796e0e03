import type { DataType, StructField } from '../../../model/data-type';
import { Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { isWord } from '../boundaries';
import { expectType } from '../common/clauses';
import { expression } from '../expressions';
import { parenthesizedList } from '../lists';
import { stringConstant } from '../literals';
import { takeWord } from '../names';
import { angleList, oneLine } from '../types';
import { options } from './options';

export function dataType(p: Parser): DataType | undefined {
  if (!expectType(p)) return undefined;
  const { start } = p;
  const { key: name } = takeWord(p);
  if (name === 'struct' || name === 'table') {
    const fields = p.accept('<>') || p.acceptAll('<', '>') ? [] : inAngles(p, field);
    return { text: oneLine(p, start), name, fields };
  }
  if (name === 'array' || name === 'range') {
    const elements = inAngles(p, element);
    if (elements.length > 1) p.fail(`one type in ${name.toUpperCase()}`);
    return { text: oneLine(p, start), name, elements };
  }
  if (name === 'any') p.expectAny('TYPE', 'TABLE');
  else if (p.at('(')) parenthesizedList(p, expression);
  const text = oneLine(p, start);
  if (p.accept('COLLATE')) stringConstant(p);
  return { text, name };
}

function inAngles<T>(p: Parser, item: (p: Parser) => T | undefined): T[] {
  if (p.at('<')) return angleList(p, item);
  p.fail('"<"');
  return [];
}

/** Its name may be left out. */
function field(p: Parser): StructField {
  const name = isWord(p, 0) && isWord(p, 1) && p.peek(2).tag !== Tag.string ? takeWord(p) : undefined;
  return { name: name?.text ?? '', key: name?.key ?? '', type: element(p) };
}

function element(p: Parser): DataType | undefined {
  const type = dataType(p);
  if (p.accept('DEFAULT')) expression(p);
  while (p.acceptAll('NOT', 'NULL') || options(p));
  return type;
}
