// Stars and COLUMNS, and the transformers after them.
import type { Expression, Labelled, Path, Star } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { afterDottedName, isQueryInParentheses, isWord } from '../boundaries';
import { makeCall } from '../calls';
import { replacement } from '../common/select';
import { expression, operation } from '../expressions';
import { append, listOf, oneOrList, parenthesized, parenthesizedList } from '../lists';
import { stringConstant } from '../literals';
import { columnName, takeWord } from '../names';
import { dottedWord } from './names';

/** The operator of the node for `COLUMNS(a, b)`. In a select list, each operand is an item. */
export const LISTED_COLUMNS = 'columns';

export function starModifiers(p: Parser, matching?: string): Pick<Star, 'except' | 'changes'> {
  const except: Path[] = [];
  const excluded: string[] = [];
  const replaced: Labelled[] = [];
  const functions: Expression[] = [];
  const pattern = p.peek(1).tag === Tag.string && p.acceptAny('LIKE', 'ILIKE') ? stringConstant(p) : undefined;
  while (!p.hasFailed()) {
    if (atExcept(p) && p.accept('EXCEPT')) {
      p.accept('STRICT');
      if (p.peek(p.at('(') ? 1 : 0).tag === Tag.string) append(excluded, oneOrList(p, stringConstant));
      else for (const name of oneOrList(p, dottedWord)) except.push([name]);
    } else if (p.accept('REPLACE')) {
      p.accept('STRICT');
      append(replaced, oneOrList(p, replacement));
    } else if (p.accept('APPLY')) {
      append(functions, listOf(p.at('(') ? parenthesized(p, expression) : expression(p)));
    } else break;
  }
  const applied = functions.map((value) => nameOfApplied(p, value));
  const lambdas = functions.filter(({ kind }) => kind === 'lambda');
  const notMatching = excluded.length > 0 ? excluded.join('|') : undefined;
  const isChanged = (pattern ?? matching ?? notMatching) !== undefined || replaced.length + applied.length > 0;
  return {
    except,
    changes: isChanged ? { pattern, matching, notMatching, replaced, renamed: NONE, applied, lambdas } : undefined,
  };
}

function atExcept(p: Parser): boolean {
  return p.at('EXCEPT') && !isQueryInParentheses(p, 1) && !['ALL', 'DISTINCT'].includes(p.peek(1).tag);
}

/** `sum`, `quantile(0.9)` or `x -> sum(x)`. */
function nameOfApplied(p: Parser, value: Expression): string {
  const { kind, start, end } = value.kind === 'lambda' ? value.body : value;
  const isNamed = value.kind !== 'lambda' || kind === 'call';
  return (isNamed ? /^\w+/.exec(p.text.slice(start, end))?.[0] : undefined) ?? 'lambda';
}

/** `COLUMNS(…)` or `t.COLUMNS(…)`. */
export function atMatcher(p: Parser): boolean {
  if (!isWord(p, 0)) return false;
  const after = afterDottedName(p, 0);
  return p.peek(after).tag === '(' && p.peek(after - 1).tag === 'COLUMNS';
}

export function matcher(p: Parser): Expression {
  const { start } = p;
  const qualifier = [];
  while (p.peek(1).tag === '.') {
    qualifier.push(takeWord(p));
    p.advance();
  }
  p.advance();
  if (p.peek(1).tag === Tag.string) {
    const modifiers = starModifiers(p, parenthesized(p, stringConstant));
    return { kind: 'star', qualifier, ...modifiers, start, end: p.previousEnd };
  }
  const names = parenthesizedList(p, columnName);
  const { except, changes } = starModifiers(p);
  const values: Expression[] = [];
  for (const name of names) {
    const key = name.parts.at(-1)?.key;
    if (except.some(([word]) => word?.key === key)) continue;
    let value: Expression = changes?.replaced.find(({ label }) => label.key === key) ?? {
      ...name,
      parts: [...qualifier, ...name.parts],
    };
    const outermost = changes?.applied?.at(-1);
    if (outermost) value = makeCall(p, outermost.toLowerCase(), [value, ...(changes?.lambdas ?? NONE)], start);
    values.push(value);
  }
  return operation(p, LISTED_COLUMNS, values, start);
}
