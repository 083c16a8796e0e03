// Functions that stand in FROM.
import type { Span } from '../../../model/span';
import type { Alias, Call, Expression, GeneratedColumn, GeneratedRelation, Identifier, Relation } from '../../ast';
import { words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { functionCall } from '../calls';
import { unseenValue } from '../common/nodes';
import { expression } from '../expressions';
import { append, commaList, listOf, parenthesized, parenthesizedList } from '../lists';
import { anyWord, impliedWord, optionalAlias, path } from '../names';
import { crossJoin, derived } from '../relations';
import { valueOption, valuesWithOptions } from './calls';
import { allOf, echo } from './implied';
import { dataType } from './types';

/** Built-ins with one column, which takes the relation's alias or else the function's name. */
const ONE_COLUMN =
  /^(?:generate_(?:series|subscripts)|regexp_(?:match(?:es)?|split_to_(?:table|array))|string_to_(?:table|array)|jsonb?_(?:object_keys|path_query(?:_tz)?|build_\w+)|to_jsonb?|[sa]vals|[sa]keys|coalesce|lower|upper|now|(?:plain|phrase|websearch_)?to_tsquery)$/;

/** Built-ins whose columns are those of a row type, or of the list that follows them. */
const ANY_COLUMNS = /^jsonb?_(?:to|populate)_record(?:set)?$/;

function fixedColumns(name: string): readonly string[] | undefined {
  if (/^(?:jsonb?_each(?:_text)?|each)$/.test(name)) return words('key value');
  return /^jsonb?_array_elements(?:_text)?$/.test(name) ? ['value'] : undefined;
}

/** The call as a value of its row's type, so that `(jsonb_each(x)).*` has columns. */
export function withKnownFields(value: Expression): Expression {
  const names = value.kind === 'call' ? fixedColumns(lastPart(value)) : undefined;
  if (names === undefined) return value;
  const type = { text: 'record', name: 'struct', fields: names.map((name) => ({ name, key: name, type: undefined })) };
  return { kind: 'cast', operand: value, type, start: value.start, end: value.end };
}

interface Tail {
  readonly hasOrdinality: boolean;
  readonly alias: Alias | undefined;
}

/** From after the call. */
export function functionRelation(p: Parser, call: Call): Relation {
  const { start } = call;
  const { hasOrdinality, alias } = tail(p);
  const named = orOwnName(alias, call);
  const span = { start, end: p.previousEnd };
  const listed = alias?.columns ?? NONE;
  const own = hasOrdinality && listed.length > 1 ? listed.slice(0, -1) : listed;
  const columns = builtinColumns(call, alias?.name, own);
  if (columns) {
    const others = ANY_COLUMNS.test(lastPart(call)) && own.length === 0 ? call.args : undefined;
    return { ...generated(columns, { hasOrdinality, alias: named }, span), others };
  }
  if (!hasOrdinality) return { kind: 'function', call, alias: named, ...span };

  const mayBeShort = own === listed && alias?.mayBeShort;
  const rows = allOf({ kind: 'function', call, alias: { name: undefined, columns: own, mayBeShort }, ...span });
  const number = listed[own.length] ?? impliedWord('ordinality', start);
  const items = [...rows.items, { expression: unseenValue(number), aliases: [number], ...span }];
  return {
    ...derived({ ...rows, items }, start, span.end),
    lateral: true,
    alias: { name: named.name, columns: NONE },
  };
}

/** With no alias, a function's rows go by its own name. */
function orOwnName(alias: Alias | undefined, { name, start }: Call): Alias {
  if (alias?.name) return alias;
  const key = name.slice(name.lastIndexOf('.') + 1);
  return { columns: NONE, ...alias, name: { text: key, key, start, end: start } };
}

function lastPart({ name }: Call): string {
  return name.replace(/^pg_catalog\./, '');
}

function builtinColumns(
  call: Call,
  alias: Identifier | undefined,
  listed: readonly Identifier[],
): readonly GeneratedColumn[] | undefined {
  const { args, start, end } = call;
  const name = lastPart(call);
  const column = (word: Identifier, from = args, is: GeneratedColumn['is'] = 'computed'): GeneratedColumn => ({
    name: echo(word, start),
    from,
    is,
    start,
    end,
  });
  const own = impliedWord(name, start);
  if (ONE_COLUMN.test(name)) return [column(alias ?? own)];
  if (ANY_COLUMNS.test(name)) return listed.map((word) => column(word));
  if (name !== 'unnest') return fixedColumns(name)?.map((text) => column(impliedWord(text, start)));
  if (args.length !== 1) return args.map((array) => column(own, [array], 'element'));
  // Several names for one array are those of its elements' fields.
  return listed.length > 1 ? listed.map((word) => column(word)) : [column(alias ?? own, args, 'element')];
}

function generated(columns: readonly GeneratedColumn[], { hasOrdinality, alias }: Tail, span: Span): GeneratedRelation {
  if (!hasOrdinality) return { kind: 'generated', columns, alias, ...span };
  const from = [...new Set(columns.flatMap((column) => column.from))];
  const number: GeneratedColumn = { name: impliedWord('ordinality', span.start), from, is: 'computed', ...span };
  return { kind: 'generated', columns: [...columns, number], alias, ...span };
}

function tail(p: Parser): Tail {
  const hasOrdinality = p.acceptAll('WITH', 'ORDINALITY');
  const name = p.atPair('AS', '(') && p.accept('AS') ? undefined : optionalAlias(p, 'ON');
  // A list with types defines the columns, and one without only renames some.
  const mayBeShort = p.at('(') && [',', ')'].includes(p.peek(2).tag);
  const columns = p.at('(') ? typedNames(p) : NONE;
  return { hasOrdinality, alias: name || columns.length > 0 ? { name, columns, mayBeShort } : undefined };
}

/** `(a, b)` or `(a int, b text)`. */
function typedNames(p: Parser): readonly Identifier[] {
  return parenthesizedList(p, () => {
    const name = anyWord(p);
    if (!p.at(',') && !p.at(')')) dataType(p);
    if (p.accept('COLLATE')) path(p);
    return name;
  });
}

/** `ROWS FROM (f(a), g(b))` sets the functions' columns side by side. */
export function rowsFrom(p: Parser): Relation {
  const { start } = p;
  p.skip(2);
  const calls = parenthesizedList(p, () => {
    const parts = path(p);
    const call = parts && functionCall(p, parts, parts[0]?.start ?? start);
    return call && { call, listed: p.accept('AS') ? typedNames(p) : NONE };
  });
  const written = tail(p);
  const ending = calls[0] ? { ...written, alias: orOwnName(written.alias, calls[0].call) } : written;
  const span = { start, end: p.previousEnd };
  const known = calls.map(({ call, listed }) => builtinColumns(call, undefined, listed));
  if (known.every((columns) => columns !== undefined)) return generated(known.flat(), ending, span);

  const number = generated(NONE, { hasOrdinality: ending.hasOrdinality, alias: undefined }, span);
  const [first = number, ...rest] = calls.map(({ call, listed }, index): Relation => {
    const alias = { name: undefined, columns: listed };
    const columns = known[index];
    return columns ? { kind: 'generated', columns, alias, ...span } : { kind: 'function', call, alias, ...span };
  });
  const extensions = [...rest, number].flatMap((relation) => listOf(crossJoin(p, relation, start)));
  const rows = allOf({ kind: 'joined', first, extensions, ...span });
  return { ...derived(rows, start, span.end), lateral: true, alias: ending.alias };
}

/** JSON_TABLE and XMLTABLE. Every column comes from the document, and from what is passed with it. */
export function documentTable(p: Parser): Relation {
  const { start } = p;
  const from: Expression[] = [];
  const columns: GeneratedColumn[] = [];
  const column = (): undefined => {
    if (p.accept('NESTED')) {
      p.accept('PATH');
      expression(p);
      if (p.accept('AS')) anyWord(p);
      if (p.expect('COLUMNS')) parenthesizedList(p, column);
      return;
    }
    const name = anyWord(p);
    if (!p.acceptAll('FOR', 'ORDINALITY')) dataType(p);
    const own: Expression[] = [];
    while (valueOption(p, own));
    append(
      from,
      own.filter(({ kind }) => kind !== 'literal'),
    );
    if (name) columns.push({ name, from, is: 'computed', start: name.start, end: p.previousEnd });
  };
  p.advance();
  parenthesized(p, () => {
    append(from, valuesWithOptions(p));
    if (!p.expect('COLUMNS')) return;
    if (p.at('(')) parenthesizedList(p, column);
    else commaList(p, column);
    while (valueOption(p, from));
  });
  return { kind: 'generated', columns, alias: undefined, start, end: p.previousEnd };
}
