// Which column lists may be stored. One that cannot be matched in full would make the code look wrong.
import type { RecordedColumn, TableEnd } from '../../model/evidence';
import { listOf } from '../../model/text';
import type { Collection } from './collection';

const EXAMPLES = 3;

export class ColumnLists {
  private readonly caseSensitive: string[] = [];

  /** `fold` gives the name that the database stores for one with no quotes, where quotes make case matter. */
  constructor(
    private readonly collection: Collection,
    private readonly fold: (name: string) => string = (name) => name,
  ) {}

  /** `table` is as the database names it, and `stored` as the evidence does. */
  note(table: TableEnd, columns: readonly RecordedColumn[], stored = table): void {
    // Stored names have no case, so the code's "createdAt" would be reported as missing.
    if ([...table.parts, ...columns.map(({ name }) => name)].some((name) => this.fold(name) !== name)) {
      this.caseSensitive.push(table.parts.join('.'));
      this.collection.withdrawColumns(stored);
    } else if (columns.length > 0) this.collection.noteTable({ table: stored, columns });
  }

  finish(): void {
    if (this.caseSensitive.length > 0)
      this.collection.warn(
        `No column list is stored for ${listOf(this.caseSensitive, EXAMPLES)}, where a name needs quotes for its case. Edges with such a name may not meet the code's.`,
      );
  }
}
