// The `NAME = value` settings, tags and policies that most objects take.
import type { Expression } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { afterDottedName, isWord } from '../boundaries';
import { expression } from '../expressions';
import { acceptPhrase, parenthesized, parenthesizedList } from '../lists';
import { numberConstant, takeString } from '../literals';
import { objectName, path } from '../names';

const POLICIES = phrases('MASKING, PROJECTION, AGGREGATION, JOIN, ROW ACCESS, STORAGE LIFECYCLE').map((kind) =>
  words(`${kind} POLICY`),
);

const POLICY_COLUMNS = phrases('USING, ON, ENTITY KEY, ALLOWED JOIN KEYS').map(words);

const FLAGS = phrases('COPY GRANTS, COPY TAGS, REQUIRE USER').map(words);

export function atSetting(p: Parser): boolean {
  return isWord(p, 0) && p.peek(afterDottedName(p, 0)).tag === '=';
}

/** Reads `NAME = value`, and gives the name in capitals, with the value's content or text. */
export function setting(p: Parser): [name: string, value: string] {
  const name = p.token.text.toUpperCase();
  p.skip(afterDottedName(p, 0) + 1);
  return [name, settingValue(p)];
}

function settingValue(p: Parser): string {
  const { start } = p;
  if (p.at(Tag.string)) return takeString(p);
  if (p.at('(')) parenthesized(p, group);
  else if (p.at(Tag.number) || p.at('-')) numberConstant(p);
  else if (isWord(p, 0) || p.at(':')) objectName(p);
  else if (!p.accept(Tag.location)) p.fail('a value');
  return p.textFrom(start);
}

/** Values or settings, which need no commas between them. */
function group(p: Parser): undefined {
  while (!p.at(')') && !p.hasFailed()) {
    settingValue(p);
    if (p.accept('=')) settingValue(p);
    p.accept(',');
  }
}

/** Reads all the settings that come next. */
export function settings(p: Parser): Map<string, string> {
  const found = new Map<string, string>();
  while (atSetting(p)) {
    found.set(...setting(p));
    p.accept(',');
  }
  return found;
}

/** Reads one tag list, contact list, policy or flag, and gives the columns that it reads. Nothing if none comes next. */
export function governance(p: Parser): readonly Expression[] | undefined {
  if (acceptPhrase(p, FLAGS)) return NONE;
  const ahead = p.at('WITH') ? 1 : 0;
  if (['TAG', 'CONTACT'].includes(p.peek(ahead).tag) && p.peek(ahead + 1).tag === '(') {
    p.skip(ahead + 1);
    parenthesized(p, group);
    return NONE;
  }
  const policy = POLICIES.find((phrase) => phrase.every((tag, index) => p.peek(ahead + index).tag === tag));
  if (policy === undefined) return undefined;
  p.skip(ahead + policy.length);
  path(p);
  const columns = acceptPhrase(p, POLICY_COLUMNS) ? parenthesizedList(p, expression) : NONE;
  p.accept('FORCE');
  return columns;
}

/** Reads `EXECUTE AS …`, if that comes next. */
export function executeAs(p: Parser): boolean {
  if (!p.acceptAll('EXECUTE', 'AS')) return false;
  p.accept('RESTRICTED');
  if (p.accept('USER')) path(p);
  else p.expectAny('CALLER', 'OWNER');
  if (p.acceptAll('USE', 'SECONDARY', 'ROLES')) while (path(p) && p.accept(','));
  return true;
}
