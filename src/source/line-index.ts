import type { Position } from '../model/location';

const LINE_BREAK = /\r\n?|\n/g;

/** Converts between offsets and positions. A line ends at LF, CRLF or CR, as it does in an editor. */
export class LineIndex {
  /** Found only as far as they are needed, since most files are asked about one place near the top. */
  private readonly starts: number[] = [0];
  private isComplete = false;

  constructor(private readonly text: string) {}

  private findNextLine(): void {
    LINE_BREAK.lastIndex = this.starts.at(-1) ?? 0;
    if (LINE_BREAK.test(this.text)) this.starts.push(LINE_BREAK.lastIndex);
    else this.isComplete = true;
  }

  positionAt(offset: number): Position {
    while (!this.isComplete && (this.starts.at(-1) ?? 0) <= offset) this.findNextLine();
    const line = lastAtOrBefore(this.starts, offset);
    const splitsCrLf = this.text[offset] === '\n' && this.text[offset - 1] === '\r';
    return { line, character: offset - (this.starts[line] ?? 0) - Number(splitsCrLf) };
  }

  offsetAt({ line, character }: Position): number {
    while (!this.isComplete && this.starts.length <= line + 1) this.findNextLine();
    const start = this.starts[line] ?? this.text.length;
    const next = this.starts[line + 1];
    return Math.min(start + character, next === undefined ? this.text.length : next - 1);
  }
}

/** The index of the last entry that is not above `value`, in an ascending list; 0 if there is none. */
export function lastAtOrBefore(ascending: readonly number[], value: number): number {
  let low = 0;
  let high = ascending.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if ((ascending[middle] as number) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
