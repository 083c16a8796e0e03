// What CockroachDB adds to queries.
import type { Expression, ObjectName, Relation } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { limitClauses } from '../common/select';
import { expression } from '../expressions';
import { step } from '../ignored';
import { suffix as postgresSuffix } from '../postgres/expressions';
import { objectName as postgresName } from '../postgres/names';
import { relation as postgresRelation, relationOptions as postgresOptions } from '../postgres/relations';
import { dataType } from '../postgres/types';
import { queryOrWrite } from '../postgres/writes';
import { orderingKeys } from '../queries';
import { derived } from '../relations';

/** `t@index` and `t@{FORCE_INDEX=index}` are `t`. */
export function objectName(p: Parser): ObjectName | undefined {
  const name = postgresName(p);
  if (p.start > p.previousEnd || !p.accept('@')) return name;
  if (p.accept('{')) skipTo(p, '}');
  else if (p.accept('[')) skipTo(p, ']');
  else if (p.atTerminator()) p.fail('an index');
  else p.advance();
  return name;
}

function skipTo(p: Parser, closing: string): void {
  while (!p.hasFailed() && !p.atTerminator() && !p.at(closing)) step(p);
  p.expect(closing);
}

/** A statement in square brackets stands for its result. That of SHOW or EXPLAIN comes from no table. */
export function relation(p: Parser): Relation | undefined {
  const { start } = p;
  if (!p.accept('[')) return postgresRelation(p);
  if (p.at('SHOW') || p.at('EXPLAIN')) {
    skipTo(p, ']');
    return { kind: 'generated', columns: NONE, others: NONE, alias: undefined, start, end: p.previousEnd };
  }
  p.enter();
  const rows = queryOrWrite(p);
  p.leave();
  p.expect(']');
  return rows && derived(rows, start, p.previousEnd);
}

export function relationOptions(p: Parser, source: Relation): Relation {
  asOfSystemTime(p);
  return postgresOptions(p, source);
}

export function asOfSystemTime(p: Parser): boolean {
  if (!p.acceptAll('AS', 'OF', 'SYSTEM', 'TIME')) return false;
  expression(p);
  return true;
}

export function joinHint(p: Parser): void {
  p.acceptAny('HASH', 'MERGE', 'LOOKUP', 'INVERTED', 'STRAIGHT');
}

/** `:::` says what type a value has, and leaves it as it is. */
export function suffix(p: Parser, base: Expression, start: number): Expression | undefined {
  if (!p.accept(':::')) return postgresSuffix(p, base, start);
  const type = dataType(p);
  return type && { kind: 'cast', operand: base, type, start, end: p.previousEnd };
}

/** An UPDATE or DELETE may have ORDER BY and LIMIT. */
export function afterChange(p: Parser): readonly Expression[] {
  const keys = orderingKeys(p);
  limitClauses(p);
  return keys;
}
