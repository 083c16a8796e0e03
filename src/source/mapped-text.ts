import type { Span } from '../model/span';
import { lastAtOrBefore } from './line-index';

interface Segment {
  /** Where it starts in the text. It runs to the next segment. */
  readonly offset: number;
  /** What it came from in the file. */
  readonly origin: Span;
  /** Letter for letter. Otherwise every part of it points at the whole of its origin. */
  readonly copied: boolean;
}

/** Text that knows where in its file each part came from, however it is cut and joined. Immutable. */
export class MappedText {
  static readonly EMPTY = new MappedText('', []);

  private offsets: readonly number[] | undefined;

  private constructor(
    readonly text: string,
    private readonly segments: readonly Segment[],
  ) {}

  /** The whole of a file. */
  static of(text: string): MappedText {
    return new MappedText(text, [{ offset: 0, origin: { start: 0, end: text.length }, copied: true }]);
  }

  static join(parts: readonly MappedText[]): MappedText {
    const segments: Segment[] = [];
    let offset = 0;
    for (const part of parts) {
      if (part.text === '') continue;
      for (const segment of part.segments) segments.push({ ...segment, offset: offset + segment.offset });
      offset += part.text.length;
    }
    return new MappedText(parts.map(({ text }) => text).join(''), segments);
  }

  /** An empty slice still has a place, so text can be generated at it. */
  slice(start: number, end = this.text.length): MappedText {
    const segments: Segment[] = [];
    const first = this.indexAt(start);
    for (let index = first; index < this.segments.length; index++) {
      const { offset, origin, copied } = this.segments[index] as Segment;
      if (offset >= end && index > first) break;
      const from = Math.max(start, offset);
      const cut = { start: origin.start + from - offset, end: Math.min(origin.end, origin.start + end - offset) };
      segments.push({ offset: from - start, origin: copied ? cut : origin, copied });
    }
    return new MappedText(this.text.slice(start, end), segments);
  }

  /** Other text that stands for this: an escape's character, a placeholder's value, or SQL for a line of Python. */
  replacedBy(text: string): MappedText {
    return new MappedText(text, [
      { offset: 0, origin: this.origin({ start: 0, end: this.text.length }), copied: false },
    ]);
  }

  /** Each match of a global pattern gives way to text that points at it, or stays if it is given none. */
  replace(pattern: RegExp, replacement: (match: RegExpExecArray) => string | undefined): MappedText {
    const parts: MappedText[] = [];
    let from = 0;
    for (const match of this.text.matchAll(pattern)) {
      const text = replacement(match);
      if (text === undefined) continue;
      const end = match.index + match[0].length;
      parts.push(this.slice(from, match.index), this.slice(match.index, end).replacedBy(text));
      from = end;
    }
    return parts.length === 0 ? this : MappedText.join([...parts, this.slice(from)]);
  }

  /** The range of the file that a span came from. A span over pieces that lie out of order stops at the last in order. */
  origin({ start, end }: Span): Span {
    const first = this.indexAt(start);
    const head = this.segments[first];
    if (!head) return { start: 0, end: 0 };
    const from = head.copied ? head.origin.start + start - head.offset : head.origin.start;
    if (end === start && head.copied) return { start: from, end: from };
    for (let index = this.indexAt(Math.max(start, end - 1)); ; index--) {
      const { offset, origin, copied } = this.segments[index] as Segment;
      const to = copied ? Math.min(origin.end, origin.start + end - offset) : origin.end;
      if (to >= from || index <= first) return { start: from, end: Math.max(from, to) };
    }
  }

  /** Whether the span is one unbroken piece of the file. */
  isCopied(span: Span): boolean {
    const last = this.indexAt(Math.max(span.start, span.end - 1));
    const { start, end } = this.origin(span);
    const pieces = this.segments.slice(span.end > span.start ? this.indexAt(span.start) : last, last + 1);
    return pieces.length > 0 && pieces.every(({ copied }) => copied) && end - start === span.end - span.start;
  }

  /** The first offset in the text that came from an offset in the file. Copied text wins, then the narrowest origin. */
  offsetOf(fileOffset: number): number | undefined {
    let best: Segment | undefined;
    const rank = ({ origin, copied }: Segment): number =>
      (origin.end === fileOffset ? 2 ** 32 : 0) + (copied ? 0 : 1 + origin.end - origin.start);
    for (const segment of this.segments) {
      const { start, end } = segment.origin;
      if (start <= fileOffset && fileOffset <= end && (!best || rank(segment) < rank(best))) best = segment;
    }
    return best && (best.copied ? best.offset + fileOffset - best.origin.start : best.offset);
  }

  /** As `offsetOf`, for the end of a range: the end of an escape is after its character. */
  offsetOfEnd(fileOffset: number): number | undefined {
    const index = this.segments.findIndex(
      ({ origin, copied }) => !copied && origin.end === fileOffset && origin.start < fileOffset,
    );
    return index < 0 ? this.offsetOf(fileOffset) : (this.segments[index + 1]?.offset ?? this.text.length);
  }

  private indexAt(offset: number): number {
    return lastAtOrBefore((this.offsets ??= this.segments.map((segment) => segment.offset)), offset);
  }
}
