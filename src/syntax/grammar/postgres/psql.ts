// The backslash commands that bear on lineage.
import type { Identifier, Query, StatementBody } from '../../ast';
import type { Parser } from '../../parser';
import { assigning, subqueryOf } from '../common/variables';
import { outputNames } from './output-names';

/** A quoted or bare argument. One in backticks is the output of a shell command. */
const ARGUMENT = /'((?:[^']|'')*)'|:['"]?(\w+)['"]?|`[^`]*`|[^\s':`]+/g;

function takeArguments(p: Parser): string {
  const text = p.text.slice(p.start + p.token.tag.length, p.end).replace(/\\\\$/, '');
  p.advance();
  return text.trim();
}

/** `\set name value`, whose arguments are joined into one value. */
export function setVariable(p: Parser): StatementBody | undefined {
  const [, key, rest = ''] = /^(\w+)\s([^]*)$/.exec(takeArguments(p)) ?? [];
  if (key === undefined) return undefined;
  const pieces = [...rest.matchAll(ARGUMENT)].map(([whole, quoted, variable]) => {
    if (whole.startsWith('`')) return `\${${key}}`;
    return variable === undefined ? (quoted?.replaceAll("''", "'") ?? whole) : `\${${variable}}`;
  });
  return { kind: 'set-option', key, value: pieces.join('') };
}

/** What a query is when `\gset` or `\gexec` follows it. */
export function psqlEnding(p: Parser, rows: Query): StatementBody | undefined {
  if (p.accept('\\gexec')) {
    return {
      kind: 'unfollowed',
      message: 'The rows of this query are run as SQL, so what they read and write is unknown.',
    };
  }
  if (!p.at('\\gset')) return undefined;
  const prefix = takeArguments(p);
  const names = outputNames(rows).map((name): Identifier => {
    const text = prefix + (name ?? '?column?');
    return { text, key: `:${text}`, start: rows.start, end: rows.start };
  });
  return names.length > 0 ? assigning(p, names, subqueryOf(rows), 'set') : undefined;
}
