import type { Expression, Identifier, NamedWindow, Relation, Select, SelectItem } from '../ast';
import { words } from '../dialects/dialect';
import { Flag, Tag } from '../lexer/lexeme';
import { NONE, type Parser } from '../parser';
import { atStatementEnd, isWord } from './boundaries';
import { makeCall } from './calls';
import { expression, expressionAfter } from './expressions';
import { append, commaList, listOf, parenthesizedList, possiblyEmptyList } from './lists';
import { stringConstant } from './literals';
import { anyWord, identifier, identifierList, isNameList, optionalAlias } from './names';
import { starOrExpression } from './operands';
import { skipUntil } from './recovery';
import { fromClause, lateralViews } from './relations';
import { rowFormat } from './storage';
import { dataType } from './types';
import { atWindowClause, windowClause } from './windows';

const AFTER_ITEM = new Set(
  words(`, ) |> FROM WHERE GROUP HAVING QUALIFY WINDOW LATERAL ORDER SORT CLUSTER DISTRIBUTE LIMIT OFFSET UNION
  INTERSECT EXCEPT MINUS INSERT DO`),
);

export interface ListRules {
  /** The tokens that can follow an item, the comma among them. */
  readonly afterItem: ReadonlySet<string>;
  readonly item?: (p: Parser) => SelectItem;
  readonly trailingComma?: boolean;
}

const SPARK_LIST: ListRules = { afterItem: AFTER_ITEM };

/** `leadingFrom` is the FROM clause that came before the keyword, if one did. */
export function select(p: Parser, leadingFrom: Relation | undefined): Select {
  const { start } = p;
  p.advance();
  const distinct = setQuantifier(p);
  const items = atScriptTransform(p) ? [scriptTransform(p)] : selectList(p);
  const from = p.accept('FROM') ? fromClause(p) : lateralViews(p, leadingFrom);
  const where = expressionAfter(p, 'WHERE');
  const groupBy = p.accept('GROUP') && p.expect('BY') ? groupingKeys(p) : undefined;

  const having = expressionAfter(p, 'HAVING');
  let windows: readonly NamedWindow[] = windowClause(p);
  const qualify = expressionAfter(p, 'QUALIFY');
  if (atWindowClause(p)) windows = windows.concat(windowClause(p));
  const postFilters = having !== undefined && qualify !== undefined ? [having, qualify] : listOf(having ?? qualify);

  return { kind: 'select', distinct, items, from, where, groupBy, postFilters, windows, start, end: p.previousEnd };
}

/** Reads DISTINCT or ALL, and tells whether it was DISTINCT. */
export function setQuantifier(p: Parser): boolean {
  if (p.at('ALL') && !AFTER_ITEM.has(p.peek(1).tag) && p.peek(1).tag !== '.') p.advance();
  return p.accept('DISTINCT');
}

/** A broken item costs neither the others nor the FROM clause. */
export function selectList(
  p: Parser,
  { afterItem, item = selectItem, trailingComma }: ListRules = SPARK_LIST,
): SelectItem[] {
  const items: SelectItem[] = [];
  do {
    items.push(item(p));
    if (!p.atAny(afterItem) && !atStatementEnd(p)) {
      p.fail('"," or FROM');
      skipUntil(p, () => p.atAny(afterItem));
    }
  } while (p.accept(',') && !(trailingComma && (p.at('FROM') || p.at(')') || p.atTerminator())));
  return items;
}

export function selectItem(p: Parser): SelectItem {
  const { start } = p;
  const value = starOrExpression(p);
  if (p.start === start) return { expression: value, aliases: NONE, start: value.start, end: value.end };
  const aliases = value.kind === 'star' ? NONE : itemAliases(p);
  return { expression: value, aliases, start, end: p.previousEnd };
}

function itemAliases(p: Parser): readonly Identifier[] {
  if (p.atPair('AS', '(')) p.advance();
  else if (!p.at('(') || !isNameList(p, 0)) return listOf(optionalAlias(p, 'FROM'));
  return identifierList(p);
}

export function groupingKeys(p: Parser): readonly Expression[] {
  if (p.at('ALL') && p.peek(1).tag !== ',' && p.peek(1).tag !== '.' && p.accept('ALL')) return NONE;
  const keys: Expression[] = [];
  do groupingElement(p, keys);
  while (p.accept(',') || p.atPair('GROUPING', 'SETS'));
  if (!p.acceptAll('WITH', 'ROLLUP')) p.acceptAll('WITH', 'CUBE');
  return keys;
}

function groupingElement(p: Parser, keys: Expression[]): undefined {
  if (p.atPair('ROLLUP', '(') || p.atPair('CUBE', '(') || p.atPair('GROUPING', 'SETS')) {
    p.skip(p.at('GROUPING') ? 2 : 1);
    possiblyEmptyList(p, () => groupingElement(p, keys));
  } else if (!p.acceptAll('(', ')')) {
    const key = expression(p);
    append(keys, key.kind === 'tuple' ? key.items : [key]);
  }
}

/** Hive's `TRANSFORM (a, b) USING 'script'`, as against the function of the same name. */
function atScriptTransform(p: Parser): boolean {
  if (!p.atPair('TRANSFORM', '(')) return false;
  const closing = p.closingOf(1) ?? 0;
  const next = p.peek(closing + 1).tag;
  return next === 'USING' || next === 'RECORDWRITER' || (next === 'ROW' && p.peek(closing + 2).tag === 'FORMAT');
}

function scriptTransform(p: Parser): SelectItem {
  const { start } = p;
  p.advance();
  const args = parenthesizedList(p, starOrExpression);
  scriptFormat(p, 'RECORDWRITER');
  if (p.expect('USING')) stringConstant(p);
  const call = makeCall(p, 'transform using', args, start);
  let aliases: readonly Identifier[] = NONE;
  if (p.accept('AS')) aliases = p.at('(') ? parenthesizedList(p, scriptColumn) : commaList(p, scriptColumn);
  scriptFormat(p, 'RECORDREADER');
  return { expression: call, aliases, start, end: p.previousEnd };
}

function scriptFormat(p: Parser, recordClass: string): void {
  if (p.acceptAll('ROW', 'FORMAT')) rowFormat(p);
  if (p.accept(recordClass)) stringConstant(p);
}

function scriptColumn(p: Parser): Identifier | undefined {
  const name = p.peek(-1).tag === '(' ? anyWord(p) : identifier(p);
  const endsColumn = p.is(Flag.notAlias) || p.atPair('ROW', 'FORMAT') || p.atPair('RECORDREADER', Tag.string);
  if (isWord(p, 0) && !endsColumn && !atStatementEnd(p)) dataType(p);
  return name;
}

/** A value with no alias, as an item. */
export function itemOf(value: Expression): SelectItem {
  return { expression: value, aliases: NONE, start: value.start, end: value.end };
}
