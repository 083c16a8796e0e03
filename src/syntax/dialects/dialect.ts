import type { Expression } from '../ast';
import type { Grammar } from '../grammar/grammar';
import type { Scanner } from '../lexer/scanner';

/**
 * Everything that the lexer and the grammar need to know about one kind of SQL. Keywords are in upper case. A phrase
 * is keywords joined by spaces. A new dialect spreads the parts that it shares with another and lists its differences.
 */
export interface Dialect {
  readonly name: string;
  /** Gives an Identifier's key: equal keys name the same thing. */
  fold(text: string, quoted: boolean): string;
  /** Writes one word of a name, in quotes only if it needs them. `key` says which name is meant, where case matters. */
  quote(text: string, key?: string): string;
  readonly lexical: LexicalRules;
  readonly keywords: KeywordRules;
  readonly operators: OperatorRules;
  readonly statements: StatementRules;
  readonly builtins: BuiltinRules;
  readonly features: Features;
  readonly semantics: Semantics;
  readonly signs: Signs;
  readonly grammar: Grammar;
}

export interface LexicalRules {
  /** The characters that quote a name, and those that quote a string. Doubling one escapes it. */
  readonly nameQuotes: string;
  readonly stringQuotes: string;
  readonly backslashEscapes: boolean;
  /** Letters that, just before a string, turn its escapes off or make it binary. */
  readonly rawPrefixes: string;
  readonly binaryPrefixes: string;
  /** Where escapes count, `\x20`, `\f` and `\v` are among them. */
  readonly hexEscapes?: boolean;
  /** A backslash in a quoted name escapes the character after it. */
  readonly escapesInNames?: boolean;
  /** `$$…$$`, and `$tag$…$tag$` after AS. A dialect that has them everywhere leaves them to its scanner. */
  readonly dollarStrings: boolean;
  readonly lineComments: readonly string[];
  readonly nestedComments: boolean;
  /** As in Spark, a hint opens no inner comment, and a backslash carries a line comment on to the next line. */
  readonly sparkComments?: boolean;
  /** A letter after a number begins a new word, as in `1as x`, and makes no name. */
  readonly lettersEndNumbers?: boolean;
  /** `@stage/path` and `file:///path` are each one token. */
  readonly locations?: boolean;
  readonly numberSuffixes: readonly string[];
  /** Every operator and punctuation mark. */
  readonly symbols: readonly string[];
  /** Characters that count as letters, besides those that always do. */
  readonly letters?: string;
  /**
   * Makes the reader of the dialect's own kinds of token. It may keep state, since each text gets a new one. A text
   * that needs none is read faster.
   */
  readonly scanner?: (text: string) => Scanner | undefined;
  /** Spells the dialect's own placeholders in a word that the scanner read as `${name}`. */
  readonly respell?: (word: string) => string;
  /** The content of a string that the scanner read. Nothing for one that the shared rules cover. */
  readonly stringValue?: (token: string) => string | undefined;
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
  /** The tokens at which the grammar's own `suffix` is tried, besides those that begin a shared suffix. */
  readonly suffixes?: readonly string[];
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
  /** Built-ins that win over a workspace's function of their name, and so need no look-up. */
  readonly wellKnown: ReadonlySet<string>;
  /** The key of the name that tells a row's grouping set. Only a known column of that name wins over it. */
  readonly groupingId?: string;
  /** Functions whose first argument, of three, is a unit of time. */
  readonly unitFunctions: ReadonlySet<string>;
  readonly timeUnits: ReadonlySet<string>;
  /** Types whose name makes a literal of the string after it. */
  readonly literalTypes: ReadonlySet<string>;
  /** Formats that can stand before a quoted path, in place of a schema. */
  readonly fileFormats: ReadonlySet<string>;
  /** Functions that stand only in FROM, with their columns, each of which comes from all of the arguments. */
  readonly tableFunctions?: ReadonlyMap<string, readonly string[]>;
  /** The columns that a feed of a table's changes adds to the table's. */
  readonly changeColumns: readonly string[];
  /** The keys of the columns that a table or file answers to without declaring them. */
  readonly pseudoColumns: ReadonlySet<string>;
  /** What kind of function a name in lower case is, for those that not every dialect has. */
  readonly functionKind?: (name: string) => FunctionKind | undefined;
}

/**
 * A `series` gives many values from few constants. An `unrepeatable` one's result is not fixed by its arguments. A
 * `model` may answer anew for each row.
 */
export type FunctionKind = 'aggregate' | 'series' | 'unrepeatable' | 'model';

export function functionKinds(
  lists: Partial<Record<FunctionKind, string>>,
): (name: string) => FunctionKind | undefined {
  const kinds = new Map<string, FunctionKind>();
  for (const kind of ['aggregate', 'series', 'unrepeatable'] as const)
    for (const name of words(lists[kind] ?? '')) kinds.set(name, kind);
  return (name) => kinds.get(name);
}

/** Syntax that means something else, or nothing, in other dialects. */
export interface Features {
  /** `x -> x + 1`. */
  readonly lambdas: boolean;
  /** `payload:order.id`. */
  readonly colonPaths: boolean;
  /** `'a' 'b'` is one string. */
  readonly adjacentStrings: boolean;
  /** `db..t` is in the default schema. */
  readonly omittedSchema?: boolean;
  /** A CTE may read itself without RECURSIVE. */
  readonly implicitRecursion?: boolean;
  /** `COLLATE 'en-ci'`. */
  readonly quotedCollations?: boolean;
  /** `LIKE ANY (…) ESCAPE '^'`. */
  readonly escapedPatternLists?: boolean;
  /** `NTH_VALUE(…) FROM LAST`. */
  readonly countsFromEnd?: boolean;
  /** MERGE writes `ALL BY NAME` for a star. */
  readonly allByName?: boolean;
  /** In `a JOIN b JOIN c ON … ON …`, the second condition is the first join's. */
  readonly nestedJoins?: boolean;
  /** `a, b JOIN c` is `a, (b JOIN c)`. Otherwise a comma is one more join, from left to right. */
  readonly looseCommas?: boolean;
  /** A window's frame may count GROUPS, and EXCLUDE rows. */
  readonly frameGroups?: boolean;
}

/** Where the same tree means different things. */
export interface Semantics {
  /** The schema of a catalog in which none is chosen. */
  readonly defaultSchema: string;
  /** The columns of VALUES are called this, and their number. */
  readonly valuesPrefix: string;
  /** `LIVE.t` is `t`, and a typed column list may be matched to its query by name. */
  readonly pipelines: boolean;
  /**
   * Which clauses see a select list's aliases: those after WHERE; the later items too; WHERE too. In all three a column
   * of the same name wins. With `everywhere`, the alias wins, even before it is given, if its letter case is the same.
   */
  readonly aliases: 'after where' | 'later items' | 'where' | 'everywhere';
  /** In ORDER BY and DISTINCT ON, an output wins over an input only where its name is the whole key. */
  readonly aliasesAsWholeKeys?: boolean;
  /** `$2` is a relation's second column. */
  readonly numberedColumns: boolean;
  /** `payload:id` with no alias is called `id`. */
  readonly namedPaths: boolean;
  /** The name of an output with no alias, where it is not a column's. */
  readonly impliedName?: (expression: Expression) => string | undefined;
  /**
   * What a bare name is when a variable has it. `marked`: a column, since a query writes a mark before a variable.
   * `yield`: a column if there is one, which over an unknown table is a gap. `likely`: the variable, unless a column is
   * known to have the name. `win`: the variable.
   */
  readonly variables: 'marked' | 'yield' | 'likely' | 'win';
  /** The columns of a loop's row can be named without the row. */
  readonly bareRowColumns?: boolean;
  /** `list(i)` is an element of the variable. */
  readonly indexedByCall?: boolean;
  /** A relation's name alone is its whole row. */
  readonly wholeRows?: boolean;
  /** In `FROM f() x`, where `f` gives one value a row, the column is `x` too. */
  readonly aliasNamesValue?: boolean;
  /** `FROM t, t.items` unnests a column. */
  readonly impliedUnnest?: boolean;
  /** `n.a` may be the name of one column, and `n` then stands for all that begin so. */
  readonly dottedColumns?: boolean;
  /** A star leaves out a table's generated columns. */
  readonly starSkipsComputed?: boolean;
  /** A name that both sides of a join have is the left side's, unless the right side is made from an array. */
  readonly leftWins?: boolean;
  /** With aliases `after where`, a subquery in the select list sees those before it all the same. */
  readonly aliasesInSubqueries?: boolean;
  /** `CAST(a AS t)` with no alias is not called `a`. */
  readonly unnamedCasts?: boolean;
  /** `p.x`, where `p` is no relation and no variable, is a package's. */
  readonly packages?: boolean;
  /** A table that has an alias still answers to its own name. */
  readonly aliasKeepsName?: boolean;
  /** A column list may name only the first columns, and an INSERT may fill only those. */
  readonly shortLists?: boolean;
  /**
   * Another name to try when no statement defines a table. `default schema`: `t` and `public.t` stand in for each other.
   * `no schema`: `t` may be a public name, or one that was made with no schema chosen.
   */
  readonly alsoLooksIn?: 'default schema' | 'no schema';
  /** `s.f` may be a field of the column `s`, with no parentheses or table before it. */
  readonly dottedFields?: boolean;
  /** Under WITH RECURSIVE, a CTE may read one that comes after it. */
  readonly forwardCtes?: boolean;
  /** A lateral item inside a nested join sees the relations before that join too. */
  readonly lateralsLookOut?: boolean;
  /** Where a side has several columns of a name, USING takes the first and leaves the others. */
  readonly usingTakesFirst?: boolean;
  /** The keys of a named window must exist even if nothing uses it. */
  readonly checksUnusedWindows?: boolean;
  /** A view keeps the columns that its names meant when it was made, so those cannot be dropped under it. */
  readonly viewsBindNames?: boolean;
  /** The unqualified names in a view are in the view's own schema. */
  readonly viewsUseOwnSchema?: boolean;
}

/** What tells a file of this dialect from others. */
export interface Signs {
  /** What only this dialect has, outside comments and strings. */
  readonly text: RegExp;
  readonly path?: RegExp;
  /** Calls that make it worth searching a file that has no errors in the default dialect. */
  readonly functions?: ReadonlySet<string>;
}

/** Splits a list that is written as text, which keeps the tables of a dialect short enough to read. */
export function words(list: string): string[] {
  return list.trim().split(/\s+/);
}

export function phrases(list: string): string[] {
  return list.trim().split(/\s*,\s*/);
}

/** Spreads lists of operators, each under the precedence that they share, into one entry for each. */
export function precedences(lists: Readonly<Record<string, number>>): Record<string, number> {
  return Object.fromEntries(
    Object.entries(lists).flatMap(([operators, level]) => words(operators).map((operator) => [operator, level])),
  );
}

/** One pattern that matches, in any letter case, wherever one of these does. */
export function anyOf(patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'i');
}
