import type { DataType } from '../model/data-type';
import type { Span } from '../model/span';
import type { Identifier, Script, Statement } from './ast';
import type { Dialect } from './dialects';
// The rules import each other, and this module's table of them must be filled in last, so it is loaded first.
import { statement } from './grammar/statements';
import { commaList, type Rule } from './grammar/lists';
import { anyWord } from './grammar/names';
import { dataType, structField } from './grammar/types';
import { Tag } from './lexer/lexeme';
import { Parser, TooDeep } from './parser';

export { MAX_NESTING } from './parser';

/**
 * Parses any text, and never throws. `blocks` are the ranges of it that hold SQL, such as a notebook's cells: no token,
 * comment or statement crosses the end of one.
 */
export function parse(
  text: string,
  dialect: Dialect,
  blocks: readonly Span[] = [{ start: 0, end: text.length }],
): Script {
  const p = new Parser(text, dialect);
  const statements: Statement[] = [];
  for (const block of blocks) {
    p.startBlock(block);
    while (!p.at(Tag.end)) {
      if (p.at(';')) p.passSemicolon();
      else statements.push(statement(p));
    }
  }
  return { statements, errors: p.errors.sort((a, b) => a.start - b.start), comments: p.lexer.comments };
}

/** Reads a schema as `from_json` and `read_files` take it: one type, or a list of columns, which gives a struct. */
export function parseColumnTypes(text: string, dialect: Dialect): DataType | undefined {
  const type = parseWhole(text, dialect, dataType);
  if (type !== undefined) return type;
  const fields = parseWhole(text, dialect, (p) => commaList(p, structField));
  return fields && { text: `STRUCT<${text.trim().replace(/\s+/g, ' ')}>`, name: 'struct', fields };
}

/** Reads a dotted name, whose words may be quoted. */
export function parseName(text: string, dialect: Dialect): Identifier[] | undefined {
  return parseWhole(text, dialect, (p) => {
    const parts: Identifier[] = [];
    do {
      const part = anyWord(p);
      if (part !== undefined) parts.push(part);
    } while (p.accept('.'));
    return parts;
  });
}

/** Nothing unless the rule takes all of the text without an error. */
function parseWhole<T>(text: string, dialect: Dialect, rule: Rule<T>): T | undefined {
  const p = new Parser(text, dialect);
  p.startBlock({ start: 0, end: text.length });
  try {
    const result = rule(p);
    return p.at(Tag.end) && !p.hasFailed() ? result : undefined;
  } catch (error) {
    if (error instanceof TooDeep) return undefined;
    throw error;
  }
}
