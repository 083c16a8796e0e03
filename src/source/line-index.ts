import type { Position } from '../model/location';

/** Converts between offsets and positions. A line ends at LF, CRLF or CR, as it does in an editor. */
export class LineIndex {
  private readonly starts: number[] = [0];

  constructor(private readonly text: string) {
    if (text.includes('\r'))
      for (const { index, 0: ending } of text.matchAll(/\r\n?|\n/g)) this.starts.push(index + ending.length);
    else for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.starts.push(at + 1);
  }

  positionAt(offset: number): Position {
    const line = lastAtOrBefore(this.starts, offset);
    const splitsCrLf = this.text[offset] === '\n' && this.text[offset - 1] === '\r';
    return { line, character: offset - (this.starts[line] ?? 0) - Number(splitsCrLf) };
  }

  offsetAt({ line, character }: Position): number {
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
