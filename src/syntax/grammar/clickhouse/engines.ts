// What a table's engine says about where its rows come from.
import type { Call, Expression, ObjectName, Relation } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { makeCall } from '../calls';
import { anyWord, nameOf } from '../names';
import { tableRead, unknownRows } from '../relations';
import { tableNamedBy } from './names';
import { isOutside, placeOf } from './outside';
import { tableCall } from './relations';

/** Where the database and the table stand among the arguments of the engines that read another table. */
const TABLE_ARGUMENTS = new Map([
  ['distributed', 1],
  ['buffer', 0],
  ['alias', 0],
  ['dictionary', 0],
]);

const NOT_FOLLOWED = new Set(['merge', 'executable', 'executablepool']);

/** From after ENGINE. */
export function engine(p: Parser): Call | undefined {
  p.accept('=');
  const name = anyWord(p);
  if (name === undefined) return undefined;
  return p.at('(') && p.peek(1).tag !== 'SELECT' ? tableCall(p, nameOf(name)) : makeCall(p, name.key, NONE, name.start);
}

/** The arguments that are the table's own columns, such as the version of a ReplacingMergeTree. */
export function columnsOfEngine({ name, args }: Call): readonly Expression[] {
  return name.endsWith('mergetree') ? args : name === 'join' ? args.slice(2) : NONE;
}

/** Nothing for an engine that keeps its own rows. */
export function rowsOfEngine(p: Parser, call: Call, settings: ReadonlyMap<string, Expression>): Relation | undefined {
  const { name, args, start, end } = call;
  const table = tableOfEngine(p, call);
  if (table) return tableRead(p, table);
  // With only a format, the File engine keeps the rows itself.
  if (name === 'file' ? args.length < 2 : !isOutside(name) && !NOT_FOLLOWED.has(name)) return undefined;
  const path = isOutside(name) ? placeOf(name, name === 'file' ? args.slice(1) : args, settings) : undefined;
  if (path !== undefined) return { kind: 'file', path, alias: undefined, start, end };
  return unknownRows(name, { start, end: start + name.length });
}

function tableOfEngine(p: Parser, { name, args }: Call): ObjectName | undefined {
  const at = TABLE_ARGUMENTS.get(name);
  const [first, second] = at === undefined ? NONE : args.slice(at);
  // A Buffer with no destination has an empty name there.
  if (first === undefined || (second?.kind === 'literal' && second.value === '')) return undefined;
  return second ? tableNamedBy(p, second, first) : tableNamedBy(p, first);
}
