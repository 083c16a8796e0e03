// What CockroachDB adds to tables: indexes and families among the columns, localities and zones.
import type { AlterAction, Expression } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { reading } from '../alter';
import { isWord } from '../boundaries';
import { type ColumnDraft, constraintOptions, Constraints } from '../columns';
import { expression, expressionAfter } from '../expressions';
import { passOver } from '../ignored';
import { acceptPhrase, listOf, parenthesized, parenthesizedList } from '../lists';
import { anyWord, columnName } from '../names';
import {
  columnOption as postgresColumnOption,
  constraintOption as postgresConstraintOption,
  indexKey,
  settings,
  tableConstraint,
} from '../postgres/columns';

const INDEX_KINDS = phrases('INDEX, UNIQUE INDEX, INVERTED INDEX, VECTOR INDEX').map(words);

const PLACEMENTS = phrases(`
  CONFIGURE ZONE, SPLIT AT, UNSPLIT, SCATTER, RELOCATE, EXPERIMENTAL_RELOCATE, EXPERIMENTAL_AUDIT, INJECT STATISTICS`).map(
  words,
);

export function tableElement(p: Parser, constraints: Constraints): boolean {
  const isIndex = atNamedList(p, p.peek(1).tag === 'INDEX' ? 2 : 1) && acceptPhrase(p, INDEX_KINDS);
  if (!isIndex && !(atNamedList(p, 1) && p.accept('FAMILY'))) return tableConstraint(p, constraints);
  if (!p.at('(')) anyWord(p);
  constraints.add(parenthesizedList(p, indexKey));
  constraintOptions(p, constraints);
  return true;
}

/** A column may be called `family`, but then a size follows its type. */
function atNamedList(p: Parser, ahead: number): boolean {
  const opening = isWord(p, ahead) ? ahead + 1 : ahead;
  return p.peek(opening).tag === '(' && p.peek(opening + 1).tag !== Tag.number;
}

export function columnOption(p: Parser, column: ColumnDraft, constraints: Constraints): boolean {
  if (p.accept('AS')) {
    column.generated = parenthesized(p, expression);
    p.expectAny('STORED', 'VIRTUAL');
  } else if (p.acceptAll('ON', 'UPDATE')) {
    constraints.add([expression(p)]);
  } else if (column.type && (p.accept('FAMILY') || p.acceptAll('CREATE', 'FAMILY'))) {
    if (isWord(p, 0)) p.advance();
  } else if (p.acceptAll('CREATE', 'IF', 'NOT', 'EXISTS', 'FAMILY')) {
    anyWord(p);
  } else {
    return postgresColumnOption(p, column, constraints);
  }
  return true;
}

export function constraintOption(p: Parser, constraints: Constraints): boolean {
  const keys = partitioning(p);
  if (keys) constraints.add(keys);
  else if (p.acceptAny('STORING', 'COVERING')) constraints.add(parenthesizedList(p, columnName));
  else if (p.at('WHERE')) constraints.add(listOf(expressionAfter(p, 'WHERE')));
  else if (p.acceptAll('WITH', 'BUCKET_COUNT', '=') || p.accept('VISIBILITY')) expression(p);
  else if (p.acceptAll('USING', 'HASH') || p.acceptAll('NOT', 'VISIBLE')) return true;
  else return p.acceptAny('VISIBLE', 'INVISIBLE') || postgresConstraintOption(p, constraints);
  return true;
}

function partitioning(p: Parser): readonly Expression[] | undefined {
  if (!p.acceptAll('PARTITION', 'BY') && !p.acceptAll('PARTITION', 'ALL', 'BY')) return undefined;
  if (p.accept('NOTHING') || !p.expectAny('LIST', 'RANGE', 'HASH')) return NONE;
  const keys = parenthesizedList(p, columnName);
  if (p.at('(')) settings(p);
  return keys;
}

export function tableClause(p: Parser): readonly Expression[] | undefined {
  if (!p.accept('LOCALITY')) return partitioning(p);
  if (p.accept('GLOBAL') || !p.expect('REGIONAL')) return NONE;
  if (p.acceptAll('BY', 'ROW')) return listOf(p.accept('AS') ? columnName(p) : undefined);
  p.acceptAll('BY', 'TABLE');
  if (p.accept('IN') && !p.acceptAll('PRIMARY', 'REGION')) anyWord(p);
  return NONE;
}

export function alteration(p: Parser): readonly AlterAction[] | undefined {
  if (acceptPhrase(p, PLACEMENTS)) {
    passOver(p);
    return NONE;
  }
  if (!p.acceptAll('ALTER', 'PRIMARY', 'KEY', 'USING', 'COLUMNS')) {
    const keys = partitioning(p);
    return keys && reading(keys);
  }
  const constraints = new Constraints();
  constraints.add(parenthesizedList(p, indexKey));
  constraintOptions(p, constraints);
  return reading(constraints.expressions);
}
