import { type ColumnLevelName, DIALECT_NAMES, DIALECT_TITLES, type DialectChoice } from '../model/dialect-name';
import type { Script } from './ast';
import { DEFAULT_DIALECT, dialectNamed } from './dialects';

/** What a file itself shows of its dialect, whatever lies around it. */
export interface Sign extends DialectChoice {
  readonly name: ColumnLevelName;
  /** The start of the path that names the dialect. The sign says nothing of the files outside it. */
  readonly within: string;
}

/** Gives the same script each time that it is asked for one dialect. */
export type ParseAs = (name: ColumnLevelName) => Script;

/** Where several fit equally well, the first wins, so CockroachDB stands before the dialect that it extends. */
const OTHERS = DIALECT_NAMES.filter((name) => name !== 'databricks');

/** MySQL runs what is in a comment that begins with `!`. */
const COMMENTS_AND_STRINGS = /--.*|\/\*(?!!)[^]*?(?:\*\/|$)|\{#[^]*?(?:#\}|$)|'[^'\n]*'?|"[^"\n]*"?/g;

/** What other dialects write, and Databricks SQL takes without an error. */
const SUSPECT =
  /`|::|\$\$|\b(?:(?:big)?serial|jsonb|bytea|timestamptz|search_path|n?varchar2|sysdate|dual|u?int64|float64|engine)\b/i;

/**
 * An error is never a sign, so a half-typed file keeps its dialect. It is only a reason to look for signs, which spares
 * most Databricks files the search.
 */
export function signOf(path: string, text: string, parseAs: ParseAs): Sign | undefined {
  const named = signInPath(path);
  if (!named && !isWorthSearching(text, parseAs('databricks'))) return undefined;
  const code = codeOf(text);
  const own = signInCode('databricks', code);
  if (own) return own;

  const errorsIn = (name: ColumnLevelName): number => parseAs(name).errors.length;
  // A file's own name speaks for that file alone, while what it holds speaks for those around it too.
  if (named && errorsIn(named.name) === 0)
    return (named.within === path ? signInCode(named.name, code) : undefined) ?? named;
  const hasBackticks = /`[^`\n]+`/.test(code);
  const fits = ({ name }: Sign): boolean =>
    errorsIn(name) === 0 ||
    (hasBackticks && !dialectNamed(name).lexical.nameQuotes.includes('`')
      ? errorsIn(name) < errorsIn('databricks')
      : errorsIn('databricks') > 0 || name !== named?.name);
  const shown = OTHERS.flatMap((name) => signInCode(name, code) ?? []);
  const fitting = (named ? [named, ...shown] : shown).filter(fits);
  return fitting.sort((a, b) => errorsIn(a.name) - errorsIn(b.name))[0];
}

/** For a file that `signOf` had no cause to search. */
export function showsDatabricks(text: string): boolean {
  const { text: signs } = DEFAULT_DIALECT.signs;
  return signs.test(text) && signs.test(codeOf(text));
}

function isWorthSearching(text: string, { errors, statements }: Script): boolean {
  const isForeign = (call: string): boolean => FOREIGN_FUNCTIONS.has(call);
  return errors.length > 0 || SUSPECT.test(text) || statements.some(({ functions }) => functions.some(isForeign));
}

const FOREIGN_FUNCTIONS = new Set(OTHERS.flatMap((name) => [...(dialectNamed(name).signs.functions ?? [])]));

function codeOf(text: string): string {
  return text.replace(COMMENTS_AND_STRINGS, (passed) => (passed.startsWith('"') ? '""' : ' '));
}

function signInCode(name: ColumnLevelName, code: string): Sign | undefined {
  const found = dialectNamed(name).signs.text.exec(code)?.[0].replace(/\s+/g, ' ').trim();
  if (found === undefined) return undefined;
  const shortened = found.length > 40 ? `${found.slice(0, 40)}…` : found;
  return { name, reason: `it has "${shortened}", a sign of ${DIALECT_TITLES[name]}`, within: '' };
}

/** The last part of the path that names a dialect decides. */
function signInPath(path: string): Sign | undefined {
  let sign: Sign | undefined;
  for (const name of OTHERS) {
    const match = dialectNamed(name).signs.path?.exec(path);
    if (!match) continue;
    const within = path.slice(0, path.indexOf('/', match.index + match[0].length - 1) + 1 || path.length);
    if (within.length > (sign?.within.length ?? 0))
      sign = { name, reason: `its path names ${DIALECT_TITLES[name]}`, within };
  }
  return sign;
}
