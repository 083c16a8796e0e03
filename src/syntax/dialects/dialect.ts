/**
 * Everything that the lexer and the grammar need to know about one kind of SQL. Keywords are in upper case. A phrase
 * is keywords joined by spaces. A new dialect spreads the parts that it shares with another and lists its differences.
 */
export interface Dialect {
  readonly name: string;
  /** Gives an Identifier's key: equal keys name the same thing. */
  fold(text: string, quoted: boolean): string;
  /** Writes one word of a name, in quotes only if it needs them. */
  quote(text: string): string;
  readonly lexical: LexicalRules;
  readonly keywords: KeywordRules;
  readonly operators: OperatorRules;
  readonly statements: StatementRules;
  readonly builtins: BuiltinRules;
  readonly features: Features;
}

export interface LexicalRules {
  /** The characters that quote a name, and those that quote a string. Doubling one escapes it. */
  readonly nameQuotes: string;
  readonly stringQuotes: string;
  readonly backslashEscapes: boolean;
  /** Letters that, just before a string, turn its escapes off or make it binary. */
  readonly rawPrefixes: string;
  readonly binaryPrefixes: string;
  /** `$$…$$` and `$tag$…$tag$`. */
  readonly dollarStrings: boolean;
  readonly lineComments: readonly string[];
  readonly nestedComments: boolean;
  readonly numberSuffixes: readonly string[];
  /** Every operator and punctuation mark. */
  readonly symbols: readonly string[];
}

export interface KeywordRules {
  /** Names only where nothing else could be meant, as before a comma. */
  readonly reserved: readonly string[];
  /** Names, except as the first word of one of these two-word phrases. */
  readonly clauses: readonly string[];
  /** Names, but aliases only after AS, because they so often follow a table or a value. */
  readonly notAliases: readonly string[];
}

/** From loosest to tightest. Zero is for a token that is not an operator. */
export const Precedence = {
  none: 0,
  or: 1,
  and: 2,
  not: 3,
  comparison: 4,
  bitOr: 5,
  bitXor: 6,
  bitAnd: 7,
  shift: 8,
  sum: 9,
  product: 10,
  sign: 11,
} as const;

export interface OperatorRules {
  readonly infix: Readonly<Record<string, number>>;
  readonly prefix: Readonly<Record<string, number>>;
  /** The infix operators that match a pattern, and so take NOT, ANY and ESCAPE. */
  readonly patterns: ReadonlySet<string>;
}

/** Statements, by their leading words. Where a statement has no separator, these show where the next one begins. */
export interface StatementRules {
  /** Those that the grammar has a rule for. A lone word may be followed by anything. */
  readonly parsed: readonly string[];
  /** Those with no bearing on lineage. One that ends in `…` is not complete without more words. */
  readonly ignored: readonly string[];
}

export interface BuiltinRules {
  /** Functions that are called without parentheses. */
  readonly bareFunctions: ReadonlySet<string>;
  /** Functions whose first argument, of three, is a unit of time. */
  readonly unitFunctions: ReadonlySet<string>;
  readonly timeUnits: ReadonlySet<string>;
  /** Types whose name makes a literal of the string after it. */
  readonly literalTypes: ReadonlySet<string>;
  /** Formats that can stand before a quoted path, in place of a schema. */
  readonly fileFormats: ReadonlySet<string>;
}

/** Syntax that means something else, or nothing, in other dialects. */
export interface Features {
  /** `x -> x + 1`. */
  readonly lambdas: boolean;
  /** `payload:order.id`. */
  readonly colonPaths: boolean;
  /** `'a' 'b'` is one string. */
  readonly adjacentStrings: boolean;
}

/** Splits a list that is written as text, which keeps the tables of a dialect short enough to read. */
export function words(list: string): string[] {
  return list.trim().split(/\s+/);
}

export function phrases(list: string): string[] {
  return list.trim().split(/\s*,\s*/);
}
