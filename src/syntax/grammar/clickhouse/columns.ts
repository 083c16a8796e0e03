// The list of a table's columns, indexes, projections and constraints.
import type { ColumnDefinition, Expression, Query } from '../../ast';
import { words } from '../../dialects/dialect';
import { Flag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { type ColumnDraft, columnNamed, constraint, type Constraints } from '../columns';
import { subqueryOf } from '../common/variables';
import { expression, expressionAfter } from '../expressions';
import { step } from '../ignored';
import { commaList, listOf, parenthesized } from '../lists';
import { anyWord, impliedWord } from '../names';
import { emptySelect } from '../queries';
import { ifNotExists } from '../storage';
import { looseList } from './lists';
import { dottedWord } from './names';
import { sortDirection } from './ordering';
import { query } from './queries';
import { dataType } from './types';

/** What follows a column called `index` or `projection`, at the place where an index has its expression. */
const AFTER_TYPE = new Set(words(', ) DEFAULT MATERIALIZED ALIAS CODEC COMMENT NOT NULL TTL'));

/** The words that begin a change in an ALTER. */
const CHANGE_VERBS = new Set(
  words(`ADD ALTER APPLY ATTACH CLEAR COMMENT DELETE DETACH DROP FETCH FORGET FREEZE MATERIALIZE MODIFY MOVE REMOVE RENAME
  REPLACE RESET UNFREEZE UPDATE`),
);

export function tableElements(p: Parser, constraints: Constraints): ColumnDefinition[] {
  return looseList(p, () => (otherElement(p, constraints) ? NONE : columnDefinitions(p, constraints))).flat();
}

/** `n Nested(a T, b T)` is the columns `n.a` and `n.b`. */
export function columnDefinitions(p: Parser, constraints: Constraints): readonly ColumnDefinition[] {
  const name = dottedWord(p);
  if (name === undefined) return NONE;
  const column = columnNamed(p, name, constraints);
  if (column.type?.name !== 'nested' || !column.type.fields) return [column];
  return column.type.fields.map((field) => ({
    ...column,
    name: impliedWord(`${name.text}.${field.name}`, name.start),
    type: field.type && { text: `Array(${field.type.text})`, name: 'array', elements: [field.type] },
  }));
}

/** Reads an entry that is not a column, if one comes next. */
export function otherElement(p: Parser, constraints: Constraints): boolean {
  if (p.acceptAll('PRIMARY', 'KEY')) {
    constraints.add(sortingKey(p));
  } else if (p.atPair('FOREIGN', 'KEY')) {
    constraint(p, constraints, undefined);
  } else if (!isWord(p, 1) || (AFTER_TYPE.has(p.peek(2).tag) && p.peek(1).tag !== 'IF')) {
    return false;
  } else if (p.at('CONSTRAINT')) {
    elementName(p);
    if (p.expectAny('CHECK', 'ASSUME')) constraints.add([expression(p)]);
  } else if (p.at('INDEX') && !atSizedType(p)) {
    elementName(p);
    constraints.add(skippingIndex(p));
  } else if (p.at('PROJECTION') && (p.peek(1).tag === 'IF' || ['SELECT', 'WITH'].includes(p.peek(3).tag))) {
    elementName(p);
    constraints.add(listOf(parenthesized(p, query)).map((rows) => subqueryOf(withoutStars(rows))));
    if (p.acceptAll('WITH', 'SETTINGS')) step(p);
  } else {
    return false;
  }
  return true;
}

/** `index Nullable(Int8)`, as against `INDEX i (a) TYPE minmax`. */
function atSizedType(p: Parser): boolean {
  return p.peek(2).tag === '(' && AFTER_TYPE.has(p.tagAfterParentheses(2));
}

function elementName(p: Parser): void {
  p.advance();
  ifNotExists(p);
  anyWord(p);
}

function skippingIndex(p: Parser): readonly Expression[] {
  const keys = commaList(p, expression);
  if (p.expect('TYPE')) expression(p);
  expressionAfter(p, 'GRANULARITY');
  return keys;
}

/** A projection has no FROM, so its names are those of the table around it. Its star names nothing. */
function withoutStars(rows: Query): Query {
  if (rows.kind === 'ordered') return { ...rows, query: withoutStars(rows.query) };
  if (rows.kind !== 'select') return emptySelect(rows);
  return { ...rows, items: rows.items.filter((item) => item.expression.kind !== 'star') };
}

/** `a`, `(a, b DESC)` or `tuple()`. */
export function sortingKey(p: Parser): readonly Expression[] {
  const key = (): Expression => {
    const value = expression(p);
    sortDirection(p);
    return value;
  };
  const isList = p.at('(') && p.peek((p.closingOf(0) ?? 0) + 1).infix === 0 && p.tagAfterParentheses(0) !== '.';
  return isList ? looseList(p, key) : [key()];
}

export function columnOption(p: Parser, column: ColumnDraft, constraints: Constraints): boolean {
  if (p.acceptAny('MATERIALIZED', 'ALIAS', 'EXPRESSION')) column.generated = expression(p);
  else if (p.accept('DEFAULT')) column.default = expression(p);
  else if (p.accept('EPHEMERAL')) ephemeral(p, column);
  else if (p.accept('TTL')) constraints.add([expression(p)]);
  else if (p.peek(1).tag === '(' && p.acceptAny('CODEC', 'STATISTICS', 'SETTINGS')) step(p);
  else if (!column.type && p.accept('TYPE')) column.type = dataType(p);
  else return p.acceptAny('HIERARCHICAL', 'BIDIRECTIONAL', 'INJECTIVE', 'IS_OBJECT_ID', 'AUTO_INCREMENT');
  return true;
}

/** As with an identity, only an INSERT that lists the column fills it. */
function ephemeral(p: Parser, column: ColumnDraft): void {
  column.identity = true;
  const isBare = (p.atAny(AFTER_TYPE) && !p.at('NULL')) || p.atTerminator() || p.is(Flag.notAlias);
  if (!isBare) column.default = expression(p);
}

/** From after TTL. It gives all that the rules read. */
export function expiry(p: Parser): Expression[] {
  const reads: Expression[] = [];
  do {
    reads.push(expression(p));
    if (p.accept('TO') && p.expectAny('DISK', 'VOLUME')) {
      p.acceptAll('IF', 'EXISTS');
      expression(p);
    } else if (p.acceptAll('RECOMPRESS', 'CODEC')) step(p);
    else p.accept('DELETE');
    // The keys and the assignments after a comma read like more rules.
    while (p.accept('WHERE') || p.acceptAll('GROUP', 'BY') || p.accept('SET')) reads.push(expression(p));
  } while (!atNextChange(p) && p.accept(','));
  return reads;
}

export function atNextChange(p: Parser): boolean {
  return p.at(',') && CHANGE_VERBS.has(p.peek(1).tag) && isWord(p, 2);
}
