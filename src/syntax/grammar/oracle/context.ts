// What the rules remember beyond the shared notes: about one statement, and about the units of a file.
import type { Identifier, ObjectName, Query, Select, Statement, StatementBody } from '../../ast';
import { NONE, type Parser, type StatementNotes } from '../../parser';
import { block } from '../scripts';

/** Where a value is put: a variable, a field of one, or a column of a trigger's row. */
export interface Destination {
  readonly name: Identifier;
  /** It is one element of a collection, whose others keep their values. */
  readonly isElement: boolean;
  readonly newColumn: Identifier | undefined;
}

export interface Into {
  readonly destinations: readonly Destination[];
  readonly isBulk: boolean;
}

class OwnNotes {
  into: Into | undefined = undefined;
  /** Why the statement is not followed. */
  unfollowed: string | undefined = undefined;
  /** The subquery that it writes through. */
  view: Select | undefined = undefined;
  /** What it holds that counts as statements before it, such as the functions of a WITH clause. */
  readonly preamble: Statement[] = [];
}

/** What a type is, or a variable of it. A collection is described by its elements. */
export interface Kind {
  readonly isRow: boolean;
  readonly isCollection: boolean;
  /** Makes a query whose columns are named as the row's fields are. */
  readonly layout?: (p: Parser, at: number) => Query;
}

export const SCALAR: Kind = { isRow: false, isCollection: false };
export const ROW: Kind = { isRow: true, isCollection: false };

interface Trigger {
  readonly table: ObjectName | undefined;
  /** The keys of its rows' names, that of NEW first. */
  readonly rows: readonly string[];
}

export interface Specification {
  readonly runsAsCaller: boolean;
  readonly statements: Statement[];
  readonly kinds: ReadonlyMap<string, Kind>;
}

class Units {
  /** The types and variables of each open scope, innermost last. */
  readonly scopes: Map<string, Kind>[] = [];
  /** The packages and types that the file has specified so far, by the last part of their names. */
  readonly specifications = new Map<string, Specification>();
  /** For each procedure so far, by the last part of its name: whether any of that name has an OUT parameter. */
  readonly givesBack = new Map<string, boolean>();
  trigger: Trigger | undefined = undefined;
}

const ownNotes = new WeakMap<StatementNotes, OwnNotes>();
const units = new WeakMap<Parser, Units>();

export function notesOf({ notes }: Parser): OwnNotes {
  const own = ownNotes.get(notes) ?? new OwnNotes();
  ownNotes.set(notes, own);
  return own;
}

export function unitsOf(p: Parser): Units {
  const known = units.get(p) ?? new Units();
  units.set(p, known);
  return known;
}

export function inScope<T>(p: Parser, rule: (kinds: Map<string, Kind>) => T): T {
  const { scopes } = unitsOf(p);
  const kinds = new Map<string, Kind>();
  scopes.push(kinds);
  try {
    return rule(kinds);
  } finally {
    scopes.pop();
  }
}

export function remember(p: Parser, { key }: Identifier, kind: Kind): void {
  unitsOf(p).scopes.at(-1)?.set(key, kind);
}

export function kindOf(p: Parser, key: string): Kind | undefined {
  return unitsOf(p)
    .scopes.findLast((kinds) => kinds.has(key))
    ?.get(key);
}

/** The statement that is being read, as its own notes leave it. */
export function withNotes(p: Parser, parsed: StatementBody | undefined): StatementBody | undefined {
  const own = ownNotes.get(p.notes);
  if (own === undefined) return parsed;
  ownNotes.delete(p.notes);
  if (own.unfollowed !== undefined) p.notes.changes = NONE;
  const body: StatementBody | undefined =
    own.unfollowed === undefined ? parsed : { kind: 'unfollowed', message: own.unfollowed };
  if (own.preamble.length === 0) return body;
  const { start, ctes, tables, functions, changes } = p.notes;
  const whole = { ctes, tables, functions: [...functions], changes, broken: p.hasFailed(), start, end: p.previousEnd };
  return block(body ? [...own.preamble, { ...whole, body }] : own.preamble, 'once');
}
