import type { DataType } from '../../../model/data-type';
import { Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { expectType } from '../common/clauses';
import { possiblyEmptyList } from '../lists';
import { anyWord } from '../names';
import { oneLine } from '../types';

export function dataType(p: Parser): DataType | undefined {
  if (!expectType(p)) return undefined;
  const { start } = p;
  const name = p.token.text.toLowerCase();
  p.advance();
  p.acceptAny('PRECISION', 'VARYING');
  if (p.at('(')) possiblyEmptyList(p, () => typeParameter(p, name === 'object'));
  if (!p.acceptAll('WITH', 'LOCAL', 'TIME', 'ZONE') && !p.acceptAll('WITH', 'TIME', 'ZONE'))
    p.acceptAll('WITHOUT', 'TIME', 'ZONE');
  const text = oneLine(p, start);
  // In a cast between structured types.
  if (!p.acceptAll('RENAME', 'FIELDS')) p.acceptAll('ADD', 'FIELDS');
  return { text, name };
}

/** A size, an element's type, or a field of an OBJECT. */
function typeParameter(p: Parser, isField: boolean): undefined {
  if (isField) anyWord(p);
  else if (p.accept(Tag.number)) return;
  dataType(p);
  p.acceptAll('NOT', 'NULL');
}
