// MERGE, UPDATE, DELETE and TRUNCATE.
import type { Assignment, Delete, Merge, MergeAction, MergeClause, ObjectName, Target, Update } from '../ast';
import { NONE, type Parser } from '../parser';
import { atCertainStatement } from './boundaries';
import { expression, expressionAfter } from './expressions';
import { commaList, oneOrList, parenthesizedList } from './lists';
import { objectName, optionalAlias, path, identifierList } from './names';
import { star } from './operands';
import { assignedValue, row } from './queries';
import { skipUntil } from './recovery';
import { fromClause } from './relations';
import { propertyList } from './storage';

export function merge(p: Parser): Merge | undefined {
  p.advance();
  const evolves = p.acceptAll('WITH', 'SCHEMA', 'EVOLUTION');
  return p.expect('INTO') ? mergeInto(p, evolves) : undefined;
}

/** From the target on. */
export function mergeInto(p: Parser, evolves: boolean): Merge | undefined {
  const changed = target(p);
  if (changed === undefined) return undefined;
  const source = p.expect('USING') ? fromClause(p) : undefined;
  const on = p.expect('ON') ? expression(p) : undefined;

  const clauses: MergeClause[] = [];
  if (!p.at('WHEN')) p.fail('WHEN');
  for (;;) {
    if (p.hasFailed()) skipUntil(p, atMergeClause);
    if (!p.at('WHEN') || (p.inScript && !atMergeClause(p))) break;
    const clause = mergeClause(p);
    if (clause !== undefined) clauses.push(clause);
  }
  return { kind: 'merge', target: changed, evolves, source, on, clauses };
}

function atMergeClause(p: Parser): boolean {
  return p.atPair('WHEN', 'MATCHED') || (p.atPair('WHEN', 'NOT') && p.peek(2).tag === 'MATCHED');
}

function mergeClause(p: Parser): MergeClause | undefined {
  const { start } = p;
  p.advance();
  let when: MergeClause['when'] = p.accept('NOT') ? 'not matched' : 'matched';
  if (!p.expect('MATCHED')) return undefined;
  if (when === 'not matched' && p.accept('BY')) {
    if (p.at('SOURCE')) when = 'not matched by source';
    p.expectAny('SOURCE', 'TARGET');
  }
  const condition = expressionAfter(p, 'AND');
  if (!p.expect('THEN')) return undefined;
  // `INSERT INTO t`, `UPDATE t SET` and `DELETE FROM t` begin like actions, but are statements.
  if (atCertainStatement(p)) {
    p.fail(when === 'not matched' ? 'INSERT' : 'UPDATE or DELETE');
    return undefined;
  }
  const effect = (p.dialect.grammar.mergeAction ?? plainMergeAction)(p, when);
  return effect && { when, condition, ...effect, start, end: p.previousEnd };
}

export function plainMergeAction(p: Parser, when: MergeClause['when']): Pick<MergeClause, 'action'> | undefined {
  const action = when === 'not matched' ? insertAction(p) : changeAction(p);
  return action && { action };
}

function insertAction(p: Parser): MergeAction | undefined {
  if (!p.expect('INSERT')) return undefined;
  if (atAllByName(p)) return allByName(p);
  if (p.at('*')) return { kind: 'star', star: star(p, NONE, p.start) };
  const columns = p.at('(') ? parenthesizedList(p, path) : NONE;
  return p.expect('VALUES') ? { kind: 'insert', columns, row: row(p) } : undefined;
}

function changeAction(p: Parser): MergeAction | undefined {
  if (p.accept('DELETE')) return { kind: 'delete' };
  if (!p.expectAny('UPDATE', 'DELETE')) return undefined;
  if (atAllByName(p)) return allByName(p);
  if (!p.expect('SET')) return undefined;
  if (p.at('*')) return { kind: 'star', star: star(p, NONE, p.start) };
  return { kind: 'update', assignments: commaList(p, assignment) };
}

function atAllByName(p: Parser): boolean {
  return p.dialect.features.allByName === true && p.at('ALL');
}

function allByName(p: Parser): MergeAction {
  const { start } = p;
  p.expectAll('ALL', 'BY', 'NAME');
  return { kind: 'star', star: { kind: 'star', qualifier: NONE, except: NONE, start, end: p.previousEnd } };
}

export function update(p: Parser): Update | undefined {
  p.advance();
  const changed = target(p);
  if (changed === undefined) return undefined;
  const assignments = p.expect('SET') ? commaList(p, assignment) : NONE;
  const from = p.accept('FROM') ? fromClause(p) : undefined;
  return { kind: 'update', target: changed, assignments, from, where: expressionAfter(p, 'WHERE') };
}

export function deleteFrom(p: Parser): Delete | undefined {
  const changed = p.expectAll('DELETE', 'FROM') ? target(p) : undefined;
  if (changed === undefined) return undefined;
  const using = p.accept('USING') ? fromClause(p) : undefined;
  return { kind: 'delete', target: changed, using, where: expressionAfter(p, 'WHERE') };
}

export function truncate(p: Parser): Delete | undefined {
  const table = p.expectAll('TRUNCATE', 'TABLE') ? objectName(p) : undefined;
  if (p.accept('PARTITION')) parenthesizedList(p, expression);
  return table && emptying(table);
}

export function emptying(table: ObjectName): Delete {
  return { kind: 'delete', target: { table, alias: undefined }, using: undefined, where: undefined };
}

export function assignment(p: Parser): Assignment | undefined {
  return (p.dialect.grammar.assignment ?? plainAssignment)(p);
}

function plainAssignment(p: Parser): Assignment | undefined {
  const { start } = p;
  const targets = oneOrList(p, path);
  if (targets.length === 0 || !p.expect('=')) return undefined;
  return { targets, value: assignedValue(p), start, end: p.previousEnd };
}

export function target(p: Parser): Target | undefined {
  return (p.dialect.grammar.target ?? plainTarget)(p);
}

function plainTarget(p: Parser): Target | undefined {
  const table = objectName(p);
  if (table === undefined) return undefined;
  if (p.atPair('WITH', '(') && p.accept('WITH')) propertyList(p);
  const alias = optionalAlias(p, 'USING');
  if (alias !== undefined && p.at('(')) identifierList(p);
  return { table, alias };
}
