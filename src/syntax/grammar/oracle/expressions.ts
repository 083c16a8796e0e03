// Operands, suffixes and predicates. The functions with keywords among their arguments are in calls.ts.
import type { Expression, Parameter } from '../../ast';
import { phrases, Precedence, words } from '../../dialects/dialect';
import { Flag, Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { afterDottedName, isQueryInParentheses, isWord } from '../boundaries';
import { argument, bareCall, makeCall } from '../calls';
import { hierarchyOperator, outerJoinedColumn } from '../common/oracle-style';
import { operation, valueExpression } from '../expressions';
import { acceptPhrase, parenthesizedList, possiblyEmptyList } from '../lists';
import { columnName, path, takeWord } from '../names';
import { operand as anyOperand, subquery } from '../operands';
import { specialCall } from './calls';
import { kindOf, unitsOf } from './context';
import { dataType, intervalUnits } from './types';

const ROW_MARKS = /^(?:nextval|currval|rowid|ora_rowscn)(?:@|$)/;
const SUPPLIED_PACKAGE = /^(?:dbms|utl)_/;
const COLLECTION_METHODS = new Set(words('COUNT FIRST LAST LIMIT NEXT PRIOR EXISTS'));
/** In `a.b.c()`, these show that `a.b` is a column and not a package. */
const VALUE_METHODS = new Set(
  words(`EXTRACT EXISTSNODE GETSTRINGVAL GETCLOBVAL GETBLOBVAL GETNUMBERVAL GETROOTELEMENT TRANSFORM STRING NUMBER DATE
  TIMESTAMP BOOLEAN DOUBLE SIZE TYPE`),
);

const TESTS = phrases('EMPTY, NAN, INFINITE, DANGLING, A SET').map(words);
const JSON_TEST_OPTIONS = phrases('STRICT, LAX, ( STRICT ), ( LAX ), WITH UNIQUE KEYS, WITHOUT UNIQUE KEYS').map(words);

export function operand(p: Parser): Expression | undefined {
  if (p.at(':')) return bindVariable(p);
  if (p.at(Tag.string)) return substitutedString(p);
  if (!isWord(p, 0) || p.is(Flag.reserved)) return undefined;
  if (/^(?:&&?\w+\.?|\$\$\w+)$/.test(p.token.spelling)) return fromOutside(p, p.token.key.replace(/[${}]/g, ''), 1);
  return keywordValue(p) ?? specialCall(p) ?? dottedValue(p) ?? outerJoinedColumn(p);
}

function fromOutside(p: Parser, name: string, length: number): Parameter {
  const { start } = p;
  p.skip(length);
  return { kind: 'parameter', name, start, end: p.previousEnd };
}

/** `'&name'` is no hard-coded value. */
function substitutedString(p: Parser): Parameter | undefined {
  const name = p.text[p.start + 1] === '&' ? /^'&&?(\w+)\.?'$/.exec(p.text.slice(p.start, p.end))?.[1] : undefined;
  return name === undefined ? undefined : fromOutside(p, name.toLowerCase(), 1);
}

/** `:name`, `:1`, or a trigger's `:new.column`. */
function bindVariable(p: Parser): Expression | undefined {
  if (p.peek(1).tag === Tag.number) return fromOutside(p, '', 2);
  if (!isWord(p, 1)) return undefined;
  const { start } = p;
  const { text, key } = p.peek(1);
  if (unitsOf(p).trigger?.rows.includes(key)) {
    p.advance();
    const column = dottedValue(p) ?? columnName(p);
    return column && { ...column, start };
  }
  const value = fromOutside(p, text, afterDottedName(p, 1));
  return { ...value, variable: { text: `:${text}`, key: `:${key}`, start, end: value.end } };
}

function keywordValue(p: Parser): Expression | undefined {
  const { start } = p;
  switch (p.token.tag) {
    case 'PRIOR':
    case 'CONNECT_BY_ROOT':
      return isWord(p, 1) || p.peek(1).tag === '(' ? hierarchyOperator(p) : undefined;
    case 'INTERVAL':
      if (!p.acceptAll('INTERVAL', Tag.string)) return undefined;
      intervalUnits(p);
      return { kind: 'literal', type: 'typed', value: p.textFrom(start), start, end: p.previousEnd };
    case 'CURRENT':
      return p.acceptAll('CURRENT', 'OF') && path(p) ? makeCall(p, 'current of', NONE, start) : undefined;
    case 'CURSOR':
    case 'MULTISET':
      if (p.peek(1).tag !== '(' || !isQueryInParentheses(p, 1)) return undefined;
      p.advance();
      return makeCall(p, 'array', [subquery(p, 'table', p.start)], start);
    case 'INSERTING':
    case 'UPDATING':
    case 'DELETING':
      return unitsOf(p).trigger && p.peek(1).tag !== '(' ? bareCall(p) : undefined;
    case 'NEW':
      // An object's constructor.
      if (p.inScript && isWord(p, 1) && !p.peek(1).infix && p.peek(afterDottedName(p, 1)).tag === '(') p.advance();
      return undefined;
    default:
      return undefined;
  }
}

/** The dotted names that are no columns: `seq.NEXTVAL`, `t.ROWID`, `c%FOUND`, `list.COUNT`, and a value's methods. */
function dottedValue(p: Parser): Expression | undefined {
  const { start } = p;
  const after = afterDottedName(p, 0);
  const last = p.peek(after - 1);
  const next = p.peek(after).tag;
  const isAttribute = next === '%' && isWord(p, after + 1);
  if (after === 1 && !isAttribute) return undefined;

  const variable = p.inScript ? kindOf(p, p.token.key) : undefined;
  if (isAttribute || ROW_MARKS.test(last.key) || (variable?.isCollection && COLLECTION_METHODS.has(last.tag))) {
    p.skip(isAttribute ? after + 2 : after);
    // With no arguments, a call is neither a column nor a constant.
    return makeCall(p, last.key === 'nextval' ? last.key : `attribute ${p.peek(-1).key}`, NONE, start);
  }
  if (next !== '(' && SUPPLIED_PACKAGE.test(p.token.key) && p.inScript) {
    p.skip(after);
    return makeCall(p, p.textFrom(start).toLowerCase(), NONE, start);
  }
  if (next !== '(' || !(variable ?? (after > 3 && VALUE_METHODS.has(last.tag)))) return undefined;
  // Its arguments are read as a suffix.
  return columnName(p);
}

export function suffix(p: Parser, base: Expression, start: number): Expression | undefined {
  if (p.acceptAll('(', '+', ')')) return base;
  if (p.at('.')) return elementField(p, base);
  if (p.at('(')) {
    // A method's arguments, or the index of an inner collection.
    const isIndexed = p.inScript && (base.kind === 'call' || base.kind === 'operation');
    if (!isIndexed && base.kind !== 'access' && base.kind !== 'name') return undefined;
    return operation(p, 'method', [base, ...possiblyEmptyList(p, argument)], start);
  }
  if (p.acceptAll('AT', 'LOCAL')) return operation(p, 'at time zone', [base], start);
  if (p.acceptAll('AT', 'TIME', 'ZONE')) return operation(p, 'at time zone', [base, anyOperand(p)], start);
  const afterUnit = p.peek(1).tag === '(' ? p.tagAfterParentheses(1) : p.peek(1).tag;
  if (!(p.at('DAY') || p.at('YEAR')) || afterUnit !== 'TO') return undefined;
  intervalUnits(p);
  return operation(p, 'interval', [base], start);
}

/** `list(i).a` is `list.a`, which stands for that field of all the elements. */
function elementField(p: Parser, base: Expression): Expression | undefined {
  if (base.kind !== 'call' || !isWord(p, 1) || !kindOf(p, base.name)?.isRow) return undefined;
  const { name, start } = base;
  p.advance();
  const field = takeWord(p);
  const list = { text: name, key: name, start, end: start + name.length };
  return { kind: 'name', parts: [list, field], start, end: field.end };
}

/** These operators are good aliases too. */
export function precedence(p: Parser): number | undefined {
  const next = p.peek(1).tag;
  switch (p.token.tag) {
    case 'NOT':
      return next === 'MEMBER' || next === 'SUBMULTISET' ? Precedence.comparison : undefined;
    case 'MOD':
    case 'MEMBER':
    case 'MULTISET':
    case 'OVERLAPS':
      return [',', ')', 'FROM', 'INTO'].includes(next) ? Precedence.none : undefined;
    default:
      return undefined;
  }
}

export function predicate(p: Parser, operands: Expression[]): string | undefined {
  const operator = p.token.key;
  if (p.at('IS')) return ownTest(p);
  if (p.accept('MULTISET')) {
    p.expectAny('UNION', 'INTERSECT', 'EXCEPT');
    p.acceptAny('ALL', 'DISTINCT');
  } else if (p.acceptAny('MEMBER', 'SUBMULTISET')) {
    p.accept('OF');
  } else if (p.acceptAny('LIKE', 'LIKEC')) {
    operands.push(valueExpression(p));
    if (!p.accept('ESCAPE')) return operator;
  } else if (p.peek(1).tag === '(' || !p.accept('IN')) {
    return undefined;
  }
  operands.push(valueExpression(p));
  return operator;
}

function ownTest(p: Parser): string | undefined {
  const ahead = p.peek(1).tag === 'NOT' ? 2 : 1;
  const { tag, key } = p.peek(ahead);
  if (tag !== 'OF' && tag !== 'JSON' && !TESTS.some(([first]) => first === tag)) return undefined;
  p.skip(ahead);
  if (p.accept('JSON')) while (acceptPhrase(p, JSON_TEST_OPTIONS));
  else if (p.accept('OF')) objectTypes(p);
  else if (!acceptPhrase(p, TESTS)) p.fail('a test');
  return `${ahead === 2 ? 'is not' : 'is'} ${key}`;
}

function objectTypes(p: Parser): void {
  p.accept('TYPE');
  parenthesizedList(p, () => {
    p.accept('ONLY');
    return dataType(p);
  });
}
