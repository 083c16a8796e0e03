import type { Extension, Join } from '../../ast';
import { words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { both, expression, expressionAfter } from '../expressions';
import { parenthesized, type Rule } from '../lists';
import { identifierList } from '../names';
import { joinType, relationPrimary } from '../relations';
import { matchRecognize } from '../common/match-recognize';
import { pivot } from './pivot';

const JOIN_WORDS = new Set(words('NATURAL INNER CROSS LEFT RIGHT FULL OUTER'));

export function extensionRule(p: Parser): Rule<Extension> | undefined {
  if (p.at('PIVOT')) return pivot;
  if (p.at('MATCH_RECOGNIZE')) return matchRecognize;
  let ahead = 0;
  while (JOIN_WORDS.has(p.peek(ahead).tag)) ahead++;
  return ['ASOF', 'DIRECTED'].includes(p.peek(ahead).tag) && p.peek(ahead + 1).tag === 'JOIN' ? join : undefined;
}

/** ASOF and DIRECTED joins. */
function join(p: Parser): Join | undefined {
  const { start } = p;
  const isAsOf = p.accept('ASOF');
  const natural = p.accept('NATURAL');
  const type = isAsOf ? 'left' : joinType(p);
  p.accept('DIRECTED');
  const relation = p.expect('JOIN') ? relationPrimary(p) : undefined;
  const match = isAsOf && p.expect('MATCH_CONDITION') ? parenthesized(p, expression) : undefined;
  const on = both(match, expressionAfter(p, 'ON'));
  const using = p.accept('USING') ? identifierList(p) : NONE;
  return relation && { kind: 'join', type, natural, relation, on, using, start, end: p.previousEnd };
}
