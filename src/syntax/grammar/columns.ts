// Column definitions and constraints, for CREATE and ALTER.
import type { ColumnDefinition, Expression, ForeignKey, Identifier } from '../ast';
import { phrases, words } from '../dialects/dialect';
import { Flag, Tag } from '../lexer/lexeme';
import { NONE, type Parser } from '../parser';
import { atStatementEnd, isWord } from './boundaries';
import { makeCall } from './calls';
import { expression } from './expressions';
import { append, listOf, parenthesized, parenthesizedList, possiblyEmptyList } from './lists';
import { numberConstant, parameterLength, stringConstant } from './literals';
import { anyWord, atName, columnName, identifierList, objectName, path } from './names';
import { dataType } from './types';

const OPTION_WORDS = new Set(words('COMMENT MASK GENERATED CONSTRAINT'));

const CONSTRAINT_OPTIONS = phrases(`
  NOT ENFORCED, ENFORCED, DEFERRABLE, INITIALLY DEFERRED, RELY, NORELY, ENABLE NOVALIDATE, MATCH FULL,
  ON UPDATE NO ACTION, ON DELETE NO ACTION`).map(words);

/** What the definitions of a table say about it, beyond its columns. */
export class Constraints {
  readonly expressions: Expression[] = [];
  readonly foreignKeys: ForeignKey[] = [];

  add(expressions: readonly Expression[]): void {
    append(this.expressions, expressions);
  }
}

/** `(a INT, b STRING, CONSTRAINT …)`. */
export function tableElements(p: Parser, constraints: Constraints): readonly ColumnDefinition[] {
  return possiblyEmptyList(p, () => {
    if (!atConstraint(p)) return columnDefinition(p, constraints);
    // Pipelines take expectations with no commas between them.
    do constraint(p, constraints, undefined);
    while (p.at('CONSTRAINT'));
    return undefined;
  });
}

export function columnDefinition(p: Parser, constraints: Constraints): ColumnDefinition | undefined {
  const name = anyWord(p);
  return name && columnNamed(p, name, constraints);
}

/** The rest of a column's definition. A view's columns have no type. */
export function columnNamed(p: Parser, name: Identifier, constraints: Constraints): ColumnDefinition {
  const isTyped = atName(p) && !p.atAny(OPTION_WORDS);
  const type = isTyped ? dataType(p) : undefined;
  let comment: string | undefined;
  let generated: Expression | undefined;
  let defaultValue: Expression | undefined;
  let identity = false;
  while (p.is(Flag.word)) {
    if (atComment(p) && p.accept('COMMENT')) comment = stringConstant(p);
    else if (p.accept('DEFAULT')) defaultValue = expression(p);
    else if (p.accept('COLLATE')) path(p);
    else if (p.is(Flag.placeholder)) p.advance();
    else if (p.accept('MASK')) constraints.add(mask(p));
    else if (p.accept('GENERATED')) {
      if (!p.acceptAll('BY', 'DEFAULT')) p.expect('ALWAYS');
      identity = p.expect('AS') && p.accept('IDENTITY');
      if (!identity) generated = parenthesized(p, expression);
      else if (p.at('(')) parenthesized(p, identityOptions);
    } else if (atConstraint(p) || p.at('REFERENCES') || p.at('UNIQUE')) constraint(p, constraints, name);
    else if (!p.acceptAll('NOT', 'NULL') && !p.accept('NULL')) break;
  }
  return { name, type, comment, generated, default: defaultValue, identity, start: name.start, end: p.previousEnd };
}

/** COMMENT with its text, as against a COMMENT ON statement on the next line. */
export function atComment(p: Parser): boolean {
  return p.at('COMMENT') && (p.peek(1).tag === Tag.string || parameterLength(p, 1) > 0 || !atStatementEnd(p));
}

function identityOptions(p: Parser): undefined {
  while (p.acceptAll('START', 'WITH') || p.acceptAll('INCREMENT', 'BY')) numberConstant(p);
}

export function atConstraint(p: Parser): boolean {
  switch (p.token.tag) {
    case 'CONSTRAINT':
      // A column may be called `constraint`, and then a comma comes soon after its type.
      return isWord(p, 1) && isWord(p, 2) && !['NOT', 'COMMENT', 'DEFAULT'].includes(p.peek(2).tag);
    case 'PRIMARY':
    case 'FOREIGN':
      return p.peek(1).tag === 'KEY';
    case 'CHECK':
    case 'EXPECT':
    case 'UNIQUE':
      return p.peek(1).tag === '(';
    default:
      return false;
  }
}

/** `column` is the one whose definition holds the constraint. Its keys need no list. */
export function constraint(
  p: Parser,
  constraints: Constraints,
  column: Identifier | undefined,
  options: readonly (readonly string[])[] = CONSTRAINT_OPTIONS,
): void {
  if (p.accept('CONSTRAINT')) anyWord(p);
  if (p.acceptAny('CHECK', 'EXPECT')) {
    constraints.add(listOf(parenthesized(p, expression)));
    if (p.acceptAll('ON', 'VIOLATION') && !p.acceptAll('DROP', 'ROW')) p.expectAll('FAIL', 'UPDATE');
  } else if (p.acceptAll('PRIMARY', 'KEY') || p.accept('UNIQUE')) {
    constraints.add(keyColumns(p, column));
  } else if (p.acceptAll('FOREIGN', 'KEY') || p.at('REFERENCES')) {
    constraints.add(keyColumns(p, column));
    const table = p.expect('REFERENCES') ? objectName(p) : undefined;
    if (table !== undefined) constraints.foreignKeys.push({ table, columns: p.at('(') ? identifierList(p) : NONE });
  } else {
    p.fail('CHECK, EXPECT, PRIMARY KEY or FOREIGN KEY');
  }
  while (options.some((option) => p.acceptAll(...option)));
}

function keyColumns(p: Parser, column: Identifier | undefined): readonly Expression[] {
  if (column !== undefined && !p.at('(')) {
    return [{ kind: 'name', parts: [column], start: column.start, end: column.end }];
  }
  return parenthesizedList(p, () => {
    const key = columnName(p);
    p.accept('TIMESERIES');
    return key;
  });
}

/** `f [USING COLUMNS (a, b)]`, as a call. */
export function mask(p: Parser): readonly Expression[] {
  return policyCall(p, () => (p.acceptAll('USING', 'COLUMNS') ? parenthesizedList(p, expression) : NONE));
}

/** `f ON (a, b)`, as a call. */
export function rowFilter(p: Parser): readonly Expression[] {
  return policyCall(p, () => (p.expect('ON') ? possiblyEmptyList(p, expression) : NONE));
}

function policyCall(p: Parser, args: () => readonly Expression[]): readonly Expression[] {
  const { start } = p;
  const name = path(p);
  return name === undefined ? NONE : [makeCall(p, name.map(({ key }) => key).join('.'), args(), start)];
}

/** What follows CLUSTER BY. */
export function clusterKeys(p: Parser): readonly Expression[] {
  if (p.acceptAny('AUTO', 'NONE')) return NONE;
  return p.at('(') ? parenthesizedList(p, columnName) : listOf(columnName(p));
}
