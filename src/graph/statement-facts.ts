import { concatMap, getOrAdd, uniqueBy } from '../model/collections';
import { type Column, columnId, NOTHING, type Rest, type TableColumn } from '../model/column';
import { materialise, namesakesOf, restsBehind, sourcesOf } from '../model/flow';
import type { ColumnReference, Output, OutputColumn, StatementLineage, TableReference, Write } from '../model/lineage';
import { type Place, placeIn } from '../model/location';
import { comparePaths } from '../model/path-order';
import { isPersistent, type NamePart, type TableName } from '../model/table-name';
import { compareText } from '../model/text';

// What can be derived from one statement alone. A statement never changes, so each is worked out once.

function memoised<Result>(compute: (statement: StatementLineage) => Result): (statement: StatementLineage) => Result {
  const cache = new WeakMap<StatementLineage, Result>();
  return (statement) => {
    let result = cache.get(statement);
    if (result === undefined) cache.set(statement, (result = compute(statement)));
    return result;
  };
}

const closure = memoised((statement) => {
  const found = new Set([statement]);
  for (const { through } of found) for (const other of through) found.add(other);
  return [...found];
});

/** The statement, then those behind every temporary view, variable and function that it reads, at any depth. */
export function withThoseBehind(statement: StatementLineage): readonly StatementLineage[] {
  return statement.through.length === 0 ? [statement] : closure(statement);
}

/** The keys of the objects that it names, itself or behind it, with repeats. */
export function keysNamedBy(statement: StatementLineage): readonly string[] {
  return concatMap(withThoseBehind(statement), ({ tables }) => tables.map(({ table }) => table.key));
}

export function persistentWrites({ writes }: StatementLineage): readonly Write[] {
  return writes.filter(({ table }) => isPersistent(table));
}

/** What a statement gives out: its writes to tables, or else the rows that it returns or keeps for the session. */
export function outputsOf(statement: StatementLineage): readonly (Output | Write)[] {
  const writes = persistentWrites(statement);
  return writes.length > 0 ? writes : statement.result ? [statement.result] : statement.writes;
}

export function targetOf(output: Output | Write | undefined): TableName | undefined {
  return output && 'table' in output && isPersistent(output.table) ? output.table : undefined;
}

export interface Read {
  readonly statement: StatementLineage;
  readonly reference: TableReference;
}

/** The persistent tables that a statement reads, or that one of its writes does, each at its first mention. */
export function readsOf(statement: StatementLineage, write?: Write): Read[] {
  const reads: Read[] = [];
  for (const part of withThoseBehind(statement)) {
    for (const reference of part === statement && write ? write.reads : part.tables) {
      if (reference.role === 'read' && isPersistent(reference.table)) reads.push({ statement: part, reference });
    }
  }
  return uniqueBy(reads, ({ reference }) => reference.table.key);
}

export interface Feed {
  readonly output: Output | Write;
  readonly column: OutputColumn;
}

export interface Mention {
  readonly statement: StatementLineage;
  readonly reference: ColumnReference;
}

export interface ColumnUsage {
  readonly column: TableColumn;
  readonly feeds: Feed[];
  readonly mentions: Mention[];
}

/** How a statement uses each table column, by column id. A `*` over an open table uses more than this lists. */
export const usageOf = memoised((statement): ReadonlyMap<string, ColumnUsage> => {
  const usages = new Map<string, ColumnUsage>();
  const usage = (column: TableColumn): ColumnUsage =>
    getOrAdd(usages, columnId(column.table.key, column.key), () => ({ column, feeds: [], mentions: [] }));
  for (const part of withThoseBehind(statement)) {
    for (const reference of part.references) {
      for (const namesake of namesakesOf(reference.column))
        usage(namesake).mentions.push({ statement: part, reference });
    }
  }
  for (const output of outputsOf(statement)) {
    for (const column of output.columns) {
      for (const { feeds } of new Set(sourcesOf(column.value).map(usage))) feeds.push({ output, column });
    }
  }
  return usages;
});

/** The open tables whose further columns a rest passes on. */
export function tablesBehind(rest: Rest): TableName[] {
  return restsBehind(rest).flatMap((next) => (next.kind === 'table' ? next.table : NOTHING));
}

/** The rests of an output that may carry a column which the output does not list. */
export function restsCarrying({ columns, rests }: Output, key: string): readonly Rest[] {
  if (rests.length === 0 || columns.some((column) => column.key === key)) return NOTHING;
  return uniqueBy(
    rests.filter(({ except }) => !except.has(key)),
    (rest) =>
      tablesBehind(rest)
        .map((table) => table.key)
        .join() || rest,
  );
}

/** The value of a column that reaches an output through `*`. None if several joined tables might have it. */
export function carriedValue(output: Output, name: NamePart): Column | undefined {
  const [rest, other] = restsCarrying(output, name.key);
  return rest && !other ? materialise(rest, name) : undefined;
}

/** One piece of text may count as several statements, which then go by what they write. */
export function compareStatements(a: StatementLineage, b: StatementLineage): number {
  return (
    comparePaths(a.source.path, b.source.path) ||
    a.start - b.start ||
    a.end - b.end ||
    compareText(a.writes[0]?.table.key ?? '', b.writes[0]?.table.key ?? '')
  );
}

/** Where a column goes into code that we follow only at table level, and so may be used in any way. */
export function unfollowedUse(
  statement: StatementLineage,
  column: Pick<TableColumn, 'table' | 'key'>,
): Place | undefined {
  const isIt = ({ table, key }: TableColumn): boolean => key === column.key && table.key === column.table.key;
  for (const { source, unfollowed } of withThoseBehind(statement)) {
    const use = unfollowed.find(
      ({ columns, rests }) =>
        columns.some((input) => sourcesOf(input).some(isIt)) ||
        rests.some((rest) => tablesBehind(rest).some(({ key }) => key === column.table.key)),
    );
    if (use) return placeIn(source, use);
  }
  return undefined;
}
