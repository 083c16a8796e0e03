import type { Identifier, Select, Star } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { renaming } from '../common/clauses';
import { hierarchyClauses } from '../common/oracle-style';
import { afterItem, intoVariables, postFilter, replacement, selectBy, type SelectRules } from '../common/select';
import { commaList, oneOrList, parenthesizedList } from '../lists';
import { stringConstant } from '../literals';
import { identifier, path } from '../names';
import { setQuantifier } from '../select';

let rules: SelectRules | undefined;

export function select(p: Parser): Select {
  rules ??= {
    afterItem: afterItem('QUALIFY MINUS'),
    trailingComma: true,
    modifiers(p, draft) {
      draft.distinct = setQuantifier(p);
      p.acceptAll('TOP', Tag.number);
    },
    clause(p, draft) {
      const hierarchy = hierarchyClauses(p);
      if (hierarchy) draft.hierarchy = hierarchy;
      if (hierarchy ?? postFilter(p, draft, 'QUALIFY')) return true;
      return draft.from === undefined && intoVariables(p, () => commaList(p, variableName));
    },
  };
  return selectBy(p, rules);
}

export function variableName(p: Parser): Identifier | undefined {
  p.accept(':');
  return identifier(p);
}

export function starModifiers(p: Parser): Pick<Star, 'except' | 'changes'> {
  const pattern = p.accept('ILIKE') ? stringConstant(p) : undefined;
  const except = p.accept('EXCLUDE') ? oneOrList(p, path) : NONE;
  const replaced = p.accept('REPLACE') ? parenthesizedList(p, replacement) : NONE;
  const renamed = p.accept('RENAME') ? oneOrList(p, renaming) : NONE;
  const isChanged = pattern !== undefined || replaced.length > 0 || renamed.length > 0;
  return { except, changes: isChanged ? { pattern, replaced, renamed } : undefined };
}
