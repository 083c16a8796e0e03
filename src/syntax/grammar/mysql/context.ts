// What one of MySQL's rules must tell another that is far from it.
import type { Expression, Identifier, ObjectName } from '../../ast';
import type { Parser, StatementNotes } from '../../parser';

interface OwnNotes {
  /** The file of INTO OUTFILE. */
  outfile?: string;
  /** In LOAD DATA, the name of the field that each column or variable holds. */
  fields?: ReadonlyMap<string, string>;
}

const ownNotes = new WeakMap<StatementNotes, OwnNotes>();

export function notesOf(p: Parser): OwnNotes {
  const notes = ownNotes.get(p.notes) ?? {};
  ownNotes.set(p.notes, notes);
  return notes;
}

/** The table of the trigger whose body is being read. */
export const triggerTables = new WeakMap<Parser, ObjectName>();

/** A `@name := value` inside an expression. */
export interface InlineAssignment {
  readonly name: Identifier;
  readonly value: Expression;
}

interface InlineAssignments {
  /** Those that no statement has accounted for yet. A condition's wait for the IF or loop that it is part of. */
  readonly pending: InlineAssignment[];
  /** Those in each cursor's query, by its key. */
  readonly ofCursor: Map<string, readonly InlineAssignment[]>;
}

const assignments = new WeakMap<Parser, InlineAssignments>();

export function inlineAssignmentsOf(p: Parser): InlineAssignments {
  const own = assignments.get(p) ?? { pending: [], ofCursor: new Map() };
  assignments.set(p, own);
  return own;
}
