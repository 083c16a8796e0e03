// Oracle's own options of columns and constraints.
import { phrases, words } from '../../dialects/dialect';
import type { Parser } from '../../parser';
import { isWord } from '../boundaries';
import { type ColumnDraft, constraint, constraintOptions, type Constraints } from '../columns';
import { expression } from '../expressions';
import { step } from '../ignored';
import { acceptPhrase, parenthesized } from '../lists';
import { numberConstant } from '../literals';
import { objectName } from './names';
import { indexClauses } from './storage';

const COLUMN_FLAGS = phrases(`
  VISIBLE, INVISIBLE, VIRTUAL, MATERIALIZED, SORT, RESERVABLE, NOT RESERVABLE, SALT, NO SALT, DECRYPT, WITH ROWID,
  DROP IDENTITY, ENCRYPT USING <string>, ENCRYPT`).map(words);

const NULL_DEFAULTS = phrases('ON NULL FOR INSERT ONLY, ON NULL FOR INSERT AND UPDATE, ON NULL').map(words);

const SEQUENCE_FLAGS = phrases(`
  NOMINVALUE, NOMAXVALUE, CYCLE, NOCYCLE, NOCACHE, ORDER, NOORDER, KEEP, NOKEEP, SCALE, NOSCALE, EXTEND, NOEXTEND,
  START WITH LIMIT VALUE`).map(words);
const SEQUENCE_NUMBERS = phrases('START WITH, INCREMENT BY, MINVALUE, MAXVALUE, CACHE').map(words);

export function columnOption(p: Parser, column: ColumnDraft, constraints: Constraints): boolean {
  if (acceptPhrase(p, COLUMN_FLAGS) || annotations(p)) return true;
  if (p.at('CONSTRAINT') && ['NOT', 'NULL'].includes(p.peek(2).tag)) p.skip(2);
  if (p.acceptAll('NOT', 'NULL') || p.accept('NULL')) {
    constraintOptions(p, constraints);
  } else if (p.accept('DEFAULT')) {
    acceptPhrase(p, NULL_DEFAULTS);
    column.default = expression(p);
  } else if (p.accept('GENERATED') || p.at('AS')) {
    generated(p, column);
  } else if (p.at('REFERENCES')) {
    constraint(p, constraints, column.name);
  } else if (p.acceptAll('SCOPE', 'IS') || (isWord(p, 1) && p.accept('DOMAIN'))) {
    objectName(p);
  } else {
    // The password is passed over, so that no message can quote it.
    if (!p.acceptAll('IDENTIFIED', 'BY')) return false;
    p.advance();
  }
  return true;
}

function generated(p: Parser, column: ColumnDraft): void {
  if (p.acceptAll('BY', 'DEFAULT')) acceptPhrase(p, NULL_DEFAULTS);
  else p.accept('ALWAYS');
  column.identity = p.expect('AS') && p.accept('IDENTITY');
  if (!column.identity) column.generated = parenthesized(p, expression);
  else if (p.at('(')) parenthesized(p, sequenceOptions);
  else sequenceOptions(p);
}

function sequenceOptions(p: Parser): undefined {
  for (;;) {
    if (acceptPhrase(p, SEQUENCE_FLAGS)) continue;
    if (!acceptPhrase(p, SEQUENCE_NUMBERS)) return;
    numberConstant(p);
  }
}

function annotations(p: Parser): boolean {
  if (!p.atPair('ANNOTATIONS', '(')) return false;
  p.advance();
  step(p);
  return true;
}

export function constraintOption(p: Parser, constraints: Constraints): boolean {
  if (p.acceptAll('USING', 'INDEX')) indexClauses(p, constraints);
  else if (p.acceptAll('EXCEPTIONS', 'INTO')) objectName(p);
  else return p.acceptAny('ENABLE', 'DISABLE', 'VALIDATE', 'NOVALIDATE', 'PRECHECK', 'NOPRECHECK');
  return true;
}

/** The entries that say what is logged, when a row is valid, or what a reference points into. */
export function tableElement(p: Parser): boolean {
  if (!p.atPair('SUPPLEMENTAL', 'LOG') && !p.atPair('PERIOD', 'FOR') && !p.atPair('SCOPE', 'FOR')) return false;
  p.skip(2);
  while (!p.hasFailed() && (isWord(p, 0) || p.at('(') || p.at('.'))) step(p);
  return true;
}
