// The shared table of rules must be filled in last, so it is loaded first.
import '../statements';
import type { Grammar } from '../grammar';
import { afterArguments, callArguments } from './calls';
import { columnOption, keyColumn, tableElement } from './columns';
import { alias, operand, precedence, predicate, suffix } from './expressions';
import { extensionRule, relation, relationOptions } from './relations';
import { isQuery, limits, query, queryPrimary, row, select } from './select';
import { statementBody } from './statements';
import { dataType } from './types';
import { assignment } from './writes';

export const mysqlGrammar: Grammar = {
  statement: statementBody,
  query,
  select,
  row,
  dataType,
  assignment,
  limits,
  keyColumn,
  relationOptions,
  isQuery,
  queryPrimary,
  operand,
  suffix,
  precedence,
  predicate,
  callArguments,
  alias,
  relation,
  extensionRule,
  tableElement,
  columnOption,
  afterArguments,
  endsBatch: (p) => p.text.slice(p.start, p.end) !== ';',
};
