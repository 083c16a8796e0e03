import type { Graph } from '../graph/graph';
import type { Table } from '../graph/table';
import type { TableColumn } from '../model/column';
import { nearMatches } from '../model/similarity';
import { endsWithParts, type NamePart } from '../model/table-name';
import { listOf } from '../model/text';
import { UserError } from '../model/user-error';
import { type Dialect, DIALECT_NAMES, dialectNamed } from '../syntax/dialects';
import { parseName } from '../syntax/parse';
import type { Workspace } from '../workspace/workspace';

export class AmbiguousName extends UserError {}

export interface Named {
  readonly table: Table;
  readonly column: TableColumn | undefined;
}

/** The table or column that a user means by a name, or by a unique ending of one. */
export function findName({ graph, dialect }: Workspace, text: string): Named {
  const parts: readonly NamePart[] =
    parseInAny(text, dialect) ?? text.split('.').map((part) => ({ text: part, key: dialect.fold(part, false) }));
  const keys = parts.map(({ key }) => key);
  const last = parts.at(-1) as NamePart;

  const ownerKeys = keys.slice(0, -1);
  const exactOwners = tablesEndingWith(graph, ownerKeys);
  const owners = (): Table[] => (exactOwners.length > 0 ? exactOwners : tablesInAnyCase(graph, ownerKeys));
  const whole = (tables: readonly Table[]): Named[] => tables.map((table) => ({ table, column: undefined }));
  const within = (tables: readonly Table[], find: (table: Table) => readonly (TableColumn | undefined)[]): Named[] =>
    tables.flatMap((table) => find(table).flatMap((column) => (column ? { table, column } : [])));
  const readings: (() => Named[])[] = [
    () => whole(tablesEndingWith(graph, keys)),
    () => within(exactOwners, (table) => [graph.columnsOf(table).get(last.key)]),
    // A quoted name may keep its case, and a shell takes the quotes away.
    () => whole(tablesInAnyCase(graph, keys)),
    () =>
      within(owners(), (table) =>
        [...graph.columnsOf(table).values()].filter(({ key }) => key.toLowerCase() === last.key.toLowerCase()),
      ),
    // A table whose columns are not all known may have one that no code names.
    () => within(parts.length > 1 ? owners() : [], (table) => [table.column(last)]),
  ];
  for (const reading of readings) {
    const [match, ...others] = reading();
    if (!match) continue;
    if (others.length === 0) return match;
    throw new AmbiguousName(`${text} is ambiguous. Write ${listOf([match, ...others].map(fullName), 6, 'or')}.`);
  }
  throw new UserError(unknownName(graph, text, keys, parts.length > 1 ? owners() : []));
}

/** A workspace may mix dialects, so a name may be quoted as in any of them. */
function parseInAny(text: string, preferred: Dialect): NamePart[] | undefined {
  let parts = parseName(text, preferred);
  for (const name of DIALECT_NAMES) parts ??= parseName(text, dialectNamed(name));
  return parts;
}

/** A whole name wins over the longer names that end with it, and the workspace's own over another datastore's. */
function tablesEndingWith(graph: Graph, keys: readonly string[]): Table[] {
  const whole = keys.join('.');
  // A name that was quoted as one word is shown with its dots, and may be asked for so.
  const matches = graph.tables(whole).filter(({ name }) => endsWithParts(name.parts, keys) || name.key === whole);
  const exact = matches.filter(({ name }) => name.key === whole);
  const own = matches.filter(({ name }) => name.system === undefined);
  return [exact, own].find((some) => some.length > 0) ?? matches;
}

function tablesInAnyCase(graph: Graph, keys: readonly string[]): Table[] {
  const lower = (parts: readonly string[]): string[] => parts.map((part) => part.toLowerCase());
  const ending = lower(keys);
  return graph.tables().filter(({ name }) => endsWithParts(lower(name.parts), ending));
}

export function fullName({ table, column }: Named): string {
  return column ? `${table.name.text}.${column.name}` : table.name.text;
}

function unknownName(graph: Graph, text: string, keys: readonly string[], owners: readonly Table[]): string {
  const [owner] = owners;
  const columns = owners.flatMap((table) => [...graph.columnsOf(table).values()].map((column) => ({ table, column })));
  const tables = graph.tables().map((table) => ({ table, column: undefined }));
  const lastPart = ({ table }: Named): string => table.name.parts.at(-1) ?? '';
  const near: Named[] = owner
    ? nearMatches(keys.at(-1) ?? '', columns, ({ column }) => column.key)
    : keys
        .slice(-2)
        .reverse()
        .flatMap((key) =>
          nearMatches(key, tables, lastPart).concat(
            tables.filter((named) => key.length > 2 && lastPart(named).includes(key)),
          ),
        );

  const cause =
    owner && owners.length === 1
      ? `${owner.name.text} has no column ${keys.at(-1) ?? ''}.`
      : `No table or column is called ${text}.`;
  const names = [...new Set(near.map(fullName))];
  if (names.length > 0) return `${cause} Did you mean ${listOf(names.slice(0, 5), 5, 'or')}?`;
  return `${cause} Run "lineage-lens graph" to list the names.`;
}

/** The name that `findName` takes back to the same table or column. */
export function spellName({ dialect }: Workspace, { table, column }: Named): string {
  const { text, key, system } = table.name;
  const parts = system === undefined ? table.name.parts : key.split('.');
  const words = text.split('.');
  const all = [...(words.length === parts.length ? words : parts), ...(column ? [column.name] : [])];
  const keys = [...parts, ...(column ? [column.key] : [])];
  // Only a dialect in which case matters can spell a key that has capitals.
  const keepsCase = all.some(
    (word, index) => keys[index] !== word.toLowerCase() && keys[index]?.toLowerCase() === word.toLowerCase(),
  );
  const spelling = keepsCase ? dialectNamed('snowflake') : dialect;
  return all
    .map((word, index) => (word.includes('${') ? word : spelling.quote(word, keepsCase ? keys[index] : undefined)))
    .join('.');
}
