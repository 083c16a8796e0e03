// A warehouse's SQL text as observations and table facts: the statements that ran, and the definitions of views.
import { getOrAdd } from '../../model/collections';
import { type Dataset, endKey, type Entity, type RecordedColumn, type TableEnd } from '../../model/evidence';
import type { SqlLineage, SyncWorkspace, WarehouseSql } from '../../model/sync';
import { count } from '../../model/text';
import type { Collection } from './collection';
import { ColumnLists } from './column-lists';
import { digest } from './digest';
import type { Sightings } from './sightings';
import { ViewVersions } from './view-versions';

export interface Language {
  readonly dialect: string;
  /** What goes around a name. */
  readonly quote: '"' | '`';
  /** The name that is stored for one with no quotes, where quotes make case matter. */
  readonly fold?: (name: string) => string;
  /** Who can read a view's definition, as a sentence. */
  readonly hiddenViewCure: string;
}

export type Text = Pick<WarehouseSql, 'sql' | 'catalog' | 'schema'>;

export interface Run {
  readonly seen: Sightings;
  readonly entity?: Entity;
  readonly via?: string;
  readonly basis?: 'history' | 'recorded';
}

export interface View {
  readonly table: TableEnd;
  /** The query, or the whole `CREATE`. Undefined where it is hidden. */
  readonly text: string | undefined;
  readonly via?: string;
}

/** What ran a statement, where nothing but a user is recorded. */
export const CLIENT: Entity = { kind: 'entity', type: 'client', id: '' };

/** Give it where a statement's schema is not known. With none, the analysis would take a bare name to be in `default`. */
export const UNKNOWN_SCHEMA = '(unknown)';

/** A history repeats its statements, so the lineage of this many is remembered. */
const REMEMBERED_STATEMENTS = 2000;

/** Give it columns before views and statements, whose `*` they expand. Call `finish` last. */
export class Statements {
  private readonly columns = new Map<string, { table: TableEnd; list: [number, RecordedColumn][] }>();
  private readonly analysed = new Map<string, SqlLineage>();
  private readonly unread = { views: 0, hiddenViews: 0 };
  private readonly lists: ColumnLists;
  private readonly versions: ViewVersions;

  constructor(
    private readonly collection: Collection,
    private readonly workspace: SyncWorkspace,
    private readonly language: Language,
  ) {
    this.lists = new ColumnLists(collection, language.fold);
    this.versions = new ViewVersions(collection);
  }

  /** All of a table's columns must come before the next view or statement. The caller chooses the tables. */
  addColumn(table: TableEnd, position: number, column: RecordedColumn): void {
    getOrAdd(this.columns, endKey(table), () => ({ table, list: [] })).list.push([position, column]);
  }

  /** Forgets the columns given since they were last noted, when some may be missing. */
  discardColumns(): void {
    this.columns.clear();
  }

  /** Takes the lists given so far as whole. */
  noteColumns(): void {
    for (const { table, list } of this.columns.values()) {
      const byName = new Map(list.sort(([a], [b]) => a - b).map(([, column]) => [column.name, column]));
      this.lists.note(table, [...byName.values()]);
    }
    this.columns.clear();
  }

  /** It observes nothing. */
  lineageOf({ sql, catalog, schema }: Text): SqlLineage {
    this.noteColumns();
    if (this.analysed.size >= REMEMBERED_STATEMENTS) this.analysed.clear();
    return getOrAdd(this.analysed, digest(JSON.stringify([catalog, schema, sql])), () =>
      this.workspace.analyse({ sql, catalog, schema, dialect: this.language.dialect }),
    );
  }

  /** A statement that succeeded. `seen` must be of runs that no other call has given. */
  observeRun(
    { edges, created }: Pick<SqlLineage, 'edges' | 'created'>,
    { seen, entity = CLIENT, via, basis = 'history' }: Run,
  ): void {
    // A statement may show one edge twice, and has still run only once.
    const distinct = new Map(edges.map((edge) => [JSON.stringify(edge).toLowerCase(), edge]));
    for (const { to, ...edge } of distinct.values()) {
      const by = to && entity.type !== 'client' ? [entity] : undefined;
      this.collection.observe({ ...edge, to: to ?? entity, basis, via, seen, by });
    }
    for (const table of created) this.collection.noteTable({ table, recreatedAt: seen.lastSeen });
  }

  /** It is left out if it is hidden, or if neither it nor any of its sources is wanted. */
  addView({ table, text, via }: View): void {
    if (!text?.trim()) {
      if (this.workspace.wants(table)) this.unread.hiddenViews++;
      return;
    }
    const { edges, gaps } = this.lineageOfView(table, text);
    const ends: Dataset[] = [table, ...edges.map(({ from }) => from)];
    if (!ends.some((end) => this.workspace.wants(end))) return;
    const version = gaps.length === 0 ? digest(text) : this.versions.ofPartial(table);
    if (gaps.length === 0) this.collection.noteTable({ table, version });
    else this.unread.views++;
    for (const edge of edges) this.collection.observe({ ...edge, to: table, basis: 'definition', via, version });
  }

  finish(): void {
    this.noteColumns();
    this.lists.finish();
    const { views, hiddenViews } = this.unread;
    if (views > 0) this.collection.warn(`${count(views, 'view definition')} could not be analysed in full.`);
    if (hiddenViews > 0)
      this.collection.warn(
        `The definition of ${count(hiddenViews, 'view')} is hidden. ${this.language.hiddenViewCure}`,
      );
  }

  private lineageOfView(table: TableEnd, text: string): SqlLineage {
    const analyse = (sql: string): SqlLineage =>
      this.lineageOf({ sql, catalog: table.parts.at(-3), schema: table.parts.at(-2) });
    if (startsWith(text, /^CREATE\b/i)) return analyse(text);
    const { quote } = this.language;
    const quoted = (name: string): string => quote + name.replaceAll(quote, quote + quote) + quote;
    const create = `CREATE VIEW ${table.parts.map(quoted).join('.')}`;
    const plain = analyse(`${create} AS\n${text}`);
    // The stored query lacks the view's own column list, which may rename its outputs.
    const names = this.collection.tables.get(endKey(table))?.columns?.map(({ name }) => name);
    const known = new Set(names?.map((name) => name.toLowerCase()));
    const isRenamed = names && plain.edges.some(({ toColumn }) => toColumn && !known.has(toColumn.toLowerCase()));
    return isRenamed ? analyse(`${create} (${names.map(quoted).join(', ')}) AS\n${text}`) : plain;
  }
}

/** Whether it is known in which catalog and schema a parsed name is. */
export function isQualified(dataset: Dataset): boolean {
  return dataset.kind !== 'table' || (dataset.parts.length === 3 && dataset.parts[1] !== UNKNOWN_SCHEMA);
}

/** Whether the first words of a statement, comments aside, fit. */
export function startsWith(sql: string, words: RegExp): boolean {
  return words.test(sql.replace(/(?:--|\/\/)[^\n]*|\/\*[^]*?(?:\*\/|$)/g, ' ').trimStart());
}
