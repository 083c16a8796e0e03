// The patterns that choose a star's columns by name. They are users' text, so they run on RE2, which cannot stall.
import type * as Re2 from 're2js';
import type { Star, StarChanges } from '../../syntax/ast';
import type { Scope } from '../scope';
import type { Shape } from '../shape';
import { describeRest } from './missing-column';

/** Loaded on first use, since few workspaces have such a pattern. */
function re2(): typeof Re2 {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- import() would make the analysis asynchronous
  return require('re2js') as typeof Re2;
}

export function matching(shape: Shape, changes: StarChanges, star: Star, { run }: Scope): Shape {
  const {
    pattern,
    matching: kept = pattern === undefined ? undefined : fromLike(pattern),
    notMatching: dropped,
  } = changes;
  if (kept === undefined && dropped === undefined) return shape;
  const [rest] = shape.rests;
  const chooser = pattern === undefined ? 'the pattern' : 'ILIKE';
  if (rest)
    run.gap(star, `The columns of ${describeRest(rest)} are not known, so neither are those that ${chooser} keeps.`);
  const { RE2JS, RE2JSException } = re2();
  try {
    const [keeps, drops] = [kept, dropped].map((source) => (source === undefined ? undefined : RE2JS.compile(source)));
    return shape.filter(({ name }) => (keeps?.matcher(name).find() ?? true) && !drops?.matcher(name).find());
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    run.gap(star, 'This pattern is not a regular expression, so every column is taken to match it.');
    return shape;
  }
}

function fromLike(pattern: string): string {
  const { RE2JS } = re2();
  const body = pattern.replace(/\\?[^]/gu, (piece) =>
    piece === '%' ? '.*' : piece === '_' ? '.' : RE2JS.quote(piece.replace(/^\\(?=[^])/, '')),
  );
  return `(?is)^${body}$`;
}
