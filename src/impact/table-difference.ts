import type { Table } from '../graph/table';
import { getOrAdd } from '../model/collections';
import type { Alteration, StatementLineage } from '../model/lineage';
import { type Place, placeIn } from '../model/location';
import { sameSchema, type Schema } from '../model/schema';
import type { Difference, Pair } from './pairs';

/** A table that some differing statement defines, writes or alters, as it was and as it is. */
export class TableDifference {
  constructor(
    readonly before: Table,
    readonly after: Table | undefined,
    /** The edited statements among those. With none, any difference has come from upstream. */
    readonly edits: readonly Pair[],
  ) {}

  /** The alterations that the change brings in. */
  newAlterations(): { readonly statement: StatementLineage; readonly alteration: Alteration }[] {
    const edited = new Set(this.edits.map(({ after }) => after));
    const old = new Set(this.before.alterations().map(({ alteration }) => describe(alteration)));
    return (
      this.after
        ?.alterations()
        .filter(({ statement, alteration }) => edited.has(statement) && !old.has(describe(alteration))) ?? []
    );
  }

  /** The table's name in the edited statement that has most to do with its columns. */
  get place(): Place | undefined {
    const statements = [...this.edits.map(({ after }) => after), ...this.edits.map(({ before }) => before)].filter(
      (statement) => statement !== undefined,
    );
    const statement = statements.find(({ definition }) => definition?.table.key === this.before.key) ?? statements[0];
    const name = statement?.tables.find(({ table, role }) => table.key === this.before.key && role !== 'read');
    return statement ? placeIn(statement.source, name ?? statement) : this.after?.place;
  }
}

function describe(alteration: Alteration): string {
  const subject = 'key' in alteration ? alteration.key : 'column' in alteration ? alteration.column.key : '';
  return `${alteration.kind} ${subject ?? ''} ${'type' in alteration ? (alteration.type?.text ?? '') : ''}`;
}

export function tableDifferences({ before, after, pairs }: Difference): TableDifference[] {
  const edits = new Map<string, Pair[]>();
  for (const pair of pairs) {
    if (leavesItsTableAlone(pair)) continue;
    const touched = [pair.before, pair.after].flatMap((statement) => [
      ...(statement?.writes ?? []),
      ...(statement?.alterations ?? []),
    ]);
    for (const key of new Set(touched.map(({ table }) => table.key))) {
      const list = getOrAdd(edits, key, () => []);
      if (pair.edited) list.push(pair);
    }
  }
  return [...edits.keys()].sort().flatMap((key) => {
    const old = before.graph.table(key);
    return old && old.kind !== 'file' ? [new TableDifference(old, after.graph.table(key), edits.get(key) ?? [])] : [];
  });
}

/** Most readers of a changed table resolve differently, and still make a table of the same columns. */
function leavesItsTableAlone({ before, after, edited }: Pair): boolean {
  const [old, current] = [before && soleSchema(before), after && soleSchema(after)];
  return !edited && old !== undefined && current !== undefined && sameSchema(old, current);
}

/** The known columns that a statement both defines and fills, if it does nothing else. */
function soleSchema({ definition, writes, alterations }: StatementLineage): Schema | undefined {
  const schema = writes.length === 1 && alterations.length === 0 ? definition?.schema : undefined;
  const isFilled = schema?.columns.every(({ key }, index) => writes[0]?.columns[index]?.key === key) === true;
  return isFilled && schema.openAt === undefined ? schema : undefined;
}
