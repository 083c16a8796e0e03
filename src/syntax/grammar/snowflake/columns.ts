// Column definitions and constraints, for CREATE and ALTER.
import type { ColumnDefinition, Expression, Identifier } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { Flag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { isWord } from '../boundaries';
import { atConstraint, constraint as sharedConstraint, type Constraints } from '../columns';
import { expression } from '../expressions';
import { acceptPhrase, parenthesizedList } from '../lists';
import { numberConstant, stringConstant } from '../literals';
import { anyWord, atName, columnName } from '../names';
import { governance } from './options';
import { dataType } from './types';

const OPTION_WORDS = new Set(words('COMMENT MASKING PROJECTION TAG CONSTRAINT'));

export function tableElements(p: Parser, constraints: Constraints): readonly ColumnDefinition[] {
  return parenthesizedList(p, () => {
    if (atConstraint(p)) constraint(p, constraints, undefined);
    else if (atIndex(p)) index(p, constraints);
    else return columnDefinition(p, constraints);
    return undefined;
  });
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

export function constraint(p: Parser, constraints: Constraints, column: Identifier | undefined): void {
  sharedConstraint(p, constraints, column);
  if (column === undefined && p.accept('COMMENT')) stringConstant(p);
}

export function constraintOption(p: Parser): boolean {
  return p.acceptAny('ENABLE', 'DISABLE', 'VALIDATE', 'NOVALIDATE');
}

/** A view's columns have no type. */
export function columnDefinition(p: Parser, constraints: Constraints): ColumnDefinition | undefined {
  const name = anyWord(p);
  if (name === undefined) return undefined;
  const type = atName(p) && !p.is(Flag.reserved) && !p.atAny(OPTION_WORDS) ? dataType(p) : undefined;
  let comment: string | undefined;
  let generated: Expression | undefined;
  let defaultValue: Expression | undefined;
  let identity = false;
  while (p.is(Flag.word)) {
    const policed = governance(p);
    if (policed) constraints.add(policed);
    else if (p.accept('COMMENT')) comment = stringConstant(p);
    else if (p.accept('DEFAULT')) defaultValue = expression(p);
    else if (p.accept('COLLATE')) stringConstant(p);
    else if (p.accept('AS') || p.acceptAll('GENERATED', 'ALWAYS', 'AS')) generated = expression(p);
    else if (acceptIdentity(p)) identity = true;
    else if (atConstraint(p) || p.at('REFERENCES') || p.at('UNIQUE')) constraint(p, constraints, name);
    else if (!p.acceptAll('NOT', 'NULL') && !p.acceptAny('NULL', 'VIRTUAL')) break;
  }
  return { name, type, comment, generated, default: defaultValue, identity, start: name.start, end: p.previousEnd };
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
