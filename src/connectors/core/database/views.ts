// The views that lead to or from the workspace's tables, through any number of other views.
import { getOrAdd } from '../../../model/collections';
import { type Dataset, endKey, type TableEnd } from '../../../model/evidence';
import type { SqlLineage } from '../../../model/sync';
import { listOf } from '../../../model/text';
import { digest } from '../digest';
import { ViewVersions } from '../view-versions';
import type { Database } from './database';
import { type DatabaseTable, type DatabaseView, quoted, wordsIn } from './dictionary';

/** What the database itself says that a view depends on. It stands in for a text that cannot be read in full. */
export type DependenciesOf = (view: DatabaseTable) => readonly { readonly from: TableEnd; readonly via: string }[];

const EXAMPLES = 5;

export class Views {
  private readonly lineages = new Map<DatabaseView, SqlLineage>();
  private readonly mentioning = new Map<string, DatabaseView[]>();
  private readonly versions: ViewVersions;

  constructor(
    private readonly database: Database,
    private readonly dependenciesOf: DependenciesOf = () => [],
  ) {
    this.versions = new ViewVersions(database.collection);
    for (const view of database.dictionary.views.values()) {
      const depended = dependenciesOf(view.table).map(({ from }) => from.parts.at(-1)?.toLowerCase() ?? '');
      for (const word of new Set([...wordsIn(view.text ?? ''), ...depended]))
        getOrAdd(this.mentioning, word, () => []).push(view);
    }
  }

  async observe(): Promise<void> {
    const { sync, collection } = this.database;
    const views = await this.upstreamOf(await this.downstream());
    for (const { table } of views) sync.workspace.keep(this.database.spelled(table));
    const partial = views.filter((view) => !this.observeOne(view)).map(({ table }) => table.parts.join('.'));
    if (partial.length > 0)
      collection.warn(`The definition of ${listOf(partial, EXAMPLES)} is hidden or could not be analysed in full.`);
  }

  /** The wanted views, and those that read a wanted table. */
  private async downstream(): Promise<Set<DatabaseView>> {
    const { database } = this;
    const isWanted = (table: TableEnd): boolean => database.wants(table);
    const mayNameWanted = database.textFilter();
    const found = new Set<DatabaseView>();
    for (const view of database.dictionary.views.values()) {
      const mayRead =
        mayNameWanted(view.text ?? '') || this.dependenciesOf(view.table).some(({ from }) => isWanted(from));
      if (isWanted(view.table) || (mayRead && (await this.sourcesOf(view)).some(isWanted))) found.add(view);
    }
    for (const { table } of found) {
      const isThis = (source: TableEnd): boolean => endKey(source) === endKey(table);
      for (const view of database.wordsFor(table).flatMap((word) => this.mentioning.get(word) ?? []))
        if (!found.has(view) && (await this.sourcesOf(view)).some(isThis)) found.add(view);
    }
    return found;
  }

  private async upstreamOf(found: Set<DatabaseView>): Promise<DatabaseView[]> {
    for (const view of found) {
      for (const source of await this.sourcesOf(view)) {
        const inner = this.database.dictionary.views.get(endKey(source));
        if (inner) found.add(inner);
      }
    }
    return [...found];
  }

  private async sourcesOf(view: DatabaseView): Promise<TableEnd[]> {
    await this.database.pause();
    const { edges, gaps } = this.lineageOf(view);
    const sources: Dataset[] = [...edges, ...(gaps.length > 0 ? this.dependenciesOf(view.table) : [])].map(
      ({ from }) => from,
    );
    return sources.filter((source) => source.kind === 'table');
  }

  private lineageOf(view: DatabaseView): SqlLineage {
    return getOrAdd(this.lineages, view, () => {
      const { table, text, schema } = view;
      if (!text?.trim()) return { edges: [], created: [], gaps: ['Its definition is hidden.'] };
      // The stored query may lack the view's own column list, which renames its outputs.
      const names = this.database.dictionary.columnsOf(table).map(({ name }) => quoted(name));
      const list = names.length > 0 ? ` (${names.join(', ')})` : '';
      return this.database.lineageOf(`CREATE VIEW ${quoted(...table.parts)}${list} AS\n${text}`, schema, table);
    });
  }

  /** Says whether its definition was read in full. */
  private observeOne(view: DatabaseView): boolean {
    const { database } = this;
    const { collection } = database;
    const to = database.spelled(view.table);
    const { edges, gaps } = database.underCodeNames(this.lineageOf(view));
    const isWhole = gaps.length === 0;
    // It is of the edges and not the text, since a synonym or the code's spelling may change under the same text.
    const version = isWhole ? digest(JSON.stringify([to, edges]).toLowerCase()) : this.versions.ofPartial(to);
    for (const edge of edges) collection.observe({ ...edge, to, basis: 'definition', version });
    if (isWhole) {
      const earlier = database.spellingsOf(view.table).filter((name) => this.versions.has(name));
      for (const table of [to, ...earlier]) collection.noteTable({ table, version });
    } else {
      for (const { from, via } of this.dependenciesOf(view.table))
        collection.observe({ from: database.spelled(from), to, basis: 'definition', via, version });
    }
    return isWhole;
  }
}
