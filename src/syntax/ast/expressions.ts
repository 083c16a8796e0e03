import type { DataType } from '../../model/data-type';
import type { Span } from '../../model/span';
import type { Identifier, Path } from './names';
import type { Query } from './queries';

/** Plain parentheses leave no node, but the span of whatever contains them covers them. */
export type Expression =
  | Name
  | Literal
  | Parameter
  | Star
  | Call
  | Labelled
  | Operation
  | Case
  | Cast
  | Access
  | Lambda
  | Subquery
  | Tuple
  | Missing;

/** `a`, `t.a` or `t.a.field`: only the resolver can tell qualifiers from fields. */
export interface Name extends Span {
  readonly kind: 'name';
  readonly parts: Path;
}

export interface Literal extends Span {
  readonly kind: 'literal';
  /** `typed` covers dates, intervals and binary strings. */
  readonly type: 'string' | 'number' | 'boolean' | 'null' | 'typed';
  /** A string's content with escapes applied; otherwise the text as written. */
  readonly value: string;
}

/** A value supplied at run time: `:day`, `?`, `${day}`, or the keyword DEFAULT. */
export interface Parameter extends Span {
  readonly kind: 'parameter';
  /** Without its marker; empty for `?` and DEFAULT. */
  readonly name: string;
  /** The variable that it reads if there is one, in a dialect that marks variables. */
  readonly variable?: Identifier;
}

export interface Star extends Span {
  readonly kind: 'star';
  readonly qualifier: readonly Identifier[];
  /** The struct or record whose fields it stands for, where that is more than a name: `(f(x)).*`. */
  readonly of?: Expression;
  readonly except: readonly Path[];
  readonly changes?: StarChanges;
}

export interface StarChanges {
  /** ILIKE's. Only the columns whose names match it are kept. */
  readonly pattern: string | undefined;
  /** Regular expressions in RE2's syntax: one that a kept column's name must hold, and one that it must not. */
  readonly matching?: string;
  readonly notMatching?: string;
  readonly replaced: readonly Labelled[];
  readonly renamed: readonly Renaming[];
  /** The functions that APPLY puts round every column, innermost first. */
  readonly applied?: readonly string[];
  /** Those of them that are lambdas, which may name other columns too. */
  readonly lambdas?: readonly Expression[];
}

export interface Renaming extends Span {
  readonly from: Identifier;
  readonly to: Identifier;
}

/**
 * Special forms such as `EXTRACT(YEAR FROM d)` are calls too, and so is a bare `current_date`.
 * Words that are not values, such as the unit in `date_add(DAY, 1, d)`, are left out of `args`.
 */
export interface Call extends Span {
  readonly kind: 'call';
  /** The keys of the name's parts, joined by dots. */
  readonly name: string;
  readonly args: readonly Expression[];
  /** FILTER's condition, and the keys of an inner ORDER BY or WITHIN GROUP. */
  readonly modifiers?: readonly Expression[];
  readonly window?: Window;
}

export interface Window {
  /** The named window that this one is or extends. */
  readonly base?: Identifier;
  /** Partition keys, order keys and frame bounds. */
  readonly keys: readonly Expression[];
}

/** `label => value` or `value AS label`, inside a call or a tuple. */
export interface Labelled extends Span {
  readonly kind: 'labelled';
  readonly label: Identifier;
  readonly value: Expression;
}

/** Any operator or predicate. A run of one precedence, such as `a + b - c`, is one node. */
export interface Operation extends Span {
  readonly kind: 'operation';
  /** In lower case. In a run of different operators, `mixed`. */
  readonly operator: string;
  readonly operands: readonly Expression[];
}

export interface Case extends Span {
  readonly kind: 'case';
  /** The operand, if any, and every WHEN. */
  readonly conditions: readonly Expression[];
  /** Every THEN, and the ELSE. */
  readonly results: readonly Expression[];
}

export interface Cast extends Span {
  readonly kind: 'cast';
  readonly operand: Expression;
  readonly type: DataType;
}

/** A run of `.field`, `[index]` and `:json.path` after a value. */
export interface Access extends Span {
  readonly kind: 'access';
  readonly base: Expression;
  readonly selectors: readonly Selector[];
}

export type Selector =
  | { readonly kind: 'field' | 'json'; readonly name: Identifier }
  | { readonly kind: 'index'; readonly index: Expression | undefined };

export interface Lambda extends Span {
  readonly kind: 'lambda';
  readonly parameters: readonly Identifier[];
  readonly body: Expression;
}

export interface Subquery extends Span {
  readonly kind: 'subquery';
  /** `set` is the right side of IN, ANY or ALL; `table` is a `TABLE(…)` argument. */
  readonly use: 'scalar' | 'exists' | 'set' | 'table';
  readonly query: Query;
  /** In `x IN name`, the name is this column if one is known, and only otherwise a table. */
  readonly orColumn?: Name;
}

export interface Tuple extends Span {
  readonly kind: 'tuple';
  readonly items: readonly Expression[];
}

/** Stands where an expression did not parse. There is always a syntax error to go with it. */
export interface Missing extends Span {
  readonly kind: 'missing';
}
