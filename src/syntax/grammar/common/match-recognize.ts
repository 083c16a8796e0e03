// MATCH_RECOGNIZE is checked for syntax, but its columns are not followed.
import type { Unfollowed } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { isWord } from '../boundaries';
import { expression } from '../expressions';
import { acceptPhrase, commaList, parenthesized } from '../lists';
import { identifier, optionalAlias } from '../names';
import { tableAlias } from '../relations';
import { sortKeys } from '../windows';

const ROWS_PER_MATCH = phrases('ONE ROW PER MATCH, ALL ROWS PER MATCH').map(words);
const EMPTY_MATCHES = phrases('SHOW EMPTY MATCHES, OMIT EMPTY MATCHES, WITH UNMATCHED ROWS').map(words);

/** The `$` that anchors a pattern is a stray character anywhere else. */
const PATTERN_MARKS = [...words('^ | + * ? { } - ,'), Tag.number, Tag.stray];

export function matchRecognize(p: Parser): Unfollowed {
  const { start } = p;
  p.advance();
  parenthesized(p, clauses);
  return { kind: 'unfollowed', label: 'MATCH_RECOGNIZE', alias: tableAlias(p), start, end: p.previousEnd };
}

function clauses(p: Parser): undefined {
  if (p.acceptAll('PARTITION', 'BY')) commaList(p, expression);
  if (p.acceptAll('ORDER', 'BY')) sortKeys(p);
  if (p.accept('MEASURES')) commaList(p, measure);
  if (acceptPhrase(p, ROWS_PER_MATCH)) acceptPhrase(p, EMPTY_MATCHES);
  if (p.acceptAll('AFTER', 'MATCH', 'SKIP')) skipTarget(p);
  if (p.expect('PATTERN')) parenthesized(p, pattern);
  if (p.expect('DEFINE')) commaList(p, () => identifier(p) && p.expect('AS') && expression(p));
}

function measure(p: Parser): undefined {
  if (isWord(p, 1) && p.peek(2).tag === '(') p.acceptAny('FINAL', 'RUNNING');
  expression(p);
  if (!optionalAlias(p, 'PATTERN')) p.fail('an alias');
}

function skipTarget(p: Parser): void {
  if (p.acceptAll('PAST', 'LAST', 'ROW') || !p.expect('TO') || p.acceptAll('NEXT', 'ROW')) return;
  p.acceptAny('FIRST', 'LAST');
  identifier(p);
}

function pattern(p: Parser): undefined {
  for (;;) {
    if (p.at('(')) parenthesized(p, pattern);
    else if (isWord(p, 0)) p.advance();
    else if (!p.acceptAny(...PATTERN_MARKS)) return;
  }
}
