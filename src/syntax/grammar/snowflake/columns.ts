// What Snowflake adds to column definitions and constraints.
import { phrases, words } from '../../dialects/dialect';
import type { Parser } from '../../parser';
import { isWord } from '../boundaries';
import { atConstraint, type ColumnDraft, constraint, type Constraints } from '../columns';
import { expression } from '../expressions';
import { acceptPhrase, parenthesizedList } from '../lists';
import { numberConstant, stringConstant } from '../literals';
import { columnName } from '../names';
import { governance } from './options';

export function tableElement(p: Parser, constraints: Constraints): boolean {
  if (atConstraint(p)) tableConstraint(p, constraints);
  else if (atIndex(p)) index(p, constraints);
  else return false;
  return true;
}

/** A column may be called `index`, but then a size follows its type. */
function atIndex(p: Parser): boolean {
  return p.at('INDEX') && p.peek(2).tag === '(' && isWord(p, 3);
}

function index(p: Parser, constraints: Constraints): void {
  p.skip(2);
  do constraints.add(parenthesizedList(p, columnName));
  while (p.accept('INCLUDE'));
}

export function tableConstraint(p: Parser, constraints: Constraints): void {
  constraint(p, constraints, undefined);
  if (p.accept('COMMENT')) stringConstant(p);
}

export function constraintOption(p: Parser): boolean {
  return p.acceptAny('ENABLE', 'DISABLE', 'VALIDATE', 'NOVALIDATE');
}

export function columnOption(p: Parser, column: ColumnDraft, constraints: Constraints): boolean {
  const policed = governance(p);
  if (policed) constraints.add(policed);
  else if (p.accept('COLLATE')) stringConstant(p);
  else if (p.accept('AS') || p.acceptAll('GENERATED', 'ALWAYS', 'AS')) column.generated = expression(p);
  else if (acceptIdentity(p)) column.identity = true;
  else return p.accept('VIRTUAL');
  return true;
}

const SEQUENCE_OPTIONS = phrases('START WITH, START, INCREMENT BY, INCREMENT').map(words);

function acceptIdentity(p: Parser): boolean {
  if (!p.acceptAny('AUTOINCREMENT', 'IDENTITY')) return false;
  if (p.at('(')) parenthesizedList(p, expression);
  while (acceptPhrase(p, SEQUENCE_OPTIONS)) {
    p.accept('=');
    numberConstant(p);
  }
  p.acceptAny('ORDER', 'NOORDER');
  return true;
}
