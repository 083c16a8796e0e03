import type { Expression, Identifier, Parameter } from '../../ast';
import { words } from '../../dialects/dialect';
import { Flag, Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { afterDottedName, isWord } from '../boundaries';
import { argument, makeCall } from '../calls';
import { expression } from '../expressions';
import { commaList, listOf, parenthesizedList, type Rule } from '../lists';
import { stringConstant } from '../literals';
import { columnName, identifier, takeWord } from '../names';
import { lambda, operand as anyOperand, starOrExpression } from '../operands';
import { dataType } from './types';

/** A bare word is a unit of time as their first argument. */
const UNIT_FIRST = new Set(
  words('DATEADD DATEDIFF TIMEADD TIMEDIFF TIMESTAMPADD TIMESTAMPDIFF DATE_PART DATE_TRUNC EXTRACT'),
);

export function operand(p: Parser): Expression | undefined {
  const { start } = p;
  if (p.at('[')) return collection(p, 'array_construct', ']', expression);
  if (p.at('{')) return collection(p, 'object_construct', '}', entry);
  if (p.at(':') && isWord(p, 1)) return variable(p);
  // Neither a numbered bind value nor a stage is a column or a hard-coded value.
  if (p.acceptAll(':', Tag.number) || p.accept(Tag.location))
    return { kind: 'parameter', name: '', start, end: p.previousEnd };
  if (p.at('(') && p.tagAfterParentheses(0) === '->') return lambda(p, parenthesizedList(p, lambdaParameter), start);
  return isWord(p, 0) && !p.is(Flag.reserved) ? wordValue(p) : undefined;
}

function wordValue(p: Parser): Expression | undefined {
  const { start } = p;
  if (/^\$\d+$/.test(p.token.spelling)) return columnName(p);
  if (atSessionVariable(p)) return variable(p);
  if (isWord(p, 1) && p.peek(2).tag === '->') return lambda(p, listOf(lambdaParameter(p)), start);
  if (atHierarchyOperator(p)) {
    const operator = takeWord(p).key;
    p.enter();
    const operands = [anyOperand(p)];
    p.leave();
    return { kind: 'operation', operator, operands, start, end: p.previousEnd };
  }

  const after = afterDottedName(p, 0);
  if (after > 1 && p.peek(after - 1).tag === 'NEXTVAL') {
    p.skip(after);
    return makeCall(p, 'nextval', NONE, start);
  }
  if (p.peek(after).tag !== '(' || p.peek(after + 1).tag !== '+' || p.peek(after + 2).tag !== ')') return undefined;
  // `(+)` marks the optional side of an outer join.
  const column = columnName(p);
  p.skip(3);
  return column;
}

/** A column may be called `prior`. */
function atHierarchyOperator(p: Parser): boolean {
  if (!p.at('PRIOR') && !p.at('CONNECT_BY_ROOT')) return false;
  const { flags, infix } = p.peek(1);
  return (flags & (Flag.word | Flag.notAlias)) === Flag.word && infix === 0;
}

export function atSessionVariable(p: Parser): boolean {
  return /^\$[A-Za-z_]\w*$/.test(p.token.spelling);
}

/** A script's `:name`, or a session's `$name`. */
export function variable(p: Parser): Parameter {
  const { start } = p;
  const marker = p.accept(':') ? 0 : 1;
  const word = takeWord(p);
  const name = word.text.slice(marker);
  const named = { text: name, key: word.key.slice(marker), start: word.start + marker, end: word.end };
  return { kind: 'parameter', name, variable: named, start, end: word.end };
}

function lambdaParameter(p: Parser): Identifier | undefined {
  const name = identifier(p);
  if (isWord(p, 0)) dataType(p);
  return name;
}

/** `[1, 2]` or `{'a': 1}`, as the call that it is short for. */
function collection(p: Parser, name: string, closing: string, item: Rule<Expression>): Expression {
  const { start } = p;
  p.enter();
  p.advance();
  const items = p.at(closing) ? NONE : commaList(p, item);
  p.expect(closing);
  p.leave();
  return makeCall(p, name, items, start);
}

function entry(p: Parser): Expression | undefined {
  if (p.at('*') || (isWord(p, 0) && p.peek(afterDottedName(p, 0)).tag === '.')) return starOrExpression(p);
  return stringConstant(p) !== undefined && p.expect(':') ? expression(p) : undefined;
}

/** Leaves out a unit of time, which looks like a column. */
export function callArguments(p: Parser, word: string): readonly Expression[] | undefined {
  if (UNIT_FIRST.has(word) && isWord(p, 0) && p.peek(1).tag === ',') {
    p.skip(2);
    return commaList(p, argument);
  }
  if (word !== 'LAST_DAY') return undefined;
  const date = expression(p);
  if (p.accept(',') && !p.accept(Tag.string)) identifier(p);
  return [date];
}
