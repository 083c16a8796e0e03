// UPDATE and DELETE, alone or as changes of an ALTER.
import type { Assignment, Delete, Expression, ObjectName, Update } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { expression } from '../expressions';
import { commaList } from '../lists';
import { emptying } from '../writes';
import { dottedWord } from './names';

/** From the first assignment on. */
export function updateOf(p: Parser, table: ObjectName): Update {
  return updating(table, commaList(p, assignment), condition(p));
}

export function updating(table: ObjectName, assignments: readonly Assignment[] = NONE, where?: Expression): Update {
  return { kind: 'update', target: { table, alias: undefined }, assignments, from: undefined, where };
}

export function deleteOf(p: Parser, table: ObjectName): Delete {
  return { ...emptying(table), where: condition(p) };
}

function assignment(p: Parser): Assignment | undefined {
  const column = dottedWord(p);
  if (!column || !p.expect('=')) return undefined;
  return { targets: [[column]], value: expression(p), start: column.start, end: p.previousEnd };
}

function condition(p: Parser): Expression | undefined {
  inPartition(p);
  return p.expect('WHERE') ? expression(p) : undefined;
}

export function inPartition(p: Parser): void {
  if (p.acceptAll('IN', 'PARTITION')) partition(p);
}

/** From after PARTITION or PART. */
export function partition(p: Parser): void {
  if (!p.acceptAll('ID', Tag.string)) expression(p);
}
