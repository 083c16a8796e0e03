import type { Expression, Identifier, Parameter } from '../../ast';
import { words } from '../../dialects/dialect';
import { Flag, Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { afterDottedName, isWord } from '../boundaries';
import { argument } from '../calls';
import { expression } from '../expressions';
import { commaList, listOf, parenthesizedList } from '../lists';
import { stringConstant } from '../literals';
import { columnName, identifier, takeWord } from '../names';
import { collection, lambda, starOrExpression } from '../operands';
import { atHierarchyOperator, hierarchyOperator, outerJoinedColumn, sequenceValue } from '../common/oracle-style';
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
  if (atHierarchyOperator(p)) return hierarchyOperator(p);
  return sequenceValue(p, ['NEXTVAL']) ?? outerJoinedColumn(p);
}

function atSessionVariable(p: Parser): boolean {
  return /^\$[A-Za-z_]\w*$/.test(p.token.spelling);
}

/** A script's `:name`, or a session's `$name`. */
function variable(p: Parser): Parameter {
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
