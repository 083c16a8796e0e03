import stringWidth from 'string-width';
import type { Column, Row } from '../../connectors/postgres/session';
import { printable } from '../../model/printable';
import { count } from '../../model/text';
import { severityStyle, style } from './style';
import type { Answer, ReadPart } from './trace-data';

/** A longer text is shown whole, but does not widen its column for every other row. */
const WIDEST_TEXT = 60;

export async function* tablesOf({ parts, basis }: Answer): AsyncGenerator<string[]> {
  for (const part of parts) {
    yield* tableOf(part);
    yield [''];
  }
  yield [style.plain(basis)];
}

/** Reads the rows twice, first to measure them, so that a table of any length lines up without being held. */
async function* tableOf({ title, isWarning, rows }: ReadPart): AsyncGenerator<string[]> {
  const layouts = rows.columns.map((column) => new Layout(column));
  let total = 0;
  for await (const batch of rows.batches()) {
    total += batch.length;
    for (const row of batch) layouts.forEach((layout, index) => layout.measure(row[index] ?? ''));
  }
  const heading = `${title}: ${total === 0 ? 'none appear' : count(total, 'row')}`;
  yield [(isWarning ? severityStyle.warning : style.name)(heading)];
  if (total === 0) return;

  const line = (cell: (layout: Layout, index: number) => string): string =>
    `  ${layouts.map(cell).join('  ')}`.trimEnd();
  const rowLine = (row: Row): string => line((layout, index) => layout.cell(row[index] ?? ''));
  yield [line((layout) => layout.heading()), style.quiet(line(({ width }) => '-'.repeat(width)))];
  for await (const batch of rows.batches()) yield batch.map(rowLine);
}

/** Text is set to the left, and numbers on their decimal points. */
class Layout {
  private whole = 0;
  private fraction = 0;
  private readonly name: string;

  constructor(private readonly column: Column) {
    this.name = printable(column.name);
  }

  get width(): number {
    return Math.max(widthOf(this.name), this.whole + this.fraction);
  }

  measure(text: string): void {
    const fraction = this.fractionOf(text);
    const whole = this.column.isNumber ? text.length - fraction : Math.min(widthOf(printable(text)), WIDEST_TEXT);
    this.fraction = Math.max(this.fraction, fraction);
    this.whole = Math.max(this.whole, whole);
  }

  heading(): string {
    return this.padded(this.name);
  }

  cell(text: string): string {
    return this.padded(printable(text) + ' '.repeat(this.fraction - this.fractionOf(text)));
  }

  private fractionOf(text: string): number {
    const point = this.column.isNumber ? text.indexOf('.') : -1;
    return point < 0 ? 0 : text.length - point;
  }

  private padded(text: string): string {
    const padding = ' '.repeat(Math.max(0, this.width - widthOf(text)));
    return this.column.isNumber ? padding + text : text + padding;
  }
}

function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}
