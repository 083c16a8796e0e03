import type { Expression, Extension, GeneratedColumn, Join } from '../../ast';
import { words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { operation } from '../expressions';
import { bareOrList, commaList, type Rule } from '../lists';
import { takeWord } from '../names';
import { relationPrimary } from '../relations';
import { aliasable } from './aliases';
import { dottedWord } from './names';
import { item } from './queries';

/** They come in almost any order. */
const BEFORE_JOIN = new Set(
  words('GLOBAL LOCAL ANY ALL ASOF SEMI ANTI ONLY INNER LEFT RIGHT FULL OUTER CROSS PASTE NATURAL ARRAY'),
);

const MAX_JOIN_WORDS = 5;

export function extensionRule(p: Parser): Rule<Extension> | undefined {
  let ahead = 0;
  while (ahead < MAX_JOIN_WORDS && BEFORE_JOIN.has(p.peek(ahead).tag)) ahead++;
  return p.peek(ahead).tag === 'JOIN' ? join : undefined;
}

/** Even a SEMI or an ANTI join offers the columns of both sides. */
function join(p: Parser): Join | undefined {
  const { start } = p;
  const written = new Set<string>();
  while (!p.accept('JOIN')) written.add(takeWord(p).key);
  if (written.has('array')) return arrayJoin(p, start);
  const type = (['left', 'right', 'full', 'cross'] as const).find((side) => written.has(side)) ?? 'inner';
  const relation = relationPrimary(p);
  const on = p.accept('ON') ? aliasable(p) : undefined;
  const using = !on && p.accept('USING') ? bareOrList(p, dottedWord) : NONE;
  const natural = written.has('natural');
  return relation && { kind: 'join', type, natural, relation, on, using, start, end: p.previousEnd };
}

/** From after JOIN. With no alias of its own, an array's name stands for its elements, and has the same source. */
export function arrayJoin(p: Parser, start: number): Join {
  const first = p.start;
  const columns: GeneratedColumn[] = [];
  const unnamed: Expression[] = [];
  for (const { expression, aliases, ...span } of commaList(p, item)) {
    const [name] = aliases;
    const keepsName =
      expression.kind === 'name' && expression.parts.length === 1 && expression.parts[0]?.key === name?.key;
    if (name && !keepsName) columns.push({ name, from: [expression], is: 'element', hidden: true, ...span });
    else unnamed.push(expression);
  }
  const end = p.previousEnd;
  const relation = { kind: 'generated', columns, alias: undefined, start: Math.min(first, end), end } as const;
  const on = unnamed.length > 0 ? operation(p, 'array join', unnamed, relation.start) : undefined;
  return { kind: 'join', type: 'cross', natural: false, relation, on, using: NONE, start: Math.min(start, end), end };
}
