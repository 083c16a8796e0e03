// The shared table of rules must be filled in last, so it is loaded first.
import '../statements';
import { afterArguments, callArguments } from './calls';
import { columnOption, constraintOption, keyColumn, tableConstraint } from './columns';
import { index, operand, precedence, predicate, suffix } from './expressions';
import { objectName } from './names';
import { extensionRule, relation, relationOptions } from './relations';
import { cte, isQuery, limits, query, queryPrimary, select, sortDirection } from './select';
import { statementBody } from './statements';
import { dataType } from './types';
import type { VariantGrammar } from './variant';
import { assignment, mergeAction, target } from './writes';

export const postgresGrammar: VariantGrammar = {
  statement: statementBody,
  query,
  cte,
  select,
  dataType,
  objectName,
  target,
  assignment,
  mergeAction,
  sortDirection,
  limits,
  index,
  keyColumn,
  relationOptions,
  isQuery,
  queryPrimary,
  operand,
  suffix,
  precedence,
  predicate,
  callArguments,
  relation,
  extensionRule,
  tableElement: tableConstraint,
  columnOption,
  constraintOption,
  afterArguments,
};
