import type { Span } from '../../model/span';
import type { Expression } from './expressions';

/** One word of a name. Its span includes any quotes. It may hold placeholders, as in `${env}_sales`. */
export interface Identifier extends Span {
  /** Without quotes or escapes, in the case it was written in. */
  readonly text: string;
  /** Folded by the dialect's rules: equal keys name the same thing. */
  readonly key: string;
}

/** A dotted name, never empty. */
export type Path = readonly Identifier[];

/** The name of a table, view, schema or routine. */
export interface ObjectName extends Span {
  /** Empty when the name is computed. */
  readonly parts: readonly Identifier[];
  /** The argument of `IDENTIFIER(…)`, or a parameter that stands for the name. */
  readonly computed?: Expression;
}
