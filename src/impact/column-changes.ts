import type { Graph } from '../graph/graph';
import { placesOfColumn } from '../graph/places';
import { carriedValue } from '../graph/statement-facts';
import type { Table } from '../graph/table';
import { type Column, nameOf, type TableColumn } from '../model/column';
import { namesakesOf } from '../model/flow';
import type { Change } from '../model/impact';
import type { ChangeKind } from '../model/impact-report';
import { type Place, placeIn } from '../model/location';
import { redefinitionWithout } from './redefinition';
import { lostFields, retyping } from './retyping';
import { byName, type Identify, type Signatures } from './signature';
import type { TableDifference } from './table-difference';
import { vacancyIn } from './vacancy';

/** How the columns of a table that is in both revisions differ. */
export class ColumnChanges {
  private readonly before: Table;

  constructor(
    private readonly difference: TableDifference,
    private readonly after: Table,
    private readonly signatures: Signatures,
  ) {
    this.before = difference.before;
  }

  /** `graph` is the earlier revision's, which knows what readers asked of an open table. */
  structural(graph: Graph): Change[] {
    const { difference, after } = this;
    const added = new Set(this.added());
    const lost = [...graph.columnsOf(this.before).values()].flatMap((column) => {
      const redefinition = after.statedColumns.has(column.key)
        ? redefinitionWithout(column.key, difference)
        : undefined;
      const loss = redefinition?.certain ? 'certain' : redefinition ? 'possible' : this.lossOf(column);
      if (!loss) return [];
      const successor = this.successorOf(column, added);
      if (successor) added.delete(successor);
      const change = successor
        ? {
            ...this.change('column-renamed', column, `is renamed to ${successor.name}`, this.placeOf(successor)),
            renamedTo: nameOf(successor),
          }
        : this.change('column-dropped', column, 'is dropped', this.vacancyOf(column));
      return [{ ...change, by: redefinition?.statement, certain: loss === 'certain' }];
    });
    const gained = [...added].map((column) => this.change('column-added', column, 'is added', this.placeOf(column)));
    return [...lost, ...gained, ...this.retyped(), ...this.reordered()];
  }

  /** `identify` applies the change's renames, so that following a rename is not a change of expression. */
  expressions(identify: Identify): Change[] {
    // A load that does not parse, or would fail, says nothing of what goes where.
    const isUnclear = this.after.writes.some(({ statement: { broken, problems } }) => broken || problems.length > 0);
    if (this.difference.edits.length === 0 || isUnclear) return [];
    return [...this.kept(), ...this.unlisted()].flatMap(([old, column]) => {
      const was = this.signatures.ofColumn(this.before, old, identify);
      const is = this.signatures.ofColumn(this.after, column, byName);
      if (was === is || was === '') return [];
      if (is !== '')
        return [this.change('expression-changed', column, 'is computed differently', this.placeOf(column))];
      const mayBeWritten = this.after.writes.some(({ write }) => write.unplaced.length + write.rests.length > 0);
      return mayBeWritten
        ? []
        : [this.change('column-unloaded', column, 'is no longer written', this.vacancyOf(column))];
    });
  }

  /** The columns of an undefined table that its loads named, and no longer do. By position, the names were a guess. */
  private unlisted(): (readonly [old: TableColumn, current: TableColumn])[] {
    const { before, after } = this;
    if (
      before.definitions.length > 0 ||
      before.writes.some(({ statement }) => statement.alignments.some(({ unknown }) => unknown))
    )
      return [];
    return [...before.statedColumns.values()]
      .filter((old) => !after.statedColumns.has(old.key) && after.column(nameOf(old)))
      .map((old) => [old, old] as const);
  }

  private change(kind: ChangeKind, column: TableColumn, predicate: string, place: Place | undefined): Change {
    const { name, key } = column;
    return {
      kind,
      table: this.after.name,
      column: { name, key },
      description: `${this.after.name.text}.${name} ${predicate}`,
      place,
      anchor: this.difference.place,
      certain: true,
    };
  }

  private vacancyOf(column: TableColumn): Place | undefined {
    // The definition comes first: a load that is mended along with it is not where the column was dropped.
    const edits = this.difference.edits.toSorted((a, b) => Number(!a.after?.definition) - Number(!b.after?.definition));
    const isAltered = this.difference
      .newAlterations()
      .some(({ alteration }) => 'key' in alteration && alteration.key === column.key);
    const [vacancy] = isAltered ? [] : edits.flatMap((pair) => vacancyIn(pair, column.key) ?? []);
    return vacancy ?? this.placeOf(column);
  }

  /** The ALTER that names the column, or its line in an edited statement, or else the table's name there. */
  private placeOf(column: TableColumn): Place | undefined {
    const { difference, after } = this;
    const altering = difference
      .newAlterations()
      .find(({ alteration }) => 'key' in alteration && alteration.key === column.key);
    if (altering) return placeIn(altering.statement.source, altering.alteration);
    const isEdited = ({ source, start }: Place): boolean =>
      difference.edits.some(
        ({ after: statement }) => statement?.source === source && statement.start <= start && start <= statement.end,
      );
    const own = after.statedColumns.get(column.key);
    const values = after
      .valuesOf(nameOf(column))
      .flatMap(({ value }) => (value.kind === 'step' ? [placeIn(value.dataset.source, value)] : []));
    return (own && [...placesOfColumn(after, own), ...values].find(isEdited)) ?? difference.place;
  }

  private kept(): (readonly [old: TableColumn, current: TableColumn])[] {
    return [...this.before.statedColumns.values()].flatMap((old) => {
      const current = this.after.statedColumns.get(old.key);
      return current ? [[old, current] as const] : [];
    });
  }

  /** What an open table turns out to hold was not added: it may have been there all along. */
  private added(): TableColumn[] {
    const { before, after } = this;
    const altered = this.difference.newAlterations().length > 0;
    if (
      !altered &&
      (before.definitions.length === 0 || (before.schema.openAt !== undefined && after.schema.openAt === undefined))
    )
      return [];
    // What follows a trailing comma has no name.
    return [...after.statedColumns.values()].filter(({ key }) => key !== '' && !before.statedColumns.has(key));
  }

  private lossOf(column: TableColumn): 'certain' | 'possible' | undefined {
    const { before, after } = this;
    const wasClear = before.definitions.length > 0 && !before.definitions.some(({ statement }) => statement.broken);
    if (!after.column(nameOf(column)))
      return wasClear || after.schema.absent.has(column.key) || this.difference.newAlterations().length > 0
        ? 'certain'
        : 'possible';
    if (after.statedColumns.has(column.key)) return this.leftOneDefinition(column) ? 'possible' : undefined;
    return wasClear && before.statedColumns.has(column.key) ? this.lossFromOpen(column) : undefined;
  }

  /** Another definition, or a write, still has it. */
  private leftOneDefinition({ key }: TableColumn): boolean {
    return this.difference.edits.some((pair) => {
      const [old, current] = [pair.before?.definition, pair.after?.definition];
      const has = (columns: readonly TableColumn[] | undefined): boolean =>
        columns?.some((column) => column.key === key) ?? false;
      return (
        old?.table.key === this.before.key &&
        has(old.schema?.columns) &&
        current !== undefined &&
        !has(current.schema?.columns)
      );
    });
  }

  /** The table no longer lists the column, but has others that we cannot list. */
  private lossFromOpen(column: TableColumn): 'certain' | 'possible' | undefined {
    const name = nameOf(column);
    const [old] = this.before.valuesOf(name);
    const [definition, rival] = this.after.definitions;
    const write = definition?.statement.writes[0];
    if (!old || !write || rival || definition.statement.broken || write.rests.length === 0) return 'possible';

    const carried = carriedValue(write, name);
    const origins = (value: Column): string => namesakesOf(value).map(byName).join();
    // If it came from upstream by `*` and still may, the change upstream says how certain its loss is.
    if (this.difference.edits.length === 0) return 'certain';
    if (carried && origins(carried) === origins(old.value)) return undefined;
    // It stood beside the same `*` before. Had the `*` held it too, the table would have had two of that name.
    return old.write.rests.some(({ except }) => !except.has(column.key)) ? 'certain' : 'possible';
  }

  /** Only ever a suggestion: to a reader, a rename is a drop. */
  private successorOf(old: TableColumn, added: ReadonlySet<TableColumn>): TableColumn | undefined {
    const { before, after, signatures } = this;
    if (added.size === 0) return undefined;
    for (const { alteration } of this.difference.newAlterations()) {
      if (alteration.kind === 'rename' && alteration.key === old.key) return after.statedColumns.get(alteration.to.key);
    }
    const signature = signatures.ofColumn(before, old, byName);
    const twin =
      signature === ''
        ? undefined
        : [...added].find((column) => signatures.ofColumn(after, column, byName) === signature);
    const inItsPlace = after.schema.columns[before.schema.columns.indexOf(old)];
    const isDeclared =
      old.type !== undefined && before.definitions.some(({ definition }) => definition.declarations.length > 0);
    const tookItsPlace = isDeclared && inItsPlace && added.has(inItsPlace) && inItsPlace.type?.text === old.type.text;
    return twin ?? (tookItsPlace ? inItsPlace : undefined);
  }

  private retyped(): Change[] {
    return this.kept().flatMap(([{ type: from }, column]) => {
      const how = from && column.type && retyping(from, column.type);
      if (!how) return [];
      const predicate = `is ${how} from ${from.text} to ${column.type.text}`;
      const change = this.change('column-retyped', column, predicate, this.placeOf(column));
      return [{ ...change, lostFields: lostFields(from, column.type) }];
    });
  }

  private reordered(): Change[] {
    const placed = ({ schema: { columns, openAt } }: Table): string[] => columns.slice(0, openAt).map(({ key }) => key);
    const [old, current] = [new Set(placed(this.before)), new Set(placed(this.after))];
    if ([...old].filter((key) => current.has(key)).join() === [...current].filter((key) => old.has(key)).join())
      return [];
    const { name } = this.after;
    const description = `The columns of ${name.text} are reordered`;
    return [
      {
        kind: 'columns-reordered',
        table: name,
        column: undefined,
        description,
        place: this.difference.place,
        certain: true,
      },
    ];
  }
}
