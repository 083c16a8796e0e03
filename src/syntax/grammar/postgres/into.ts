// INTO after a query or RETURNING. It makes a table in SQL, and sets variables in PL/pgSQL.
import type { Identifier, ObjectName, Query, StatementBody } from '../../ast';
import type { Parser, StatementNotes } from '../../parser';
import { assigning, subqueryOf } from '../common/variables';
import { Definition, finish, type Heading } from '../create';
import { commaList } from '../lists';
import { objectName, path } from '../names';
import { routineOf } from './routine-context';

const newTables = new WeakMap<StatementNotes, { readonly name: ObjectName; readonly lifetime: Heading['lifetime'] }>();

/** Reads the clause, if it comes next, for `queryStatement` to act on. */
export function intoClause(p: Parser): boolean {
  if (!p.accept('INTO')) return false;
  if (routineOf(p)) {
    p.notes.into = intoTargets(p);
    return true;
  }
  const isTemporary = persistence(p);
  p.accept('TABLE');
  const lifetime = isTemporary || p.at('PG_TEMP') ? 'session' : 'persistent';
  const name = objectName(p);
  if (name) newTables.set(p.notes, { name, lifetime });
  return true;
}

/** Reads TEMPORARY, UNLOGGED or their like, and tells whether the table is temporary. */
export function persistence(p: Parser): boolean {
  if (p.peek(1).tag === '.' || p.peek(1).tag === 'FROM') return false;
  if (p.peek(1).tag.startsWith('TEMP')) p.acceptAny('GLOBAL', 'LOCAL');
  return !p.accept('UNLOGGED') && p.acceptAny('TEMP', 'TEMPORARY');
}

/** From after INTO. */
export function intoTargets(p: Parser): Identifier[] {
  p.accept('STRICT');
  return commaList(p, variableTarget);
}

/** A variable, or a field of a row. */
export function variableTarget(p: Parser): Identifier | undefined {
  const [variable, field] = path(p) ?? [];
  if (variable === undefined || field === undefined) return variable;
  if (variable.key === 'new') routineOf(p)?.newFields.set(field.key, field);
  const { start } = variable;
  return { text: `${variable.text}.${field.text}`, key: `${variable.key}.${field.key}`, start, end: p.previousEnd };
}

export function isRow(p: Parser, names: readonly Identifier[]): boolean {
  return names.length === 1 && routineOf(p)?.rows.has(names[0]?.key ?? '') === true;
}

/** What a query is as a statement, given any INTO in it. */
export function queryStatement(p: Parser, rows: Query): StatementBody {
  intoClause(p);
  const { into } = p.notes;
  if (into.length > 0) return assigning(p, into, subqueryOf(rows), isRow(p, into) ? 'set row' : 'set');
  const table = newTables.get(p.notes);
  if (table === undefined) return { kind: 'query', query: rows };
  const definition = new Definition();
  definition.source = { kind: 'query', query: rows };
  return finish({ object: 'table', lifetime: table.lifetime, declarative: false }, table.name, definition, false);
}
