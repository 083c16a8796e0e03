// What one of MySQL's rules must tell another that is far from it.
import type { Expression, Identifier, ObjectName } from '../../ast';
import type { Parser, StatementNotes } from '../../parser';

interface OwnNotes {
  /** Each `@name := value` inside an expression. */
  readonly assigned: { readonly name: Identifier; readonly value: Expression }[];
  /** The file of INTO OUTFILE. */
  outfile?: string;
  /** In LOAD DATA, the name of the field that each column or variable holds. */
  fields?: ReadonlyMap<string, string>;
}

const ownNotes = new WeakMap<StatementNotes, OwnNotes>();

export function notesOf(p: Parser): OwnNotes {
  const notes = ownNotes.get(p.notes) ?? { assigned: [] };
  ownNotes.set(p.notes, notes);
  return notes;
}

/** The table of the trigger whose body is being read. */
export const triggerTables = new WeakMap<Parser, ObjectName>();
