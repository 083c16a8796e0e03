import type { Place, SqlSource } from './location';
import { encloses, type Span } from './span';

/** A comment such as `-- lineage-lens: allow gold-literal the unknown member`. */
export interface Acknowledgement extends Place {
  readonly rule: string;
  readonly reason: string;
  /** The line that it ends or stands above, or the whole statement if that line starts one. */
  readonly covers: Span;
}

const DIRECTIVE =
  /^(?:--|\/\*|#|\/\/)\s*lineage-lens:\s*allow\b[ \t]*([\w-]*)[\s:,\u2013\u2014-]*([^]*?)\s*(?:\*\/)?$/i;

export function acknowledgementText(rule: string, reason: string): string {
  return `-- lineage-lens: allow ${rule} ${reason.replace(/[\s\p{Cc}]+/gu, ' ').trim()}`;
}

export function acknowledgementsIn(
  source: SqlSource,
  comments: readonly Span[],
  statements: readonly Place[],
): Acknowledgement[] {
  if (!/lineage-lens:/i.test(source.sql)) return [];
  return comments.flatMap((comment, index) => {
    const [, rule, reason = ''] = DIRECTIVE.exec(source.sql.slice(comment.start, comment.end)) ?? [];
    if (rule === undefined) return [];
    const ownLine = lineAround(source.sql, comment.start);
    const trails = source.sql.slice(ownLine.start, comment.start).trim() !== '';
    const code = nextCode(source.sql, comments, index);
    const statement = trails
      ? undefined
      : statements.find(({ start, source: other }) => start === code && other === source);
    const covers = trails ? ownLine : (statement ?? lineAround(source.sql, code));
    return [{ source, start: comment.start, end: comment.end, rule: rule.toLowerCase(), reason, covers }];
  });
}

/** One with no reason acknowledges nothing. One inside a constant row covers that row. */
export function acknowledges(acknowledgement: Acknowledgement, rule: string, place: Place): boolean {
  const { covers, source } = acknowledgement;
  if (acknowledgement.rule !== rule || acknowledgement.reason === '' || source.path !== place.source.path) return false;
  // SQL that a statement builds has offsets of its own, but the same lines.
  if (source !== place.source) {
    const { start, end } = source.locate(covers).range;
    const { line } = place.source.locate(place).range.start;
    return start.line <= line && line <= end.line;
  }
  return (covers.start <= place.start && place.start <= covers.end) || encloses(place, acknowledgement);
}

export function lineAround(text: string, offset: number): Span {
  let start = offset;
  let end = offset;
  while (start > 0 && !isLineBreak(text, start - 1)) start--;
  while (end < text.length && !isLineBreak(text, end)) end++;
  return { start, end };
}

function isLineBreak(text: string, offset: number): boolean {
  return text[offset] === '\n' || text[offset] === '\r';
}

function nextCode(text: string, comments: readonly Span[], index: number): number {
  const space = /\s*/y;
  let offset = (comments[index] as Span).start;
  for (let next = index; comments[next]?.start === offset; next++) {
    space.lastIndex = (comments[next] as Span).end;
    space.test(text);
    offset = space.lastIndex;
  }
  return offset;
}
