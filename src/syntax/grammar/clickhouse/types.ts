import type { DataType, StructField } from '../../../model/data-type';
import { phrases, words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { afterDottedName, isWord } from '../boundaries';
import { expectType } from '../common/clauses';
import { expression } from '../expressions';
import { acceptPhrase } from '../lists';
import { oneLine } from '../types';
import { looseList } from './lists';
import { dottedWord } from './names';

/** The later words of the types that are taken over from other databases. */
const LATER_WORDS = phrases('PRECISION, VARYING, LARGE OBJECT, SIGNED, UNSIGNED').map(words);

export function dataType(p: Parser): DataType | undefined {
  if (!expectType(p)) return undefined;
  const { start } = p;
  if (p.at('NATIONAL')) p.advance();
  const name = p.token.key;
  p.advance();
  acceptPhrase(p, LATER_WORDS);
  const parameters = p.at('(') ? looseList(p, typeParameter) : [];
  p.acceptAny('SIGNED', 'UNSIGNED');
  const text = oneLine(p, start);
  const elements = parameters.flatMap(({ type }) => type ?? []);
  if (name === 'array' || name === 'map') return { text, name, elements };
  if (name === 'nested') return { text, name, fields: parameters };
  if (name === 'tuple' && parameters.every(({ key }) => key !== ''))
    return { text, name: 'struct', fields: parameters };
  return { text, name };
}

/** A type, with the name of its field if it has one. A size, an enum's value or a hint about JSON gives nothing. */
function typeParameter(p: Parser): StructField | undefined {
  if (!isWord(p, 0) || p.peek(1).tag === '=') {
    expression(p);
    return undefined;
  }
  if (p.acceptAll('SKIP', 'REGEXP', Tag.string)) return undefined;
  if (p.at('SKIP') && p.peek(2).tag === '.' && p.accept('SKIP')) return void dottedWord(p);
  const name = isWord(p, afterDottedName(p, 0)) ? dottedWord(p) : undefined;
  return { name: name?.text ?? '', key: name?.key ?? '', type: dataType(p) };
}
