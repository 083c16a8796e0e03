// Reads the tables, views, synonyms and dependencies that the rest of a sync looks names up in.
import { getOrAdd } from '../../model/collections';
import { listOf } from '../../model/text';
import type { Collection } from '../core/collection';
import { type DatabaseTable, Dictionary, tableIn } from '../core/database/dictionary';
import { BadRow } from '../core/exported-row';
import { COLUMNS, DEPENDENCIES, isOfUsers, MVIEWS, type RowSource, SYNONYMS, VIEWS } from './relations';
import { linkedTable, Synonyms } from './synonyms';

/** A view or a unit of stored code. A package and its body are one. */
export interface Unit {
  readonly owner: string;
  readonly name: string;
  /** In lower case. */
  readonly type: string;
}

export interface Dependent {
  readonly unit: Unit;
  readonly tables: DatabaseTable[];
}

export interface OracleDictionary {
  readonly dictionary: Dictionary;
  readonly synonyms: Synonyms;
  /** By `unitKey`. */
  readonly dependents: ReadonlyMap<string, Dependent>;
}

const TABLE_TYPES = ['TABLE', 'VIEW', 'MATERIALIZED VIEW', 'SYNONYM'];
const EXAMPLES = 5;

export function unitOf(owner: string, name: string, type: string): Unit {
  return { owner, name, type: type.toLowerCase().replace(/^materialized | body$/, '') };
}

export function unitKey({ owner, name, type }: Unit): string {
  return `${owner}.${name} ${type}`;
}

export function asList(words: readonly string[]): string {
  return `(${words.map((word) => `'${word}'`).join(', ')})`;
}

export async function readDictionary(source: RowSource, collection: Collection): Promise<OracleDictionary> {
  const dictionary = new Dictionary();
  const synonyms = new Synonyms(dictionary);
  await readColumns(source, collection, dictionary);
  // Public synonyms are all read, or ALL_TABLES in a view of HR would be taken for HR.ALL_TABLES.
  const where = `${isOfUsers()} AND synonym_name NOT LIKE '%/%'`;
  await source.read({ relation: SYNONYMS, where }, ({ owner = '', synonym_name = '', ...target }) =>
    synonyms.add(tableIn(owner, synonym_name), target.table_owner ?? owner, target.table_name ?? '', target.db_link),
  );
  await readViews(source, collection, dictionary);
  return { dictionary, synonyms, dependents: await readDependencies(source, dictionary, synonyms) };
}

async function readColumns(source: RowSource, collection: Collection, dictionary: Dictionary): Promise<void> {
  const where = `${isOfUsers()} AND table_name NOT LIKE 'BIN$%'`;
  const reading = await source.read({ relation: COLUMNS, where }, (row) => {
    const { owner = '', table_name = '', column_name: name = '', column_id, data_type: type } = row;
    // An invisible column has no id. It can be named but is no part of `*`, which no list can say.
    if (column_id === undefined) dictionary.markUnlistable(tableIn(owner, table_name));
    const position = Number(column_id ?? 0);
    if (Number.isNaN(position)) throw new BadRow('its column_id is not a number');
    dictionary.addColumn(tableIn(owner, table_name), position, { name, type });
  });
  if (reading?.isWhole !== false) return;
  dictionary.discardColumns();
  collection.miss('No column list was kept, since any of them may lack a column.');
}

async function readViews(source: RowSource, collection: Collection, dictionary: Dictionary): Promise<void> {
  const cut: string[] = [];
  for (const [relation, name, query, length] of [
    [VIEWS, 'view_name', 'text', 'text_length'],
    [MVIEWS, 'mview_name', 'query', 'query_len'],
  ] as const) {
    await source.read({ relation, where: isOfUsers() }, (row) => {
      const table = tableIn(row.owner ?? '', row[name] ?? '');
      const text = row[query]?.replaceAll('\0', '');
      // Tools cut a LONG short, and what is left may well parse. An export may also have lost carriage returns.
      const isCut =
        !source.isLive && Buffer.byteLength(text?.replaceAll('\n', '\r\n') ?? '') + 1 < Number(row[length] ?? 0);
      if (isCut) cut.push(table.parts.join('.'));
      dictionary.addView({ table, text: isCut ? undefined : text, schema: table.parts[0] });
    });
  }
  if (cut.length > 0)
    collection.miss(`The text of ${listOf(cut, EXAMPLES)} is cut short. Export it again after SET LONG 2000000.`);
}

async function readDependencies(
  source: RowSource,
  dictionary: Dictionary,
  synonyms: Synonyms,
): Promise<Map<string, Dependent>> {
  const dependents = new Map<string, Dependent>();
  const where = `${isOfUsers()} AND referenced_type IN ${asList(TABLE_TYPES)} AND type <> 'SYNONYM'`;
  await source.read({ relation: DEPENDENCIES, where }, ({ owner = '', name = '', type = '', ...on }) => {
    if (!TABLE_TYPES.includes(on.referenced_type ?? '') || on.referenced_name === 'DUAL') return;
    const named = linkedTable(on.referenced_owner ?? owner, on.referenced_name ?? '', on.referenced_link_name);
    const table = synonyms.resolved(named);
    const isSynonym = on.referenced_type === 'SYNONYM';
    if (!isSynonym) dictionary.addTable(named);
    // A synonym may as well stand for a package or a sequence.
    if (!table || (isSynonym && !synonyms.isIn(...table.parts))) return;
    const unit = unitOf(owner, name, type);
    getOrAdd(dependents, unitKey(unit), () => ({ unit, tables: [] })).tables.push(table);
  });
  return dependents;
}
