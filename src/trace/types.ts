import type { GraphElement, PropertyGraph } from '../model/property-graph';
import type { TraceQuestion } from '../model/trace-question';

/** What the user typed. */
export interface TraceRequest {
  readonly question: TraceQuestion;
  readonly table?: string;
  /** Each is `column=value`. */
  readonly conditions: readonly string[];
  readonly graph?: string;
  readonly to?: string;
}

/** A request whose names have been found in a declaration. */
export interface Trace {
  readonly question: TraceQuestion;
  readonly graph: PropertyGraph;
  /** The tables to start from. Only `orphans` may have several. */
  readonly starts: readonly GraphElement[];
  readonly conditions: readonly Condition[];
  readonly to: GraphElement | undefined;
}

/** A row matches if this property or column has any of the values. */
export interface Condition {
  readonly name: string;
  readonly values: readonly string[];
}

export interface Query {
  readonly sql: string;
  readonly values: readonly string[];
}

export type PartKind = 'chosen' | 'origin' | 'fed' | 'stopped' | 'layer' | 'link' | 'broken-link' | 'orphan';

/** Some rows of one table. An answer is a list of these. */
export interface Part {
  readonly kind: PartKind;
  readonly title: string;
  readonly element: GraphElement;
  /** It is a warning, and so is left out when it has no rows. */
  readonly isWarning: boolean;
  readonly query: Query;
}

export interface Plan {
  /** Run first. Each fails unless its table has the columns that the parts name. */
  readonly probes: readonly { readonly element: GraphElement; readonly sql: string }[];
  /** Has a row if any row matches the conditions. */
  readonly anyChosen: Query | undefined;
  readonly parts: readonly Part[];
  /** What the answer leaves out, in sentences. */
  readonly limits: readonly string[];
}
