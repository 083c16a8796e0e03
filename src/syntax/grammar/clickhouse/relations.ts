// Tables and table functions.
import type { Span } from '../../../model/span';
import type { Call, Expression, Identifier, ObjectName, Query, Relation, Row } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { makeCall } from '../calls';
import { withoutSecrets } from '../common/addresses';
import { stringOf } from '../common/nodes';
import { expression, expressionAfter } from '../expressions';
import { parenthesized } from '../lists';
import { takeString } from '../literals';
import { atName, impliedWord, nameOf, takeWord } from '../names';
import { emptySelect, selectStar } from '../queries';
import { derived, tableRead, unknownRows } from '../relations';
import { itemOf } from '../select';
import { callArguments } from './calls';
import { isCurrentDatabase, objectName, tableNamedBy } from './names';
import { holdsFiles, isOutside, namedArgument, placeOf } from './outside';
import { query } from './queries';
import { explainOptions } from './settings';
import { structureOf } from './structures';

/** Their rows are made up, or come with the statement. */
const MADE_UP = new Set(['input', 'null', 'generaterandom', 'format']);

export function relation(p: Parser): Relation | undefined {
  const { start, end } = p;
  if (p.at(Tag.string)) return { kind: 'file', path: withoutSecrets(takeString(p)), alias: undefined, start, end };
  if (p.atPair('(', 'EXPLAIN')) return plan(p);
  if (!atName(p)) return undefined;
  const name = objectName(p);
  if (name === undefined) return derived(emptySelect({ start, end }), start, end);
  if (!p.at('(')) return tableRead(p, name);
  const call = tableCall(p, name);
  const isView =
    name.parts.length > 1 || (call.args.length > 0 && call.args.every((arg) => namedArgument(arg).length > 0));
  return isView ? tableRead(p, name) : rowsOfCall(p, call);
}

/** The lines of a plan. The query that is explained never runs. */
function plan(p: Parser): Relation {
  const { start } = p;
  const { tables } = p.notes;
  const count = tables.length;
  parenthesized(p, () => {
    explainOptions(p);
    return query(p);
  });
  tables.length = count;
  return madeUp(undefined, { start, end: p.previousEnd });
}

/** Rows whose values are neither a column's nor constants. */
function madeUp(names: readonly Identifier[] | undefined, { start, end }: Span): Relation {
  const from: Expression[] = [{ kind: 'parameter', name: '', start, end: start }];
  const columns = (names ?? NONE).map((name) => ({ name, from, is: 'computed' as const, start, end }));
  return { kind: 'generated', columns, others: names ? undefined : from, alias: undefined, start, end };
}

/** From the opening parenthesis on. */
export function tableCall(p: Parser, { parts, start }: ObjectName): Call {
  const args = parenthesized(p, () => callArguments(p, '')) ?? NONE;
  return makeCall(p, parts.map(({ key }) => key).join('.'), args, start);
}

export function tableFunction(p: Parser): Call | undefined {
  if (isWord(p, 0)) return tableCall(p, nameOf(takeWord(p)));
  p.fail('a table function');
  return undefined;
}

export function rowsOfCall(p: Parser, call: Call): Relation {
  const { name, args, start, end } = call;
  const [first, second] = args;
  const table = tableOfCall(p, call);
  if (table) return tableRead(p, table);
  const inner = name === 'loop' ? first : isRemote(name) ? second : undefined;
  if (inner?.kind === 'call') return rowsOfCall(p, inner);
  if (name === 'view' && first?.kind === 'subquery') return derived(first.query, start, end);
  if (name === 'values') return derived(values(call), start, end);

  const structure = holdsFiles(name) || MADE_UP.has(name) ? args.map(structureOf).find(Boolean) : undefined;
  if (MADE_UP.has(name)) return madeUp(structure, call);
  const path = isOutside(name) ? placeOf(name, args) : undefined;
  if (path !== undefined) {
    const file: Relation = { kind: 'file', path, alias: undefined, start, end };
    return structure ? derived(selectOf(structure, file), start, end) : file;
  }
  if (p.dialect.builtins.tableFunctions?.has(name)) return { kind: 'function', call, alias: undefined, start, end };
  return unknownRows(name, { start, end: start + name.length });
}

function isRemote(name: string): boolean {
  return /^(?:remote(?:secure)?|cluster(?:allreplicas)?)$/.test(name);
}

/** The table that a function such as `remote` stands for. */
export function tableOfCall(p: Parser, { name, args }: Call): ObjectName | undefined {
  const [first, second] = isRemote(name) ? args.slice(1) : name === 'loop' || name === 'dictionary' ? args : NONE;
  if (first === undefined || args.some((arg) => namedArgument(arg).length > 0)) return undefined;
  if (first.kind === 'call' && !isCurrentDatabase(first)) return undefined;
  // After a whole name come a user and a password.
  const isWhole = first.kind === 'name' ? first.parts.length > 1 : stringOf(first)?.includes('.');
  return isWhole || !second ? tableNamedBy(p, first) : tableNamedBy(p, second, first);
}

/** `values('a Int8, b String', (1, 'x'), …)`, where the structure is optional. */
function values(call: Call): Query {
  const { args, start, end } = call;
  const columns = args[0] && structureOf(args[0]);
  const rows = args
    .slice(columns ? 1 : 0)
    .map((row): Row => ({ items: row.kind === 'tuple' ? row.items : [row], start: row.start, end: row.end }));
  const all: Query = rows.length > 0 ? { kind: 'values', rows, start, end } : emptySelect(call);
  if (!columns) return all;
  return selectStar({ ...derived(all, start, end), alias: { name: undefined, columns } }, { start, end: start }, call);
}

/** The columns of these names, from a relation that the text does not select them from. */
export function selectOf(names: readonly Identifier[], from: Relation, whole: Span = from): Query {
  const items = names.map((name) => itemOf(nameOf(impliedWord(name.text, name.start))));
  return { ...emptySelect(whole), items, from };
}

/** FINAL and SAMPLE choose rows, and have no bearing on columns. */
export function relationOptions(p: Parser, source: Relation): Relation {
  p.accept('FINAL');
  if (p.accept('SAMPLE')) {
    expression(p);
    expressionAfter(p, 'OFFSET');
  }
  return source;
}
