import type { Identifier, ObjectName } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { isWord } from '../boundaries';
import { parenthesized } from '../lists';
import { identifier, member, objectName as anyObjectName, plainObjectName, takeWord } from '../names';

/** A temporary table is the same with or without `pg_temp` before it. */
export function objectName(p: Parser): ObjectName | undefined {
  if (p.atPair('IDENTIFIER', '(')) return plainObjectName(p);
  p.acceptAll('PG_TEMP', '.');
  const { start } = p;
  const parts: Identifier[] = [];
  do {
    const part = nameOrVariable(p, parts.length === 0 ? identifier : member);
    if (part === undefined) return undefined;
    parts.push(part);
  } while (p.accept('.'));
  return { parts, start, end: p.previousEnd };
}

/** psql puts its variables into the text, so `:schema` and `sales_:year` hold placeholders. */
export function nameOrVariable(
  p: Parser,
  word: (p: Parser) => Identifier | undefined = identifier,
): Identifier | undefined {
  const { start } = p;
  const plain = atVariable(p) ? undefined : word(p);
  if (!atVariable(p) || (plain && p.start > plain.end)) return plain;
  p.advance();
  const text = `${plain?.text ?? ''}\${${takeWord(p).text}}`;
  return { text, key: p.dialect.fold(text, false), start, end: p.previousEnd };
}

function atVariable(p: Parser): boolean {
  return p.at(':') && isWord(p, 1);
}

/** `ONLY t` and `t *` say whether the rows of its children count. */
export function tableName(p: Parser): ObjectName | undefined {
  if (p.accept('ONLY') && p.at('(')) return parenthesized(p, anyObjectName);
  const name = anyObjectName(p);
  p.accept('*');
  return name;
}

/** A name, or a string that stands for one. */
export function wordOrString(p: Parser): void {
  if (!p.accept(Tag.string)) nameOrVariable(p);
}
