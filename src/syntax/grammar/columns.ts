// Column definitions and constraints, for CREATE and ALTER.
import type { ColumnDefinition, Expression, ForeignKey, Identifier } from '../ast';
import { phrases, words } from '../dialects/dialect';
import { Flag, Tag } from '../lexer/lexeme';
import { NONE, type Parser } from '../parser';
import { atStatementEnd, isWord } from './boundaries';
import { makeCall } from './calls';
import { expression } from './expressions';
import { acceptPhrase, append, listOf, parenthesized, parenthesizedList, possiblyEmptyList } from './lists';
import { numberConstant, parameterLength, stringConstant } from './literals';
import { anyWord, atName, columnName, identifierList, nameOf, objectName, path } from './names';
import { dataType } from './types';

const OPTION_WORDS = new Set(words('COMMENT MASK GENERATED CONSTRAINT'));

const CONSTRAINT_OPTIONS = [
  ...phrases(`
    ENFORCED, NOT ENFORCED, DEFERRABLE, NOT DEFERRABLE, INITIALLY DEFERRED, INITIALLY IMMEDIATE, RELY, NORELY,
    ENABLE NOVALIDATE, MATCH FULL, MATCH SIMPLE, MATCH PARTIAL`),
  ...phrases('CASCADE, RESTRICT, SET NULL, SET DEFAULT, NO ACTION').flatMap((action) => [
    `ON UPDATE ${action}`,
    `ON DELETE ${action}`,
  ]),
].map(words);

/** What the definitions of a table say about it, beyond its columns. */
export class Constraints {
  readonly expressions: Expression[] = [];
  readonly foreignKeys: ForeignKey[] = [];
  primaryKey: readonly Identifier[] | undefined;

  add(expressions: readonly Expression[]): void {
    append(this.expressions, expressions);
  }

  /** Adds the columns of a key, and gives their names. */
  addKey(columns: readonly Expression[], isPrimary = false): readonly Identifier[] {
    this.add(columns);
    const names = columns.flatMap((column) => (column.kind === 'name' ? column.parts : NONE));
    if (isPrimary) this.primaryKey = names;
    return names;
  }
}

/** A definition that its options, which come in any order, are still filling in. */
export type ColumnDraft = { -readonly [Key in keyof ColumnDefinition]: ColumnDefinition[Key] };

/** `(a INT, b STRING, CONSTRAINT …)`. */
export function tableElements(p: Parser, constraints: Constraints): readonly ColumnDefinition[] {
  return possiblyEmptyList(p, () => tableElement(p, constraints));
}

/** Gives nothing for an element that is not a column. */
export function tableElement(p: Parser, constraints: Constraints): ColumnDefinition | undefined {
  if (p.dialect.grammar.tableElement?.(p, constraints)) return undefined;
  if (!atConstraint(p)) return columnDefinition(p, constraints);
  // Pipelines take expectations with no commas between them.
  do constraint(p, constraints, undefined);
  while (p.at('CONSTRAINT'));
  return undefined;
}

export function columnDefinition(p: Parser, constraints: Constraints): ColumnDefinition | undefined {
  const name = anyWord(p);
  return name && columnNamed(p, name, constraints);
}

export function untypedColumn(name: Identifier): ColumnDraft {
  const { start, end } = name;
  return {
    name,
    type: undefined,
    comment: undefined,
    generated: undefined,
    default: undefined,
    identity: false,
    start,
    end,
  };
}

/** The rest of a column's definition. A view's columns have no type. */
export function columnNamed(p: Parser, name: Identifier, constraints: Constraints): ColumnDefinition {
  const column = untypedColumn(name);
  const { columnOption: ownOption } = p.dialect.grammar;
  if (!ownOption?.(p, column, constraints) && atName(p) && !p.atAny(OPTION_WORDS)) column.type = dataType(p);
  while (p.is(Flag.word) && (ownOption?.(p, column, constraints) === true || columnOption(p, column, constraints)));
  column.end = p.previousEnd;
  return column;
}

function columnOption(p: Parser, column: ColumnDraft, constraints: Constraints): boolean {
  if (atComment(p) && p.accept('COMMENT')) column.comment = stringConstant(p);
  else if (p.accept('DEFAULT')) column.default = expression(p);
  else if (p.accept('COLLATE')) path(p);
  else if (p.is(Flag.placeholder)) p.advance();
  else if (p.accept('MASK')) constraints.add(mask(p));
  else if (p.accept('GENERATED')) {
    if (!p.acceptAll('BY', 'DEFAULT')) p.expect('ALWAYS');
    column.identity = p.expect('AS') && p.accept('IDENTITY');
    if (!column.identity) column.generated = parenthesized(p, expression);
    else if (p.at('(')) parenthesized(p, identityOptions);
  } else if (atConstraint(p) || p.at('REFERENCES') || p.at('UNIQUE')) constraint(p, constraints, column.name);
  else return p.acceptAll('NOT', 'NULL') || p.accept('NULL');
  return true;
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
export function constraint(p: Parser, constraints: Constraints, column: Identifier | undefined): void {
  if (p.accept('CONSTRAINT')) anyWord(p);
  if (p.acceptAny('CHECK', 'EXPECT')) {
    constraints.add(listOf(parenthesized(p, expression)));
    if (p.acceptAll('ON', 'VIOLATION') && !p.acceptAll('DROP', 'ROW')) p.expectAll('FAIL', 'UPDATE');
  } else if (p.acceptAll('PRIMARY', 'KEY') || p.accept('UNIQUE')) {
    const isPrimary = p.peek(-1).tag === 'KEY';
    constraints.addKey(keyColumns(p, column), isPrimary);
  } else if (p.acceptAll('FOREIGN', 'KEY') || p.at('REFERENCES')) {
    const from = constraints.addKey(keyColumns(p, column));
    const table = p.expect('REFERENCES') ? objectName(p) : undefined;
    if (table !== undefined)
      constraints.foreignKeys.push({ from, table, columns: p.at('(') ? identifierList(p) : NONE });
  } else {
    p.fail('CHECK, EXPECT, PRIMARY KEY or FOREIGN KEY');
  }
  constraintOptions(p, constraints);
}

export function constraintOptions(p: Parser, constraints: Constraints): void {
  while (p.dialect.grammar.constraintOption?.(p, constraints) === true || acceptPhrase(p, CONSTRAINT_OPTIONS));
}

export function keyColumns(p: Parser, column: Identifier | undefined): readonly Expression[] {
  return column !== undefined && !p.at('(')
    ? [nameOf(column)]
    : parenthesizedList(p, p.dialect.grammar.keyColumn ?? keyColumn);
}

function keyColumn(p: Parser): Expression | undefined {
  const key = columnName(p);
  p.accept('TIMESERIES');
  return key;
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
