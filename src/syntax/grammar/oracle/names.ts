// The names of objects, which may hold a database link or a substitution variable.
import type { Identifier, ObjectName, Path } from '../../ast';
import type { Parser } from '../../parser';
import { isWord } from '../boundaries';
import { path, takeWord } from '../names';
import { asPlaceholders } from './scanner';

/** `t@link` is another table than `t`, so the link, with its domain, stays in the last part. */
export function objectName(p: Parser): ObjectName | undefined {
  const { start } = p;
  const written = path(p);
  if (written === undefined) return undefined;
  const parts = written.map(withPlaceholders);
  while (isWord(p, 0) && (p.token.spelling.startsWith('@') || p.peek(-1).spelling.endsWith('@'))) {
    const before = parts.splice(-1);
    parts.push(joined([...before, withPlaceholders(takeWord(p))], ''), ...(p.accept('.') ? (path(p) ?? []) : []));
  }
  const linked = parts.findIndex(({ text }) => text.includes('@'));
  if (linked >= 0) parts.push(joined(parts.splice(linked)));
  return { parts, start, end: p.previousEnd };
}

function withPlaceholders(word: Identifier): Identifier {
  return word.key.includes('${') ? { ...word, text: asPlaceholders(word.text) } : word;
}

export function joined(parts: Path, separator = '.'): Identifier {
  return {
    text: parts.map(({ text }) => text).join(separator),
    key: parts.map(({ key }) => key).join(separator),
    start: parts[0]?.start ?? 0,
    end: parts.at(-1)?.end ?? 0,
  };
}

/** The columns of `t@link` are qualified by `t` alone. */
export function nameWithoutLink({ parts, end }: ObjectName): Identifier | undefined {
  const last = parts.at(-1);
  if (!last?.text.includes('@')) return undefined;
  const before = (text: string): string => text.slice(0, text.indexOf('@'));
  return { text: before(last.text), key: before(last.key), start: end, end };
}
