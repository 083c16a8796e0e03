// The shared table of rules must be filled in last, so it is loaded first.
import '../statements';
import type { Grammar } from '../grammar';
import { afterArguments, callArguments } from './calls';
import { index, operand, predicate, suffix } from './expressions';
import { objectName } from './paths';
import { pipeStage, query } from './pipes';
import { alias } from './ported';
import { extensionRule, relation, relationOptions, tableAlias } from './relations';
import { isQuery, queryPrimary, select, setMatching, setPrefixLength, starModifiers } from './select';
import { statementBody } from './statements';
import { columnOption, tableElement } from './tables';
import { dataType } from './types';
import { mergeAction } from './writes';

export const bigqueryGrammar: Grammar = {
  statement: statementBody,
  query,
  select,
  dataType,
  objectName,
  tableAlias,
  mergeAction,
  index,
  starModifiers,
  relationOptions,
  isQuery,
  queryPrimary,
  pipeStage,
  operand,
  suffix,
  predicate,
  callArguments,
  alias,
  relation,
  extensionRule,
  tableElement,
  columnOption,
  afterArguments,
  setPrefixLength,
  setMatching,
};
