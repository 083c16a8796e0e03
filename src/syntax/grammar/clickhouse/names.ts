// Names that are parameters, that have dots inside, or that are given as values.
import type { Expression, Identifier, ObjectName, Path } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { stringOf } from '../common/nodes';
import { anyWord, plainObjectName } from '../names';
import { isAlias } from './aliases';

export function objectName(p: Parser): ObjectName | undefined {
  const name = plainObjectName(p);
  return name && { ...name, parts: withPlaceholders(name.parts) };
}

/** `{db:Identifier}` is the placeholder `${db}`. */
export function withPlaceholders(parts: Path): Path {
  if (!parts.some(({ text }) => text.startsWith('{'))) return parts;
  return parts.map((part) => {
    const text = part.text.replace(/^\{\s*(\w+)\s*:\s*Identifier\s*\}$/, '$${$1}');
    return { ...part, text, key: text.toLowerCase() };
  });
}

/** The name of a column, of which `n.a` is one. */
export function dottedWord(p: Parser): Identifier | undefined {
  let name = anyWord(p);
  while (name && p.accept('.')) {
    const part = anyWord(p);
    name = part && {
      text: `${name.text}.${part.text}`,
      key: `${name.key}.${part.key}`,
      start: name.start,
      end: part.end,
    };
  }
  return name;
}

export function onCluster(p: Parser): boolean {
  if (!p.acceptAll('ON', 'CLUSTER')) return false;
  if (p.at('{') && isWord(p, 1) && p.peek(2).tag === '}') p.skip(3);
  else if (!p.accept(Tag.string)) anyWord(p);
  return true;
}

/** The name of an object, and the ON CLUSTER that may follow it. */
export function clusteredName(p: Parser): ObjectName | undefined {
  const name = objectName(p);
  onCluster(p);
  return name;
}

/** The table that arguments name, each as a string or a bare name. `currentDatabase()` and `''` add nothing. */
export function tableNamedBy(p: Parser, table: Expression, database?: Expression): ObjectName {
  const { start, end } = table;
  const isCurrent = !database || isCurrentDatabase(database);
  const qualifier = isCurrent ? NONE : partsOf(p, database);
  const parts = partsOf(p, table);
  if (qualifier && parts?.length)
    return { parts: [...qualifier, ...parts], start: parts[0]?.start ?? start, end: parts.at(-1)?.end ?? end };
  return { parts: NONE, computed: { kind: 'missing', start, end }, start, end };
}

export function isCurrentDatabase(value: Expression | undefined): boolean {
  return value?.kind === 'call' && /^(?:current_?)?database$/.test(value.name);
}

function partsOf(p: Parser, value: Expression): Path | undefined {
  const [head, tail, more] = value.kind === 'operation' && value.operator === '||' ? value.operands : NONE;
  if (tail && !more && isCurrentDatabase(head) && stringOf(tail)?.startsWith('.')) return partsOf(p, tail);
  if (value.kind === 'name') return isAlias(p, value) ? undefined : value.parts;
  const written = stringOf(value);
  if (written === undefined) return undefined;
  // A word gets its place in the string only if no escape has moved it.
  const isVerbatim = value.end - value.start === written.length + 2;
  return Array.from(written.matchAll(/[^.`"]+/g), ({ 0: text, index }) => {
    const start = isVerbatim ? value.start + 1 + index : value.start;
    return { text, key: text.toLowerCase(), start, end: isVerbatim ? start + text.length : start };
  });
}
