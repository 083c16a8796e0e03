// CREATE DICTIONARY. A dictionary is a table that is filled from its source.
import type { Span } from '../../../model/span';
import type { ColumnDefinition, Expression, Identifier, Query, Relation, StatementBody } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { withoutSecrets } from '../common/addresses';
import { filledBy } from '../common/inserts';
import { firstBranch } from '../common/nodes';
import { several } from '../common/statements';
import { Definition, finish } from '../create';
import { expression } from '../expressions';
import { step } from '../ignored';
import { append, bareOrList, parenthesized } from '../lists';
import { stringConstant, verbatimContent } from '../literals';
import { anyWord, impliedWord, nameOf, takeWord } from '../names';
import { emptySelect } from '../queries';
import { tableRead, unknownRows } from '../relations';
import { ifNotExists } from '../storage';
import { tableElements } from './columns';
import { clusteredName, tableNamedBy } from './names';
import { named, wordOf } from './outside';
import { query } from './queries';
import { fillingByName } from './tables';

interface Source extends Span {
  readonly kind: string;
  readonly options: ReadonlyMap<string, Expression>;
  readonly query: Query | undefined;
  readonly where: Expression | undefined;
}

/** From after DICTIONARY. */
export function dictionary(p: Parser): StatementBody | undefined {
  const isConditional = ifNotExists(p);
  const name = clusteredName(p);
  if (name === undefined) return undefined;
  const definition = new Definition();
  p.acceptAll('UUID', Tag.string);
  const attributes = tableElements(p, definition.constraints);
  const keys: Identifier[] = [];
  let source: Source | undefined;
  while (!p.hasFailed()) {
    if (p.acceptAll('PRIMARY', 'KEY')) append(keys, bareOrList(p, anyWord));
    else if (p.accept('SOURCE')) source = parenthesized(p, sourceOf);
    else if (p.accept('RANGE')) append(keys, parenthesized(p, rangeKeys) ?? NONE);
    else if (p.accept('COMMENT')) definition.comment = stringConstant(p);
    else if (p.peek(1).tag === '(' && p.acceptAny('LAYOUT', 'LIFETIME', 'SETTINGS')) step(p);
    else break;
  }
  if (source === undefined) p.fail('SOURCE');

  // An attribute's EXPRESSION is worked out in the source.
  append(
    definition.columns,
    attributes.map((attribute) => ({ ...attribute, generated: undefined })),
  );
  definition.constraints.add(keys.map(nameOf));
  const from = source && !source.query ? relationOf(p, source) : undefined;
  if (from) definition.source = { kind: 'query', query: selection(attributes, from, source?.where) };
  const table = finish(
    { object: 'table', lifetime: 'persistent', declarative: false },
    name,
    definition,
    isConditional,
  );
  if (!source?.query) return table;

  const names = namesOf(source.query);
  if (attributes.every((attribute) => names?.has(attribute.name.key) ?? true))
    return several(p, [table, fillingByName(name, source.query)]);

  // A query that lacks a name gives the keys first, and then the other attributes.
  const others = attributes
    .map((attribute) => attribute.name)
    .filter((word) => !keys.some(({ key }) => key === word.key));
  const columns = [...keys, ...others].map(({ text, start }) => impliedWord(text, start));
  return several(p, [table, { kind: 'insert', targets: [{ ...filledBy(name, source.query), columns }] }]);
}

/** The keys of a query's columns. Nothing if it has a star. */
function namesOf(whole: Query): ReadonlySet<string | undefined> | undefined {
  const rows = firstBranch(whole);
  if (rows.kind !== 'select' || rows.items.some((item) => item.expression.kind === 'star')) return undefined;
  return new Set(
    rows.items.map(
      ({ aliases, expression: value }) => (aliases[0] ?? (value.kind === 'name' ? value.parts.at(-1) : undefined))?.key,
    ),
  );
}

/** `MIN a MAX b`. */
function rangeKeys(p: Parser): Identifier[] {
  return ['MIN', 'MAX'].flatMap((bound) => (p.expect(bound) ? (anyWord(p) ?? []) : []));
}

/** `CLICKHOUSE(DB 'd' TABLE 't')`. Only the SQL of ClickHouse itself is read. */
function sourceOf(p: Parser): Source | undefined {
  const kind = anyWord(p);
  if (!kind || !p.expect('(')) return undefined;
  const options = new Map<string, Expression>();
  let rows: Query | undefined;
  let where: Expression | undefined;
  while (isWord(p, 0) && !p.hasFailed()) {
    const { key } = takeWord(p);
    const sql = kind.key === 'clickhouse' ? verbatimContent(p) : undefined;
    if (sql && key === 'query') rows = p.inside(sql, () => whole(p, query));
    else if (sql && key === 'where' && sql.end > sql.start) where = p.inside(sql, () => whole(p, expression));
    else if (p.at('(')) step(p);
    else options.set(key, expression(p));
    p.accept(',');
  }
  p.expect(')');
  return { kind: kind.key, options, query: rows, where, start: kind.start, end: p.previousEnd };
}

function whole<T>(p: Parser, rule: (p: Parser) => T): T {
  const parsed = rule(p);
  if (!p.atTerminator()) p.fail('the end of the string');
  return parsed;
}

function relationOf(p: Parser, { kind, options, start, end }: Source): Relation | undefined {
  if (kind === 'null') return undefined;
  const table = options.get('table') ?? options.get('collection');
  if (kind === 'clickhouse' && table) return tableRead(p, tableNamedBy(p, table, options.get('db')));
  const file = wordOf(options.get('path') ?? options.get('url'));
  const within = ['name', 'host', 'db'].map((key) => wordOf(options.get(key))).filter(Boolean);
  const path = file === undefined ? named(kind, [...within, wordOf(table)]) : withoutSecrets(file);
  if (path !== undefined) return { kind: 'file', path, alias: undefined, start, end };
  return unknownRows("this dictionary's source", { start, end: start + kind.length });
}

function selection(attributes: readonly ColumnDefinition[], from: Relation, where: Expression | undefined): Query {
  const items = attributes.map(({ name, generated, start, end }) => {
    const expression = generated ?? nameOf(impliedWord(name.text, name.start));
    return { expression, aliases: NONE, start, end };
  });
  return { ...emptySelect(from), items, from, where };
}
