// The shared table of rules must be filled in last, so it is loaded first.
import '../statements';
import type { Grammar } from '../grammar';
import { callArguments, parametricArguments } from './calls';
import { columnOption } from './columns';
import { extensionRule } from './joins';
import { objectName } from './names';
import { index, operand, suffix } from './operands';
import { precedence, predicate, ternary } from './operators';
import { limits, sortDirection } from './ordering';
import { isQuery, query, queryPrimary } from './queries';
import { relation, relationOptions } from './relations';
import { starModifiers } from './stars';
import { statementBody } from './statements';
import { dataType } from './types';

export const clickhouseGrammar: Grammar = {
  statement: statementBody,
  query,
  isQuery,
  queryPrimary,
  limits,
  sortDirection,
  starModifiers,
  relation,
  relationOptions,
  extensionRule,
  operand,
  suffix,
  index,
  precedence,
  predicate,
  afterExpression: ternary,
  callArguments,
  afterCall: parametricArguments,
  objectName,
  dataType,
  columnOption,
};
