// Settings, and the clauses that say where a result goes.
import type { Expression } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { isWord } from '../boundaries';
import { addressConstant } from '../common/addresses';
import { expression } from '../expressions';
import { numberConstant } from '../literals';
import { anyWord } from '../names';
import { dottedWord } from './names';

/** Reads `SETTINGS a = 1, b = 2`, if that comes next, into `found`. */
export function settings(p: Parser, found = new Map<string, Expression>()): boolean {
  if (!p.accept('SETTINGS')) return false;
  settingList(p, found);
  return true;
}

/** It leaves a comma that no setting follows, as between the changes of an ALTER. */
export function settingList(p: Parser, found: Map<string, Expression>): void {
  do {
    const name = dottedWord(p);
    // A name alone turns its setting on.
    if (name && p.accept('=')) found.set(name.key, expression(p));
  } while (isWord(p, 1) && ['=', '.'].includes(p.peek(2).tag) && p.accept(','));
}

/** INTO OUTFILE, FORMAT and SETTINGS. It gives the file that is written, if there is one. */
export function outputClauses(p: Parser): string | undefined {
  let file: string | undefined;
  while (!p.hasFailed()) {
    if (p.acceptAll('INTO', 'OUTFILE')) {
      file = addressConstant(p);
      while (p.acceptAll('AND', 'STDOUT') || p.acceptAny('APPEND', 'TRUNCATE'));
      if (p.acceptAll('COMPRESSION', Tag.string) && p.accept('LEVEL')) numberConstant(p);
    } else if (p.accept('FORMAT')) anyWord(p);
    else if (!settings(p)) break;
  }
  return file;
}

/** From EXPLAIN up to the statement that it explains. */
export function explainOptions(p: Parser): void {
  p.advance();
  if (!p.acceptAll('QUERY', 'TREE')) p.acceptAny('AST', 'SYNTAX', 'PLAN', 'PIPELINE', 'ESTIMATE');
  if (p.peek(1).tag === '=') settingList(p, new Map());
}
