// The shared table of rules must be filled in last, so it is loaded first.
import '../statements';
import { limitClauses } from '../common/select';
import type { Grammar } from '../grammar';
import { afterArguments, afterCall, callArguments } from './calls';
import { columnOption, constraintOption, tableElement } from './columns';
import { operand, precedence, predicate, suffix } from './expressions';
import { objectName } from './names';
import { cte, query, select } from './queries';
import { extensionRule, relation, relationOptions } from './relations';
import { statementBody } from './statements';
import { dataType } from './types';
import { mergeAction, target } from './writes';

export const oracleGrammar: Grammar = {
  statement: statementBody,
  endsBatch: (p) => p.text[p.start] === '/',
  query,
  cte,
  select,
  dataType,
  objectName,
  target,
  mergeAction,
  limits: limitClauses,
  relationOptions,
  operand,
  suffix,
  precedence,
  predicate,
  callArguments,
  relation,
  extensionRule,
  tableElement,
  columnOption,
  constraintOption,
  afterArguments,
  afterCall,
};
