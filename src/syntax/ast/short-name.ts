import type { NamePart } from '../../model/table-name';
import type { Name } from './expressions';
import type { Path } from './names';

/** A word as the lexer keeps it, once for all the places where it stands. */
export interface Word extends NamePart {
  readonly spelling: string;
}

/**
 * `a` or `t.a`, with no space inside. Most nodes of most trees are such names, so this one keeps only the shared words,
 * and makes its parts anew for whoever asks. A copy made by spreading has no parts.
 */
export class ShortName implements Name {
  readonly kind = 'name';

  constructor(
    readonly qualifier: Word | undefined,
    readonly word: Word,
    readonly start: number,
    readonly end: number,
  ) {}

  get wordStart(): number {
    return this.end - this.word.spelling.length;
  }

  get parts(): Path {
    const { qualifier, word, start, wordStart, end } = this;
    const last = { text: word.text, key: word.key, start: wordStart, end };
    return qualifier ? [{ text: qualifier.text, key: qualifier.key, start, end: wordStart - 1 }, last] : [last];
  }
}
