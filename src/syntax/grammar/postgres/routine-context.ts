// What the statements of a PL/pgSQL body need to know about the routine around them.
import type { Identifier } from '../../ast';
import type { Parser } from '../../parser';

export interface RoutineContext {
  /** What RETURN hands to a caller. A trigger's caller gets the fields of NEW that were set. */
  readonly gives: 'value' | 'row' | 'trigger' | 'nothing';
  readonly isSet: boolean;
  readonly parameters: readonly Identifier[];
  /** The OUT parameters, or the columns of RETURNS TABLE. */
  readonly outputs: readonly Identifier[];
  /** The body's words that have a dot after them, in lower case. A variable among them is a row. */
  readonly dotted: ReadonlySet<string>;
  /** The keys of the variables that are declared as rows. */
  readonly rows: Set<string>;
  /** The keys of the names that stand for no column or variable of ours, such as FOUND. */
  readonly given: Set<string>;
  /** The fields of NEW that are assigned, by key. */
  readonly newFields: Map<string, Identifier>;
}

const contexts = new WeakMap<Parser, RoutineContext | undefined>();

/** Nothing outside PL/pgSQL. */
export function routineOf(p: Parser): RoutineContext | undefined {
  return contexts.get(p);
}

export function within<T>(p: Parser, context: RoutineContext | undefined, rule: () => T): T {
  const outer = contexts.get(p);
  contexts.set(p, context);
  try {
    return rule();
  } finally {
    contexts.set(p, outer);
  }
}
