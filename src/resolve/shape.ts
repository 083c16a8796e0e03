import { type Column, NOTHING, type Rest } from '../model/column';

/** A star over a self-join doubles a query's width, so a few lines could otherwise exhaust memory. */
export const MAX_COLUMNS = 100_000;

export class LimitExceeded extends Error {}

/** Below this, a scan is quicker than building an index. */
const INDEXED_FROM = 48;

/** The columns of a relation: those we know, and the rests that stand for those we do not. */
export class Shape {
  static readonly EMPTY = new Shape(NOTHING);

  private index: Map<string, Column[]> | undefined;

  /**
   * @param placed How many of the first columns have a certain position.
   * @param hidden Columns that may be there: a name finds them when nothing else has it, and `*` leaves them out.
   * @param lastResorts The same for columns that we do not know, as the fields of an array's unknown elements.
   */
  constructor(
    readonly columns: readonly Column[],
    readonly rests: readonly Rest[] = NOTHING,
    readonly placed: number = columns.length,
    readonly hidden: readonly Column[] = NOTHING,
    readonly lastResorts: readonly Rest[] = NOTHING,
  ) {
    if (columns.length + rests.length > MAX_COLUMNS) {
      throw new LimitExceeded(`A query here has more than ${MAX_COLUMNS} columns.`);
    }
  }

  get open(): boolean {
    return this.rests.length > 0;
  }

  /** The known columns of that name. More than one makes the name ambiguous. */
  find(key: string): readonly Column[] {
    const found = this.findListed(key);
    return found.length > 0 || this.hidden.length === 0 ? found : this.hidden.filter((column) => column.key === key);
  }

  private findListed(key: string): readonly Column[] {
    if (this.columns.length >= INDEXED_FROM) return (this.index ??= this.buildIndex()).get(key) ?? NOTHING;
    let found: readonly Column[] = NOTHING;
    for (const column of this.columns) {
      if (column.key === key) found = found.length === 0 ? [column] : [...found, column];
    }
    return found;
  }

  restsHolding(key: string): readonly Rest[] {
    return this.open ? this.rests.filter((rest) => !rest.except.has(key)) : NOTHING;
  }

  followedBy(other: Shape): Shape {
    const placed = this.open ? this.placed : this.columns.length + other.placed;
    return new Shape(
      this.columns.concat(other.columns),
      this.rests.concat(other.rests),
      placed,
      this.hidden.concat(other.hidden),
      other.lastResorts.length > 0 ? this.lastResorts.concat(other.lastResorts) : this.lastResorts,
    );
  }

  filter(keep: (column: Column) => boolean): Shape {
    const placed = this.columns.slice(0, this.placed).filter(keep).length;
    return new Shape(this.columns.filter(keep), this.rests, placed, this.hidden, this.lastResorts);
  }

  hiding(keys: ReadonlySet<string>): Shape {
    const { columns, rests, placed } = this.filter(({ key }) => !keys.has(key));
    return new Shape(
      columns,
      rests,
      placed,
      this.columns.filter(({ key }) => keys.has(key)),
    );
  }

  withColumns(columns: readonly Column[]): Shape {
    return new Shape(columns, this.rests, this.placed);
  }

  private buildIndex(): Map<string, Column[]> {
    const index = new Map<string, Column[]>();
    for (const column of this.columns) {
      if (!index.get(column.key)?.push(column)) index.set(column.key, [column]);
    }
    return index;
  }
}

export class ShapeBuilder {
  readonly columns: Column[] = [];
  private readonly rests: Rest[] = [];
  private placed: number | undefined;

  add(column: Column): void {
    this.columns.push(column);
  }

  addAll(shape: Shape): void {
    if (shape.open) this.placed ??= this.columns.length + shape.placed;
    for (const column of shape.columns) this.columns.push(column);
    for (const rest of shape.rests) this.rests.push(rest);
  }

  build(): Shape {
    return new Shape(this.columns, this.rests.length > 0 ? this.rests : NOTHING, this.placed);
  }
}
