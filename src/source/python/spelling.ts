// How values are spelled in SQL: as text, as table names and as paths.
import { MappedText } from '../mapped-text';
import { sqlAt, stringLiteral } from '../sql-writer';
import type { Run } from './run';
import { unknown, type Value } from './values';

/** A name that the analysis reports as known only at run time. */
function runTimeName(candidates: readonly string[] = []): string {
  return `IDENTIFIER(_run_time(${candidates.map(stringLiteral).join(', ')}))`;
}

const MAX_WORD = 48;

const PART = String.raw`(?:\x60[^\x60]*\x60|(?:[\p{L}\p{N}_]|\$\{[^{}]*\})+)`;
const NAME = new RegExp(String.raw`^${PART}(?:\.${PART})*$`, 'u');
const NAME_IN_SQL = new RegExp(
  String.raw`(?<=\b(?:FROM|JOIN|INTO|OVERWRITE|TABLE|VIEW|EXISTS|UPDATE|USING|CLONE|LIKE|DESC|DESCRIBE|HISTORY|DETAIL|EXTENDED)\s{1,80})${PART}(?:\.${PART})*`,
  'giu',
);
const ONLY_PLACEHOLDERS = /(?:^|\.)`?((?:\$\{[^{}]*\}_*)+)`?$/;

/** What `str()` gives. Anything but a string is generated at `at`. */
export function spell(value: Value, at: MappedText, run: Run): MappedText {
  if (value.kind === 'text') return value.text;
  if (value.kind === 'constant') return at.replacedBy(spellConstant(value.value));
  const { path, from } = value.kind === 'unknown' ? value : unknown((value.kind === 'frame' && value.name) || at.text);
  const word = from === 'setting' ? path.replace(/[^\p{L}\p{N}_.-]/gu, '_') : wordFor(path);
  if (from === 'local' || from === 'result') run.computed.add(word);
  return at.replacedBy(`\${${word}}`);
}

function spellConstant(value: number | boolean | null): string {
  if (typeof value === 'number') return String(value);
  return value === null ? 'None' : value ? 'True' : 'False';
}

function wordFor(path: string): string {
  const word = (path.replace(/^(?:self|cls|args)\./, '').match(/[\p{L}\p{N}_]+/gu) ?? ['value']).join('_');
  if (word.length <= MAX_WORD) return word;
  let hash = 0;
  for (let index = 0; index < word.length; index++) hash = (Math.imul(hash, 31) + word.charCodeAt(index)) >>> 0;
  return `${word.slice(0, MAX_WORD - 8)}_${hash.toString(36)}`;
}

/** Two functions that both write `{table}` do not write one table. */
function isComputed(name: string, run: Run): boolean {
  const words = ONLY_PLACEHOLDERS.exec(name)?.[1]?.match(/(?<=\{)[^{}]*/g) ?? [];
  return words.some((word) => run.computed.has(word) && run.valueOf(word) === undefined);
}

export function tableName(value: Value | undefined, at: MappedText, run: Run): MappedText {
  const name = value && value.kind !== 'constant' ? trimmed(spell(value, at, run)) : MappedText.EMPTY;
  const quoted = NAME.test(name.text)
    ? name
    : replaceIn(name, /(?:\$\{[^{}]*\}|[^.])+/g, (part) =>
        NAME.test(part.text) || /[`/@]/.test(part.text) ? part : sqlAt(part)`\`${part}\``,
      );
  if (NAME.test(quoted.text) && !isComputed(quoted.text, run)) return quoted;
  // The gap then counts as naming the tables that it may be.
  const hints = value?.kind === 'unknown' ? (value.hints ?? []).filter(({ text }) => /^[\w.]+$/.test(text)) : [];
  return at.replacedBy(runTimeName(hints.map(({ text }) => text)));
}

/** The SQL, with the table names that are worked out at run time marked as such. */
export function withRunTimeNames(sql: MappedText, run: Run): MappedText {
  if (!sql.text.includes('${')) return sql;
  return replaceIn(sql, NAME_IN_SQL, (name, { index }) => {
    const before = sql.text.slice(Math.max(0, index - 100), index);
    const isOther = /(?:\b(?:SCHEMA|DATABASE|CATALOG|VOLUME)\s+IF\s+(?:NOT\s+)?EXISTS|DISTINCT\s+FROM)\s+$/i.test(
      before,
    );
    const isFormat = /USING\s+$/i.test(before) && !/\bMERGE\b/i.test(sql.text);
    return !isOther && !isFormat && isComputed(name.text, run) ? name.replacedBy(runTimeName()) : name;
  });
}

export function pathTable(path: Value, at: MappedText, run: Run): MappedText {
  const text = replaceIn(spell(path, at, run), /`/g, (tick) => tick.replacedBy('``'));
  // Without a slash it would pass for a table in a schema called delta.
  return text.text.includes('/') ? sqlAt(at)`delta.\`${text}\`` : at.replacedBy(runTimeName());
}

export function quotedText(value: Value, at: MappedText, run: Run): MappedText {
  const text = replaceIn(spell(value, at, run), /['\\]/g, (special) => special.replacedBy(`\\${special.text}`));
  return sqlAt(at)`'${text}'`;
}

export function trimmed(text: MappedText): MappedText {
  const start = text.text.length - text.text.trimStart().length;
  return text.slice(start, Math.max(start, text.text.trimEnd().length));
}

/** `pattern` is global. */
export function replaceIn(
  text: MappedText,
  pattern: RegExp,
  replace: (found: MappedText, match: RegExpExecArray) => MappedText,
): MappedText {
  const parts: MappedText[] = [];
  let offset = 0;
  for (const match of text.text.matchAll(pattern)) {
    const end = match.index + match[0].length;
    parts.push(text.slice(offset, match.index), replace(text.slice(match.index, end), match));
    offset = end;
  }
  return parts.length === 0 ? text : MappedText.join([...parts, text.slice(offset)]);
}

export function separated(parts: readonly MappedText[], separator: MappedText): MappedText[] {
  return parts.flatMap((part, index) => (index === 0 ? [part] : [separator, part]));
}

/** A string or a `col()` that the API takes as an SQL expression, if all of it is known. */
export function expressionOf(value: Value | undefined): MappedText | undefined {
  const sql = value?.kind === 'column' ? value.sql : value?.kind === 'text' ? value.text : undefined;
  if (!sql || sql.text.trim() === '' || sql.text.replace(/'[^']*'/g, '').includes('${')) return undefined;
  // A comment at its end must not take what follows with it.
  return sql.text.includes('--') ? sqlAt(sql)`${sql}\n` : sql;
}

/** A column that is given by its name, which may need quotes in SQL. */
export function columnOf(value: Value | undefined): MappedText | undefined {
  const sql = expressionOf(value);
  return sql && value?.kind === 'text' && !/^[\p{L}\p{N}_.*]+$|`/u.test(sql.text) ? sqlAt(sql)`\`${sql}\`` : sql;
}

/** Undefined if any of them is. */
export function commaList(
  parts: readonly (MappedText | undefined)[] | undefined,
  at: MappedText,
): MappedText | undefined {
  if (!parts?.length || !parts.every((part) => part !== undefined)) return undefined;
  return MappedText.join(separated(parts, at.replacedBy(', ')));
}
