import { emptyList } from '../model/collections';
import type { Span } from '../model/span';
import type { Change, Cte, Identifier, ObjectName, ParseError } from './ast';
import { Cursor } from './cursor';
import { atStatementEnd } from './grammar/boundaries';
import { Tag } from './lexer/lexeme';

/** How deep brackets, CASEs, prefix operators, types and blocks may nest, all counted together. */
export const MAX_NESTING = 420;

const MAX_QUOTED_LENGTH = 30;

/** One empty list for every node that has nothing to list. */
export const NONE: readonly never[] = emptyList();

/** Unwinds to the statement whose nesting passed the limit. Nothing else in the parser throws. */
export class TooDeep extends Error {}

/** What is gathered about a statement while its rules run. */
export class StatementNotes {
  ctes: readonly Cte[] = NONE;
  /** The variables of SELECT … INTO. */
  into: readonly Identifier[] = NONE;
  changes: readonly Change[] = NONE;
  graphs: readonly ObjectName[] = NONE;
  readonly tables: ObjectName[] = [];
  subqueries: Span[] | undefined = undefined;
  readonly functions = new Set<string>();
  error: Omit<ParseError, 'statement'> | undefined = undefined;

  constructor(
    readonly start: number,
    readonly firstWord: string,
  ) {}
}

/**
 * The state that the rules of the grammar share. A rule that meets something unexpected calls `fail` and returns what
 * it has, without consuming the token, so the rules around it get their chance to go on.
 */
export class Parser extends Cursor {
  readonly errors: ParseError[] = [];
  notes = new StatementNotes(0, Tag.end);
  depth = 0;
  /** Inside BEGIN…END or another compound statement. */
  inScript = false;
  /** How many more times a statement may be read again to close a runaway string. It keeps the time linear. */
  rewindsLeft = 32;

  enter(): void {
    if (++this.depth > MAX_NESTING) throw new TooDeep();
  }

  leave(): void {
    this.depth--;
  }

  expect(tag: string): boolean {
    if (this.accept(tag)) return true;
    this.fail(describe(tag));
    return false;
  }

  expectAll(...tags: string[]): boolean {
    return tags.every((tag) => this.expect(tag));
  }

  expectAny(...tags: string[]): boolean {
    if (this.acceptAny(...tags)) return true;
    const choices = tags.map(describe);
    this.fail(`${choices.slice(0, -1).join(', ')} or ${choices.at(-1) ?? ''}`);
    return false;
  }

  hasFailed(): boolean {
    return this.notes.error !== undefined;
  }

  /** Only a statement's first error is kept: the later ones mostly follow from it. */
  fail(expected: string): void {
    if (this.hasFailed()) return;
    if (this.at(Tag.unclosed)) {
      this.report(this, `Expected ${this.token.text} for what begins here, but found none.`);
    } else if (this.start > this.notes.start && atStatementEnd(this)) {
      this.report(this.previousSpan(), `Expected ${expected}, but found the end of the statement.`);
    } else {
      this.report(this, `Expected ${expected}, but found ${this.quoteToken()}.`);
    }
  }

  private report({ start, end }: Span, message: string): void {
    this.notes.error = { kind: 'syntax', message, start, end };
  }

  /** A string may hold a password, so it is never quoted. */
  private quoteToken(): string {
    if (this.at(Tag.string)) return 'a string';
    const text = this.text.slice(this.start, Math.min(this.end, this.start + MAX_QUOTED_LENGTH));
    const [line = ''] = text.split(/[\r\n]/);
    return `"${line}${line.length < this.end - this.start ? '…' : ''}"`;
  }
}

function describe(tag: string): string {
  return /^[A-Z]/.test(tag) ? tag : `"${tag}"`;
}
