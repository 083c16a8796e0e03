// The shared table of rules must be filled in last, so it is loaded first.
import '../statements';
import { postgresGrammar } from '../postgres';
import type { VariantGrammar } from '../postgres/variant';
import { afterChange, asOfSystemTime, joinHint, objectName, relation, relationOptions, suffix } from './queries';
import { statementBody, writeRule } from './statements';
import { alteration, columnOption, constraintOption, tableClause, tableElement } from './tables';

export const cockroachdbGrammar: VariantGrammar = {
  ...postgresGrammar,
  statement: statementBody,
  objectName,
  relation,
  relationOptions,
  suffix,
  tableElement,
  columnOption,
  constraintOption,
  writeRule,
  afterChange,
  selectClause: asOfSystemTime,
  joinHint,
  tableClause,
  alteration,
};
