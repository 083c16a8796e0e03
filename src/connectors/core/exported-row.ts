import { attempt } from '../../host/io-error';
import { listOf } from '../../model/text';
import { UserError } from '../../model/user-error';
import { type DateOrder, ordersOf, readTime } from './exported-times';

/** Its message is a clause that says why a row cannot be used. It is stored, so it quotes no cell. */
export class BadRow extends Error {}

/** What the rows of one file share. */
export interface RowContext {
  readonly file: string;
  readonly places: ReadonlyMap<string, number>;
  readonly order: DateOrder | undefined;
  /** No row can be of a later time. */
  readonly latest: string;
  /** Reports a loss that many rows may share, at the first line that shows it. */
  warnOnce(line: number, sentence: string): void;
}

const NULL = /^(null|\\N|#N\/A|NaN|None|N\/?A)?$/i;
const SCIENTIFIC = /^(\d)(?:[.,](\d+))?E\+?(\d\d?)$/i;

export function isRounded(id: string): boolean {
  return SCIENTIFIC.test(id);
}

/** A column that the file lacks is NULL, and NULL is undefined. */
export class ExportedRow<Column extends string> {
  constructor(
    private readonly cells: readonly unknown[],
    private readonly line: number,
    private readonly context: RowContext,
  ) {}

  text(column: Column): string | undefined {
    const cell = this.cell(column);
    if (typeof cell === 'number' || typeof cell === 'boolean') return String(cell);
    const text = typeof cell === 'string' ? cell.trim() : '';
    // `none` and `na` may be the names of a column or a schema.
    return text.length <= 4 && NULL.test(text) && !/^(none|na|nan)$/.test(text) ? undefined : text;
  }

  /** For names and code, in which a word such as NULL or NA is itself. Only an empty cell is undefined. */
  verbatim(column: Column): string | undefined {
    const cell = this.cell(column);
    return typeof cell === 'string' ? cell.trim() || undefined : this.text(column);
  }

  /** A name that may be NULL. NA and NONE are names. */
  name(column: Column): string | undefined {
    const name = this.verbatim(column);
    return /^(null|\(null\)|\\N)$/i.test(name ?? '') ? undefined : name;
  }

  need(column: Column): string {
    const text = this.text(column);
    if (text === undefined) throw new BadRow(`it has no ${column}`);
    return text;
  }

  /** Digits that were taken for a number. `whole` looks elsewhere in the row for an id that has lost some. */
  id(column: Column, whole?: () => string | undefined): string | undefined {
    const cell = this.cell(column);
    const isUnsafe = typeof cell === 'number' && cell > Number.MAX_SAFE_INTEGER;
    const text = isUnsafe ? cell.toExponential(14) : this.text(column);
    if (text === undefined) return undefined;
    const [, first, fraction = '', exponent] = SCIENTIFIC.exec(text) ?? [];
    if (first === undefined) {
      const bare = text.replace(/^(\d+)[.,]00?$/, '$1');
      return /^\d{1,3}([,.' \u00a0\u202f]\d{3})+$/.test(bare) ? bare.replace(/\D/g, '') : bare;
    }
    if (fraction.length === Number(exponent)) return first + fraction;
    const found = whole?.();
    if (found === undefined)
      this.context.warnOnce(
        this.line,
        `${column} has been rounded to scientific notation, so different ids may be taken for one. Export it again, or import that column into the spreadsheet as text.`,
      );
    return found ?? text.toUpperCase().replace(',', '.');
  }

  flag(column: Column): boolean | undefined {
    const text = this.text(column);
    if (text === undefined) return undefined;
    if (/^(true|t|1|yes|y|wahr|vrai|verdadero|verdadeiro|vero|waar)$/i.test(text)) return true;
    if (/^(false|f|0|no|n|falsch|faux|falso|onwaar)$/i.test(text)) return false;
    throw new BadRow(`its ${column} is neither true nor false`);
  }

  /** A struct or an array, which CSV holds as JSON text. Undefined if it is neither. */
  json(column: Column): unknown {
    const cell = this.cell(column);
    return typeof cell === 'string' ? attempt((): unknown => JSON.parse(cell)) : cell;
  }

  /** As `json`, where a cell that was cut off would change what the row means. */
  wholeJson(column: Column): unknown {
    const isText = typeof this.cell(column) === 'string';
    if (isText && this.text(column) === undefined) return undefined;
    const value = this.json(column);
    if (isText && value === undefined) throw new BadRow(`its ${column} is not whole JSON`);
    return value;
  }

  /** From the first of these columns that holds one. */
  time(...columns: Column[]): string {
    const unreadable: Column[] = [];
    for (const column of columns) {
      const text = this.text(column);
      if (text === undefined) continue;
      const time = readTime(text, this.context.order) ?? this.refuseToGuess(text);
      if (time === undefined) {
        unreadable.push(column);
        continue;
      }
      if (time > this.context.latest) throw new BadRow(`its ${column} is in the future`);
      if (unreadable.length > 0)
        this.context.warnOnce(this.line, `${listOf(unreadable)} is not a time, so ${column} stands in for it.`);
      return time;
    }
    throw new BadRow(
      unreadable.length > 0
        ? `its ${unreadable[0]} is not a time such as 2026-01-31 06:00:00`
        : `it has no ${listOf(columns, Infinity, 'or')}`,
    );
  }

  private refuseToGuess(text: string): string | undefined {
    const orders = ordersOf(text);
    if (orders.length === 0) return undefined;
    const { file, order } = this.context;
    if (!order && orders.length === 1) return readTime(text, orders[0]);
    const cause = order
      ? `${text} is not ${order}, as other dates in the export are`
      : `${text} may be day-first or month-first, and no other date in the export tells which`;
    throw new UserError(`${file}:${this.line}: ${cause}. Save the dates as 2026-01-31 06:00:00.`);
  }

  private cell(column: Column): unknown {
    return this.cells[this.context.places.get(column) ?? -1];
  }
}
