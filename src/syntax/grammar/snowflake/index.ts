// The shared table of rules must be filled in last, so it is loaded first.
import '../statements';
import type { Grammar } from '../grammar';
import { callArguments, operand } from './expressions';
import { extensionRule } from './joins';
import { relation, relationOptions } from './relations';
import { limits, select, starModifiers } from './select';
import { statementBody } from './statements';
import { dataType } from './types';

export const snowflakeGrammar: Grammar = {
  statement: statementBody,
  select,
  dataType,
  limits,
  starModifiers,
  relationOptions,
  operand,
  callArguments,
  relation,
  extensionRule,
};
