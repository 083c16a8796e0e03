import { joined } from '../model/collections';
import { type Column, NOTHING, type Rest } from '../model/column';

/** A star over a self-join doubles a query's width, so a few lines could otherwise exhaust memory. */
export const MAX_COLUMNS = 100_000;

export class LimitExceeded extends Error {}

/** Below this, a scan is quicker than building an index. */
const INDEXED_FROM = 48;

/** Hears what is read of a shape's columns. */
export interface ShapeWatcher {
  sawName(key: string): void;
  sawAll(): void;
}

/** The columns of a relation: those we know, and the rests that stand for those we do not. */
export class Shape {
  static readonly EMPTY = new Shape(NOTHING);

  private watchers: readonly ShapeWatcher[] = NOTHING;
  private index: Map<string, Column[]> | undefined;

  /**
   * @param certain How many of the first columns have a certain position.
   * @param hidden Columns that may be there: a name finds them when nothing else has it, and `*` leaves them out.
   * @param lastResorts The same for columns that we do not know, as the fields of an array's unknown elements.
   * @param maybes Columns that there are if a value of unknown type is a map. They are found as the hidden ones are, but
   * `*` passes them on, and so the shape's width is in doubt.
   */
  constructor(
    private readonly listed: readonly Column[],
    readonly rests: readonly Rest[] = NOTHING,
    private readonly certain: number = listed.length,
    readonly hidden: readonly Column[] = NOTHING,
    readonly lastResorts: readonly Rest[] = NOTHING,
    readonly maybes: readonly Column[] = NOTHING,
  ) {
    if (listed.length + rests.length > MAX_COLUMNS) {
      throw new LimitExceeded(`A query here has more than ${MAX_COLUMNS} columns.`);
    }
  }

  static watched(columns: readonly Column[], watcher: ShapeWatcher): Shape {
    const shape = new Shape(columns);
    shape.watchers = [watcher];
    return shape;
  }

  get columns(): readonly Column[] {
    if (this.watchers.length > 0) this.tellOfAll();
    return this.listed;
  }

  get placed(): number {
    if (this.watchers.length > 0) this.tellOfAll();
    return this.certain;
  }

  get open(): boolean {
    return this.rests.length > 0;
  }

  /** The known columns of that name. More than one makes the name ambiguous. */
  find(key: string): readonly Column[] {
    const found = this.findListed(key);
    if (found.length > 0 || this.hidden.length + this.maybes.length === 0) return found;
    return this.hidden.concat(this.maybes).filter((column) => column.key === key);
  }

  /** The column of that name, if there is just one. Nearly every name is found so, and no list is made. */
  sole(key: string): Column | undefined {
    const columns = this.listed;
    if (columns.length >= INDEXED_FROM || this.watchers.length > 0) {
      const found = this.findListed(key);
      return found.length === 1 ? found[0] : undefined;
    }
    let sole: Column | undefined;
    for (const column of columns) {
      if (column.key !== key) continue;
      if (sole) return undefined;
      sole = column;
    }
    return sole;
  }

  private findListed(key: string): readonly Column[] {
    for (const watcher of this.watchers) watcher.sawName(key);
    if (this.listed.length >= INDEXED_FROM) return (this.index ??= this.buildIndex()).get(key) ?? NOTHING;
    let found: readonly Column[] = NOTHING;
    for (const column of this.listed) {
      if (column.key === key) found = found.length === 0 ? [column] : [...found, column];
    }
    return found;
  }

  private tellOfAll(): void {
    for (const watcher of this.watchers) watcher.sawAll();
  }

  restsHolding(key: string): readonly Rest[] {
    return this.open ? this.rests.filter((rest) => !rest.except.has(key)) : NOTHING;
  }

  followedBy(other: Shape): Shape {
    const placed = this.open ? this.certain : this.listed.length + other.certain;
    const both = new Shape(
      this.listed.concat(other.listed),
      joined(this.rests, other.rests),
      placed,
      joined(this.hidden, other.hidden),
      joined(this.lastResorts, other.lastResorts),
      joined(this.maybes, other.maybes),
    );
    both.watchers = joined(this.watchers, other.watchers);
    return both;
  }

  filter(keep: (column: Column, index: number) => boolean): Shape {
    const placed = this.columns.slice(0, this.placed).filter(keep).length;
    return new Shape(this.columns.filter(keep), this.rests, placed, this.hidden, this.lastResorts, this.maybes);
  }

  hiding(keys: ReadonlySet<string>): Shape {
    const { columns, rests, placed } = this.filter(({ key }) => !keys.has(key));
    const hidden = this.hidden.concat(this.columns.filter(({ key }) => keys.has(key)));
    return new Shape(columns, rests, placed, hidden, this.lastResorts, this.maybes);
  }

  withColumns(columns: readonly Column[]): Shape {
    return new Shape(columns, this.rests, this.placed, this.hidden, this.lastResorts, this.maybes);
  }

  withRests(rests: readonly Rest[]): Shape {
    return new Shape(this.columns, rests, this.placed, this.hidden, this.lastResorts, this.maybes);
  }

  private buildIndex(): Map<string, Column[]> {
    const index = new Map<string, Column[]>();
    for (const column of this.listed) {
      if (!index.get(column.key)?.push(column)) index.set(column.key, [column]);
    }
    return index;
  }
}

export class ShapeBuilder {
  readonly columns: Column[] = [];
  private readonly rests: Rest[] = [];
  private placed: number | undefined;
  private lastResorts: readonly Rest[] = NOTHING;
  private maybes: readonly Column[] = NOTHING;

  add(column: Column): void {
    this.columns.push(column);
  }

  addAll(shape: Shape): void {
    if (shape.open) this.placed ??= this.columns.length + shape.placed;
    for (const column of shape.columns) this.columns.push(column);
    for (const rest of shape.rests) this.rests.push(rest);
    this.lastResorts = joined(this.lastResorts, shape.lastResorts);
    this.maybes = joined(this.maybes, shape.maybes);
  }

  build(): Shape {
    const rests = this.rests.length > 0 ? this.rests : NOTHING;
    return new Shape(this.columns, rests, this.placed, NOTHING, this.lastResorts, this.maybes);
  }
}
