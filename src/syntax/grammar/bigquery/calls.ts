// Arguments that are words and not values, and the clauses inside a call's parentheses.
import type { Expression } from '../../ast';
import { words } from '../../dialects/dialect';
import type { Parser } from '../../parser';
import { isWord } from '../boundaries';
import { argument } from '../calls';
import { expression } from '../expressions';
import { append, commaList, parenthesized } from '../lists';
import { anyWord } from '../names';
import { groupingKeys } from '../select';

/** Which argument is a date part or a normal form, counting from zero. */
const WORD_POSITIONS = new Map([
  ...words('DATE_TRUNC DATETIME_TRUNC TIME_TRUNC TIMESTAMP_TRUNC LAST_DAY NORMALIZE NORMALIZE_AND_CASEFOLD').map(
    (name) => [name, 1] as const,
  ),
  ...words('DATE_DIFF DATETIME_DIFF TIME_DIFF TIMESTAMP_DIFF').map((name) => [name, 2] as const),
]);

export function callArguments(p: Parser, word: string): readonly Expression[] | undefined {
  if (word === 'EXTRACT') {
    datePart(p);
    return p.expect('FROM') ? [expression(p)] : [];
  }
  const wordPosition = WORD_POSITIONS.get(word);
  if (wordPosition === undefined) return undefined;
  // A chained call's first argument stands before it.
  let position = p.peek(-3).tag === '.' && p.peek(-4).tag !== 'SAFE' ? 1 : 0;
  return commaList(p, () => (position++ === wordPosition && atWordArgument(p) ? datePart(p) : argument(p)));
}

function atWordArgument(p: Parser): boolean {
  return p.atPair('WEEK', '(') || (isWord(p, 0) && [',', ')'].includes(p.peek(1).tag));
}

/** `MONTH` or `WEEK(MONDAY)`. */
function datePart(p: Parser): undefined {
  if (p.at('FROM')) p.fail('a date part');
  else if (anyWord(p) && p.at('(')) parenthesized(p, anyWord);
}

export function afterArguments(p: Parser, word: string): readonly Expression[] {
  const reads: Expression[] = [];
  for (;;) {
    if (p.acceptAll('HAVING', 'MAX') || p.acceptAll('HAVING', 'MIN') || p.acceptAll('AT', 'TIME', 'ZONE')) {
      reads.push(expression(p));
    } else if (word === 'CAST' ? p.accept('FORMAT') : acceptAggregateClause(p)) {
      reads.push(expression(p));
    } else if (word !== 'CAST' && !p.hasUnclosedParenthesis() && p.acceptAll('GROUP', 'BY')) {
      append(reads, groupingKeys(p));
    } else if (!p.acceptAll('IGNORE', 'NULLS') && !p.acceptAll('RESPECT', 'NULLS')) break;
  }
  return reads;
}

/** Where a parenthesis is left open, these more likely belong to the query. */
function acceptAggregateClause(p: Parser): boolean {
  return !p.hasUnclosedParenthesis() && p.acceptAny('LIMIT', 'WHERE', 'HAVING');
}
