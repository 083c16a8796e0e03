// SET and RESET, of which only the search path bears on lineage.
import type { Identifier, Query, StatementBody, Use } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { ignore, passOver, requireMore } from '../ignored';
import { commaList } from '../lists';
import { takeString } from '../literals';
import { nameOrVariable } from './names';

/** No table of the workspace is found in these. */
const SPECIAL_SCHEMAS = ['', '$user', 'pg_catalog', 'pg_temp'];

const NO_SCHEMA: Use = { kind: 'use', level: 'schema', name: undefined };

export function set(p: Parser): StatementBody | undefined {
  p.advance();
  p.acceptAny('SESSION', 'LOCAL');
  if (p.accept('SCHEMA') || atSearchPath(p)) return searchPath(p);
  requireMore(p);
  passOver(p);
  return undefined;
}

function atSearchPath(p: Parser): boolean {
  return p.token.key === 'search_path' && (p.peek(1).tag === 'TO' || p.peek(1).tag === '=');
}

/** From `search_path` on, or from the list. */
export function searchPath(p: Parser): Use {
  if (atSearchPath(p)) p.skip(2);
  return p.accept('DEFAULT') ? NO_SCHEMA : useOf(commaList(p, schema));
}

function schema(p: Parser): Identifier | undefined {
  const { start, end } = p;
  const isVariable = p.atPair(':', Tag.string) && p.accept(':');
  if (!p.at(Tag.string)) return nameOrVariable(p);
  const text = isVariable ? `\${${takeString(p)}}` : takeString(p);
  return { text, key: p.dialect.fold(text, true), start, end };
}

function useOf(schemas: readonly Identifier[]): Use {
  const [first, ...fallbacks] = schemas.filter(({ key }) => !SPECIAL_SCHEMAS.includes(key));
  return first ? { ...NO_SCHEMA, name: { parts: [first], start: first.start, end: first.end }, fallbacks } : NO_SCHEMA;
}

export function reset(p: Parser): StatementBody {
  const resetsPath = ['search_path', 'all'].includes(p.peek(1).key);
  const ignored = ignore(p);
  return resetsPath ? NO_SCHEMA : ignored;
}

/** `SELECT set_config('search_path', 'a, b', false)`, which is how pg_dump sets it. */
export function searchPathCall(p: Parser, rows: Query): Use | undefined {
  const call = rows.kind === 'select' && !rows.from && rows.items.length === 1 ? rows.items[0]?.expression : undefined;
  if (call?.kind !== 'call' || !/^(?:pg_catalog\.)?set_config$/.test(call.name)) return undefined;
  const [setting, value] = call.args;
  if (setting?.kind !== 'literal' || setting.value.toLowerCase() !== 'search_path' || !value) return undefined;
  const { start, end } = value;
  if (value.kind !== 'literal')
    return { ...NO_SCHEMA, name: { parts: NONE, computed: { kind: 'missing', start, end }, start, end } };
  return useOf(
    value.value.split(',').map((entry) => {
      const text = entry.trim().replace(/^"|"$/g, '');
      return { text, key: p.dialect.fold(text, entry.includes('"')), start, end };
    }),
  );
}
