/** What all tokens of one spelling share. Strings, numbers and faults have one lexeme for each kind. */
export interface Lexeme {
  /** A bare word in upper case, a symbol, or one of `Tag`. Always interned, so `===` compares pointers. */
  readonly tag: string;
  /** As written, quotes included. */
  readonly spelling: string;
  /** A name's text and key. For a fault, `text` says what is lacking. */
  readonly text: string;
  readonly key: string;
  readonly flags: number;
  /** Its precedence as an operator. */
  readonly infix: number;
  readonly prefix: number;
}

export const Tag = {
  end: '<end>',
  number: '<number>',
  string: '<string>',
  binary: '<binary>',
  /** A bare word that no keyword is like: it has a digit, a placeholder or a letter outside ASCII. */
  name: '<name>',
  quotedName: '<quoted name>',
  /** A stage's path, or a file's URL, with no quotes. */
  location: '<location>',
  /** An unclosed quote or comment. */
  unclosed: '<unclosed>',
  /** A character that the dialect has no use for. */
  stray: '<stray>',
} as const;

export const Flag = {
  /** A bare or quoted word. */
  word: 1,
  reserved: 2,
  /** The first word of a clause such as GROUP BY. */
  clause: 4,
  notAlias: 8,
  /** The first word of some statement. */
  opener: 16,
  /** Nothing but one placeholder, such as `${day}`. */
  placeholder: 32,
  /** A word that can be or begin a value, such as NULL or CASE. */
  value: 64,
  /** A token that can extend the value before it, such as `[` or `::`. */
  suffix: 128,
} as const;
