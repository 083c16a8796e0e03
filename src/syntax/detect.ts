import type { Script } from './ast';
import { DEFAULT_DIALECT, type Dialect, DIALECT_NAMES, dialectNamed } from './dialects';

export interface Parsed {
  readonly dialect: Dialect;
  readonly script: Script;
}

const OTHERS = DIALECT_NAMES.map(dialectNamed).filter((dialect) => dialect !== DEFAULT_DIALECT);

const COMMENTS_AND_STRINGS = /--.*|\/\*[^]*?(?:\*\/|$)|\{#[^]*?(?:#\}|$)|'[^'\n]*'?|"[^"\n]*"?/g;

/**
 * Parses a file in the dialect that its path or text shows signs of. An error is never a sign, so a half-typed file
 * keeps its dialect. It is only a reason to look for signs, which spares most files the search.
 */
export function parseDetecting(path: string, text: string, parseAs: (dialect: Dialect) => Parsed): Parsed {
  const usual = parseAs(DEFAULT_DIALECT);
  const isClean = usual.script.errors.length === 0;
  for (const dialect of OTHERS) {
    const isNamed = dialect.signs.path?.test(path) ?? false;
    if (!isNamed && isClean && !callsAny(usual.script, dialect.signs.functions)) continue;
    const code = text.replace(COMMENTS_AND_STRINGS, (passed) => (passed.startsWith('"') ? '""' : ' '));
    if (DEFAULT_DIALECT.signs.text.test(code) || !(isNamed || dialect.signs.text.test(code))) continue;
    const other = parseAs(dialect);
    if (!isClean || other.script.errors.length === 0) return other;
  }
  return usual;
}

function callsAny({ statements }: Script, names: ReadonlySet<string> | undefined): boolean {
  return names !== undefined && statements.some(({ functions }) => functions.some((name) => names.has(name)));
}
