// How values are spelled in SQL: as text, as table names and as paths.
import { RUN_TIME } from '../../model/lineage';
import { hasComputedPart } from '../../model/table-name';
import { MappedText } from '../mapped-text';
import { sqlAt, stringLiteral } from '../sql-writer';
import type { Run } from './run';
import { digest, identityOf, unknown, type Unknown, type Value } from './values';

/** A name that the analysis reports as known only at run time. */
function runTimeName(candidates: readonly string[] = []): string {
  return `IDENTIFIER(${RUN_TIME}(${candidates.map(stringLiteral).join(', ')}))`;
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
  if (value.kind === 'unknown') return at.replacedBy(`\${${placeholderFor(value, run)}}`);
  const name = (value.kind === 'frame' && value.name) || at.text;
  return spell({ ...unknown(name), origin: identityOf(value) }, at, run);
}

/** Only a setting or a global has a name that means the same elsewhere. The rest are `db@file`, `db@file#2`, … */
function placeholderFor({ path, from, origin = '', file }: Unknown, run: Run): string {
  if (from === 'setting') return path.replace(/[^\p{L}\p{N}_.-]/gu, '_');
  if (from === 'global') return wordFor(path);
  const word = `${wordFor(path)}@${file ?? run.file}`;
  const origins = run.computed.get(word) ?? [];
  if (!origins.includes(origin)) run.computed.set(word, [...origins, origin]);
  const index = run.computed.get(word)?.indexOf(origin) ?? 0;
  return index === 0 ? word : `${word}#${index + 1}`;
}

function spellConstant(value: number | boolean | null): string {
  if (typeof value === 'number') return String(value);
  return value === null ? 'None' : value ? 'True' : 'False';
}

function wordFor(path: string): string {
  const word = (path.replace(/^(?:self|cls|args)\./, '').match(/[\p{L}\p{N}_]+/gu) ?? ['value']).join('_');
  return word.length <= MAX_WORD ? word : `${word.slice(0, MAX_WORD - 8)}_${digest(word)}`;
}

/** A name of which even the last part is worked out says nothing about its table. */
function isComputed(name: string): boolean {
  return hasComputedPart(ONLY_PLACEHOLDERS.exec(name)?.[1] ?? '');
}

export function tableName(value: Value | undefined, at: MappedText, run: Run): MappedText {
  const name = value && value.kind !== 'constant' ? trimmed(spell(value, at, run)) : MappedText.EMPTY;
  const quoted = NAME.test(name.text)
    ? name
    : replaceIn(name, /(?:\$\{[^{}]*\}|[^.])+/g, (part) =>
        NAME.test(part.text) || /[`/@]/.test(part.text) ? part : sqlAt(part)`\`${part}\``,
      );
  if (NAME.test(quoted.text) && !isComputed(quoted.text)) return quoted;
  // The gap then counts as naming the tables that it may be.
  const hints = value?.kind === 'unknown' ? (value.hints ?? []).filter(({ text }) => /^[\w.]+$/.test(text)) : [];
  return at.replacedBy(runTimeName(hints.map(({ text }) => text)));
}

/** The SQL, with the table names that are worked out at run time marked as such. */
export function withRunTimeNames(sql: MappedText): MappedText {
  if (!sql.text.includes('${')) return sql;
  return replaceIn(sql, NAME_IN_SQL, (name, { index }) => {
    const before = sql.text.slice(Math.max(0, index - 100), index);
    const isOther = /(?:\b(?:SCHEMA|DATABASE|CATALOG|VOLUME)\s+IF\s+(?:NOT\s+)?EXISTS|DISTINCT\s+FROM)\s+$/i.test(
      before,
    );
    const isFormat = /USING\s+$/i.test(before) && !/\bMERGE\b/i.test(sql.text);
    return !isOther && !isFormat && isComputed(name.text) ? name.replacedBy(runTimeName()) : name;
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
