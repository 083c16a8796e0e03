// A database's SQL is analysed under the database's names, and what it shows is stored under the code's.
import { setImmediate } from 'node:timers/promises';
import { type Dataset, endKey, type TableEnd } from '../../../model/evidence';
import { CONFIG_FILE } from '../../../model/config';
import type { SqlLineage } from '../../../model/sync';
import { listOf } from '../../../model/text';
import type { Collection } from '../collection';
import { ColumnLists } from '../column-lists';
import type { Sync } from '../connector';
import { type DatabaseTable, type Dictionary, quoted, wordsIn } from './dictionary';

const EXAMPLES = 3;

/** How names work in one database. */
export interface NameRules {
  readonly dialect: string;
  /** The database's own name, where code may put it before a schema. */
  readonly catalog?: string;
  /** The name that is stored for this one when it has no quotes. */
  fold(name: string): string;
  /** The schema that the code means by this name alone. */
  homeOf(name: string): string | undefined;
  synonymsOf?(table: TableEnd): readonly TableEnd[];
  /** The statements that make the synonyms which these words may name, and what those stand for. */
  declareSynonyms?(words: ReadonlySet<string>, schema: string): { sql: string[]; targets: DatabaseTable[] };
}

export class Database {
  private readonly inCode: ReadonlySet<string>;
  private readonly chosen: ReadonlySet<string | undefined>;

  constructor(
    readonly sync: Sync,
    readonly collection: Collection,
    readonly dictionary: Dictionary,
    readonly rules: NameRules,
  ) {
    this.inCode = new Set(sync.workspace.tables.map(endKey));
    this.chosen = new Set(sync.options.catalogs.map((name) => name.toLowerCase()));
  }

  /** Every name by which code could mean it, the surest first. */
  spellingsOf(table: TableEnd): TableEnd[] {
    const catalogs = [this.rules.catalog, this.sync.workspace.defaultCatalog].flatMap((name) => name ?? []);
    return this.namesOf(table)
      .flatMap(({ parts }) => {
        const [schema, name = ''] = parts;
        if (parts.length !== 2) return [parts];
        const isAtHome = this.rules.homeOf(name)?.toLowerCase() === schema?.toLowerCase();
        return [...catalogs.map((catalog) => [catalog, ...parts]), parts, ...(isAtHome ? [[name]] : [])];
      })
      .map((parts) => ({ kind: 'table', parts }));
  }

  /** As the code names it, or else as the code would qualify `schema.table`. */
  spelled<End extends Dataset>(dataset: End): End | TableEnd {
    if (dataset.kind !== 'table') return dataset;
    const { workspace } = this.sync;
    const catalog = dataset.parts.length === 2 ? workspace.defaultCatalog : undefined;
    const table = this.spellingsOf(dataset).find((spelling) => this.inCode.has(endKey(spelling))) ?? {
      kind: 'table',
      parts: catalog === undefined ? dataset.parts : [catalog, ...dataset.parts],
    };
    if ([this.rules.catalog, dataset.parts[0]].some((name) => this.chosen.has(name?.toLowerCase())))
      workspace.keep(table);
    return table;
  }

  wants(table: TableEnd): boolean {
    return this.sync.workspace.wants(this.spelled(table));
  }

  /** The words, one of which is in any text that names it. */
  wordsFor(table: TableEnd): string[] {
    return this.namesOf(table).map(({ parts }) => parts.at(-1)?.toLowerCase() ?? '');
  }

  /** Tells without parsing which texts cannot name a wanted table. */
  textFilter(): (text: string) => boolean {
    if (this.chosen.size > 0) return () => true;
    const wanted = [...this.sync.workspace.tables, ...this.dictionary.tables().filter((table) => this.wants(table))];
    const words = new Set(wanted.flatMap((table) => this.wordsFor(table)));
    return (text) => [...wordsIn(text)].some((word) => words.has(word));
  }

  /** Under the database's names. `made` is what the text itself defines. */
  lineageOf(sql: string, schema: string, made?: DatabaseTable): SqlLineage {
    const words = wordsIn(sql).add(schema.toLowerCase());
    const synonyms = this.rules.declareSynonyms?.(words, schema) ?? { sql: [], targets: [] };
    const named = [...words]
      .flatMap((word) => this.dictionary.named(word))
      .filter(({ parts }) => words.has(parts[0].toLowerCase()));
    const tables = [...named, ...synonyms.targets].flatMap((table) => {
      const columns = this.dictionary.columnsOf(table).map(({ name }) => `${quoted(name)} INTEGER`);
      if (columns.length === 0 || (made && endKey(made) === endKey(table))) return [];
      return `CREATE TABLE ${quoted(...table.parts)} (${columns.join(', ')})`;
    });
    const declarations = [...new Set([...tables, ...synonyms.sql])].map((statement) => `${statement};\n`).join('');
    return this.sync.workspace.analyse({ sql, schema, declarations, dialect: this.rules.dialect });
  }

  /** Analysis is synchronous, so a long run of it must stop now and then to notice a cancellation. */
  async pause(): Promise<void> {
    await setImmediate();
    this.sync.signal.throwIfAborted();
  }

  underCodeNames({ edges, created, gaps }: SqlLineage): SqlLineage {
    return {
      edges: edges.map((edge) => ({ ...edge, from: this.spelled(edge.from), to: edge.to && this.spelled(edge.to) })),
      created: created.map((table) => this.spelled(table)),
      gaps,
    };
  }

  /** Notes the columns of the wanted tables, and says which of the code's names could not be met. */
  finish(): void {
    const lists = new ColumnLists(this.collection, (name) => this.rules.fold(name));
    for (const table of this.dictionary.tables().filter((one) => this.wants(one))) {
      if (this.dictionary.isUnlistable(table)) this.collection.withdrawColumns(this.spelled(table));
      lists.note(table, this.dictionary.columnsOf(table), this.spelled(table));
    }
    lists.finish();

    const homeless = this.sync.workspace.tables.flatMap(({ parts: [name = '', more] }) => {
      const tables = more === undefined ? this.dictionary.named(name) : [];
      return tables.some((table) => this.wants(table)) ? [] : tables.map(({ parts }) => parts.join('.'));
    });
    if (homeless.length > 0)
      this.collection.warn(
        `The database has ${listOf(homeless, EXAMPLES)}, where the code gives no schema. If the code means one of them, set "defaultSchema" in ${CONFIG_FILE} and sync again.`,
      );
  }

  private namesOf(table: TableEnd): TableEnd[] {
    return [table, ...(this.rules.synonymsOf?.(table) ?? [])];
  }
}
