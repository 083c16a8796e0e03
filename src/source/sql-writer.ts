import type { GapKind } from '../model/gap';
import type { Span } from '../model/span';
import { MappedText } from './mapped-text';

export { UNFOLLOWED } from '../model/lineage';

/** Ends a column list that may be incomplete: `CREATE TABLE t (a INT, ${…})`. */
export const MORE_COLUMNS = '${more_columns}';

/** More than any real template or loop expands to. */
export const MAX_GENERATED_LENGTH = 20_000_000;

export interface SourceGap extends Span {
  readonly kind: GapKind;
  readonly message: string;
}

/** Collects the SQL that a file holds or stands for. Every reader turns its file into SQL, so one analysis serves all. */
export class SqlWriter {
  readonly blocks: Span[] = [];
  /** Those of the blocks that may not run. */
  readonly conditional: Span[] = [];
  readonly gaps: SourceGap[] = [];
  private readonly parts: MappedText[] = [];
  private written = 0;

  /** How much SQL there is so far. */
  get length(): number {
    return this.written;
  }

  /** One or more statements, which nothing outside them can run into. */
  block(sql: MappedText): Span {
    const span = this.append(sql);
    this.blocks.push(span);
    return span;
  }

  /** Something that we could not follow. Any table or column whose name is in `at` counts as mentioned by the gap. */
  gap(at: MappedText, message: string, kind: GapKind = 'unresolved'): void {
    this.gaps.push({ ...this.append(at.text === '' ? at.replacedBy(' ') : at), kind, message });
  }

  /** A gap in part of a block that is already written. */
  gapWithin({ start, end }: Span, message: string): void {
    this.gaps.push({ start, end, kind: 'unresolved', message });
  }

  finish(): MappedText {
    return MappedText.join(this.parts);
  }

  private append(text: MappedText): Span {
    const span = { start: this.written, end: this.written + text.text.length };
    this.parts.push(text, text.slice(text.text.length).replacedBy('\n'));
    this.written = span.end + 1;
    return span;
  }
}

/** SQL with the mapped pieces kept as they are. The words between them point at `origin`. */
export function sqlAt(
  origin: MappedText,
): (words: TemplateStringsArray, ...pieces: (MappedText | string)[]) => MappedText {
  return (words, ...pieces) =>
    MappedText.join(
      words.flatMap((word, index) =>
        [word, pieces[index] ?? ''].map((piece) => (typeof piece === 'string' ? origin.replacedBy(piece) : piece)),
      ),
    );
}

export function stringLiteral(text: string): string {
  return `'${text.replace(/[\\']/g, '\\$&')}'`;
}

export function quotedName(text: string): string {
  return `\`${text.replaceAll('`', '``')}\``;
}
