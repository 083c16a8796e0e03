// What a database says of its own tables and views, under its own names.
import { getOrAdd } from '../../../model/collections';
import { endKey, type RecordedColumn, type TableEnd } from '../../../model/evidence';

export interface DatabaseTable extends TableEnd {
  readonly parts: readonly [schema: string, name: string];
}

export interface DatabaseView {
  readonly table: DatabaseTable;
  /** Its query. Undefined where that is hidden. */
  readonly text: string | undefined;
  /** What the query's unqualified names are in. */
  readonly schema: string;
}

export function tableIn(schema: string, name: string): DatabaseTable {
  return { kind: 'table', parts: [schema, name] };
}

export function quoted(...parts: readonly string[]): string {
  return parts.map((part) => `"${part.replaceAll('"', '""')}"`).join('.');
}

/** All that may be a name in a text, in lower case. Strings count, since dynamic SQL is in them. */
export function wordsIn(text: string): Set<string> {
  const lower = text.toLowerCase();
  const inQuotes = [...lower.matchAll(/"((?:[^"\n]|"")*)"/g)].map(([, name = '']) => name.replaceAll('""', '"'));
  return new Set([...(lower.match(/[\p{L}\p{M}\p{N}_$#]+/gu) ?? []), ...inQuotes]);
}

interface Entry {
  readonly table: DatabaseTable;
  readonly columns: Map<string, RecordedColumn & { readonly position: number }>;
  isUnlistable: boolean;
}

export class Dictionary {
  /** By `endKey`. */
  readonly views = new Map<string, DatabaseView>();
  /** By their exact names, since two may differ only in case. */
  private readonly entries = new Map<string, Entry>();
  private readonly byName = new Map<string, DatabaseTable[]>();

  addTable(table: DatabaseTable): void {
    this.entryOf(table);
  }

  addColumn(table: DatabaseTable, position: number, column: RecordedColumn): void {
    this.entryOf(table).columns.set(column.name, { ...column, position });
  }

  addView(view: DatabaseView): void {
    this.addTable(view.table);
    this.views.set(endKey(view.table), view);
  }

  /** For when some could not be read: a short list would make the code look wrong. */
  discardColumns(): void {
    for (const { columns } of this.entries.values()) columns.clear();
  }

  /** For a table that has a column which no list can describe. */
  markUnlistable(table: DatabaseTable): void {
    this.entryOf(table).isUnlistable = true;
  }

  isUnlistable({ parts }: DatabaseTable): boolean {
    return this.entries.get(quoted(...parts))?.isUnlistable ?? false;
  }

  tables(): DatabaseTable[] {
    return [...this.entries.values()].map(({ table }) => table);
  }

  /** In any schema, and in any case. */
  named(name: string): readonly DatabaseTable[] {
    return this.byName.get(name.toLowerCase()) ?? [];
  }

  /** Empty if they are not known. */
  columnsOf({ parts }: DatabaseTable): RecordedColumn[] {
    const entry = this.entries.get(quoted(...parts));
    if (!entry || entry.isUnlistable) return [];
    return [...entry.columns.values()]
      .sort((a, b) => a.position - b.position)
      .map(({ name, type }) => ({ name, type }));
  }

  private entryOf(table: DatabaseTable): Entry {
    return getOrAdd(this.entries, quoted(...table.parts), () => {
      getOrAdd(this.byName, table.parts[1].toLowerCase(), () => []).push(table);
      return { table, columns: new Map(), isUnlistable: false };
    });
  }
}
