// Queries from the outside in: WITH, pipes, ordering, set operations, and the primaries that they join.
import type { Span } from '../../model/span';
import type { Cte, Expression, Query, Relation, Row, Select, SetBranch, Values } from '../ast';
import { words } from '../dialects/dialect';
import { NONE, type Parser } from '../parser';
import { identifier, identifierList, isNameList, objectName, sourceName } from './names';
import { atWriteWithCtes, isWord } from './boundaries';
import { argument, makeCall } from './calls';
import { expression } from './expressions';
import { append, close, commaList, open, parenthesized, parenthesizedList, type Rule } from './lists';
import { numberConstant } from './literals';
import { pipe } from './pipes';
import { fromClause, tableAlias } from './relations';
import { select } from './select';
import { atWindowClause, sortKeys, windowClause } from './windows';

const ORDERINGS = new Set(words('ORDER SORT CLUSTER DISTRIBUTE'));

export function query(p: Parser): Query {
  return (p.dialect.grammar.query ?? plainQuery)(p);
}

export function plainQuery(p: Parser): Query {
  const { start } = p;
  return p.at('WITH') && !atWriteWithCtes(p) ? queryWith(p, withClause(p), start) : queryBody(p);
}

/** The rest of a query whose WITH clause has been read. */
export function queryWith(p: Parser, ctes: readonly Cte[], start: number, first?: Query): Query {
  return { kind: 'with', ctes, body: queryBody(p, first), start, end: p.previousEnd };
}

/** A query without WITH. `first` is its first primary, if that has been read. */
export function queryBody(p: Parser, first?: Query): Query {
  const start = first?.start ?? p.start;
  const body = ordered(p, union(p, first ?? queryPrimary(p), start), start);
  return p.at('|>') ? pipe(p, body, start) : body;
}

export function withClause(p: Parser): readonly Cte[] {
  p.advance();
  const recursive = isWord(p, 1) && p.peek(1).tag !== 'AS' && p.accept('RECURSIVE');
  return commaList(p, () => (p.dialect.grammar.cte ?? plainCte)(p, recursive));
}

/** `definition` reads from after AS. */
export function plainCte(
  p: Parser,
  recursive: boolean,
  definition: Rule<Query> = () => parenthesized(p, query),
): Cte | undefined {
  const name = identifier(p);
  if (name === undefined) return undefined;
  const columns = isNameList(p, 0) ? identifierList(p) : NONE;
  if (p.acceptAll('MAX', 'RECURSION', 'LEVEL')) numberConstant(p);
  p.accept('AS');
  const firstTable = p.notes.tables.length;
  const body = definition(p);
  const { implicitRecursion = false } = p.dialect.features;
  const named = recursive || implicitRecursion ? unqualifiedTables(p, firstTable) : NONE;
  return (
    body && {
      name,
      columns,
      recursive: recursive || named.includes(name.key),
      reads: recursive ? named : undefined,
      query: body,
      start: name.start,
      end: p.previousEnd,
    }
  );
}

/** The keys of the one-word names among the statement's tables, from the `first` on. */
function unqualifiedTables(p: Parser, first: number): readonly string[] {
  return p.notes.tables.slice(first).flatMap(({ parts }) => (parts.length === 1 && parts[0] ? parts[0].key : NONE));
}

/** UNION and EXCEPT, over INTERSECT, which binds tighter. */
function union(p: Parser, primary: Query, start: number): Query {
  const first = intersection(p, primary, start);
  if (!atUnion(p)) return first;
  const rest: SetBranch[] = [];
  while (atUnion(p)) rest.push(setBranch(p, intersectionOperand));
  return { kind: 'set-operation', first, rest, start, end: p.previousEnd };
}

function intersectionOperand(p: Parser): Query {
  const { start } = p;
  return intersection(p, queryPrimary(p), start);
}

function intersection(p: Parser, first: Query, start: number): Query {
  if (!atIntersect(p)) return first;
  const rest: SetBranch[] = [];
  while (atIntersect(p)) rest.push(setBranch(p, queryPrimary));
  return { kind: 'set-operation', first, rest, start, end: p.previousEnd };
}

export function atUnion(p: Parser): boolean {
  const tag = setOperatorTag(p);
  return tag === 'UNION' || tag === 'EXCEPT' || tag === 'MINUS';
}

export function atIntersect(p: Parser): boolean {
  return setOperatorTag(p) === 'INTERSECT';
}

function setOperatorTag(p: Parser): string {
  const { setPrefixLength } = p.dialect.grammar;
  return (setPrefixLength ? p.peek(setPrefixLength(p)) : p.token).tag;
}

export function setBranch(p: Parser, operand: (p: Parser) => Query): SetBranch {
  const { start } = p;
  const { setPrefixLength, setMatching } = p.dialect.grammar;
  const firstWord = p.token.tag;
  p.skip(setPrefixLength?.(p) ?? 0);
  const operator = p.at('UNION') ? 'union' : p.at('INTERSECT') ? 'intersect' : 'except';
  p.advance();
  p.acceptAny('ALL', 'DISTINCT');
  const matching = setMatching?.(p, firstWord) ?? { byName: p.acceptAll('BY', 'NAME') };
  const end = p.previousEnd;
  return { operator, ...matching, query: operand(p), start, end };
}

export function ordered(p: Parser, input: Query, start: number): Query {
  const ownLimits = p.dialect.grammar.limits;
  if (!atOrdering(p) && !(ownLimits && p.at('FETCH'))) return input;
  const keys = orderingKeys(p);
  // Spark takes a WINDOW clause after ORDER BY, as well as before.
  const late = input.kind === 'select' && atWindowClause(p);
  const body = late ? { ...input, windows: input.windows.concat(windowClause(p)) } : input;
  append(keys, (ownLimits ?? limits)(p));
  return { kind: 'ordered', query: body, keys, start, end: p.previousEnd };
}

export function atOrdering(p: Parser): boolean {
  return p.atAny(ORDERINGS) || p.at('LIMIT') || p.at('OFFSET');
}

export function orderingKeys(p: Parser): Expression[] {
  const keys: Expression[] = [];
  while (p.atAny(ORDERINGS)) {
    p.advance();
    p.accept('SIBLINGS');
    if (!p.expect('BY')) break;
    const byAll = p.at('ALL') && p.peek(1).tag !== ',' && p.peek(1).tag !== '.';
    const parsed = sortKeys(p);
    if (!byAll) append(keys, parsed);
  }
  return keys;
}

export function limits(p: Parser): readonly Expression[] {
  if (p.accept('LIMIT') && !p.accept('ALL')) expression(p);
  if (p.accept('OFFSET')) expression(p);
  return NONE;
}

export function queryPrimary(p: Parser): Query {
  const own = p.dialect.grammar.queryPrimary?.(p);
  if (own !== undefined) return own;
  const { start, end } = p;
  switch (p.token.tag) {
    case 'SELECT':
      return p.dialect.grammar.select?.(p) ?? select(p, undefined);
    case '(': {
      const opening = open(p);
      const inner = query(p);
      close(p, opening);
      return inner;
    }
    case 'VALUES': {
      const rows = values(p);
      const alias = tableAlias(p);
      if (alias === undefined) return rows;
      const from: Relation = { kind: 'derived', query: rows, lateral: false, alias, start, end: p.previousEnd };
      return selectStar(from, { start, end }, from);
    }
    case 'TABLE':
      return tableQuery(p);
    case 'DESCRIBE':
      return tableMetadata(p);
    case 'FROM':
      p.advance();
      return fromFirst(p, fromClause(p), { start, end });
    default:
      p.fail('a query');
      return emptySelect({ start: p.previousEnd, end: p.previousEnd });
  }
}

/** What follows a leading FROM clause: Hive's `FROM t SELECT a`, or nothing. */
export function fromFirst(p: Parser, from: Relation | undefined, keyword: Span): Query {
  if (p.at('SELECT')) return { ...select(p, from), start: keyword.start };
  return selectStar(from, keyword, { start: keyword.start, end: p.previousEnd });
}

/** `TABLE t`, or `TABLE (t)`. */
export function tableQuery(p: Parser): Select {
  const { start, end } = p;
  p.advance();
  const name = p.at('(') ? parenthesized(p, sourceName) : sourceName(p);
  const from: Relation | undefined = name && {
    kind: 'table',
    name,
    alias: undefined,
    start: name.start,
    end: name.end,
  };
  return selectStar(from, { start, end }, { start, end: p.previousEnd });
}

/** `DESCRIBE HISTORY t` gives none of the table's columns, so it stands as a table function of that name. */
function tableMetadata(p: Parser): Select {
  const { start, end } = p;
  p.advance();
  const name = `describe ${p.token.key}`;
  if (p.expectAny('HISTORY', 'DETAIL')) objectName(p);
  const call = makeCall(p, name, NONE, start);
  const from: Relation = { kind: 'function', call, alias: undefined, start, end: call.end };
  return selectStar(from, { start, end }, from);
}

/** The `SELECT *` that a shorter form stands for. */
export function selectStar(from: Relation | undefined, { start, end }: Span, whole: Span): Select {
  const star: Expression = { kind: 'star', qualifier: NONE, except: NONE, start, end };
  return { ...emptySelect(whole), items: [{ expression: star, aliases: NONE, start, end }], from };
}

export function emptySelect({ start, end }: Span): Select {
  return {
    kind: 'select',
    distinct: false,
    items: NONE,
    from: undefined,
    where: undefined,
    groupBy: undefined,
    postFilters: NONE,
    windows: NONE,
    start,
    end,
  };
}

export function values(p: Parser): Values {
  const { start } = p;
  const rows: Row[] = [];
  p.advance();
  do rows.push(row(p));
  while (!p.atPair(',', 'VALUES') && p.accept(','));
  return { kind: 'values', rows, start, end: p.previousEnd };
}

/** `(1, 'a')`, or a lone value such as `1` or `(1) + 2`. */
export function row(p: Parser): Row {
  return (p.dialect.grammar.row ?? plainRow)(p);
}

function plainRow(p: Parser): Row {
  const { start } = p;
  const closing = p.at('(') ? p.closingOf(0) : undefined;
  const isList = p.at('(') && p.peek(1).tag !== 'SELECT' && (closing === undefined || p.peek(closing + 1).infix === 0);
  const items = isList ? parenthesizedList(p, rowValue) : [assignedValue(p)];
  return { items, start: Math.min(start, p.previousEnd), end: p.previousEnd };
}

function rowValue(p: Parser): Expression {
  return p.at('DEFAULT') ? assignedValue(p) : argument(p);
}

/** A value that is written to a column, where DEFAULT is a keyword. */
export function assignedValue(p: Parser): Expression {
  const { start, end } = p;
  if (!p.at('DEFAULT') || p.peek(1).tag === '.' || p.peek(1).infix !== 0) return expression(p);
  p.advance();
  return { kind: 'parameter', name: '', start, end };
}
