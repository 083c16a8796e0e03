// The shared table of rules must be filled in last, so it is loaded first.
import '../statements';
import type { Grammar } from '../grammar';
import { limitClauses } from '../common/select';
import { columnOption, constraintOption, tableElement } from './columns';
import { callArguments, operand } from './expressions';
import { extensionRule } from './joins';
import { relation, relationOptions } from './relations';
import { select, starModifiers } from './select';
import { statementBody } from './statements';
import { dataType } from './types';

export const snowflakeGrammar: Grammar = {
  statement: statementBody,
  select,
  dataType,
  limits: limitClauses,
  tableElement,
  columnOption,
  constraintOption,
  starModifiers,
  relationOptions,
  operand,
  callArguments,
  relation,
  extensionRule,
};
