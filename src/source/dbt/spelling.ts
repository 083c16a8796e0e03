// Names and columns as SQL, copied from the file where they are written there.
import { MappedText } from '../mapped-text';
import { sqlAt } from '../sql-writer';
import { sqlName } from './jinja/value';

/** A table's name, with the last part copied if that is what is written. */
export function tableAt(parts: readonly string[], written: MappedText): MappedText {
  const qualifier = parts
    .slice(0, -1)
    .map((part) => `${sqlName(part)}.`)
    .join('');
  const name = parts.at(-1) ?? '';
  return name === written.text
    ? sqlAt(written)`${qualifier}${nameAt(written)}`
    : written.replacedBy(qualifier + sqlName(name));
}

export function nameAt(written: MappedText): MappedText {
  const quoted = sqlName(written.text);
  if (quoted === written.text) return written;
  return written.text.includes('`') ? written.replacedBy(quoted) : sqlAt(written)`\`${written}\``;
}

/** A type that might not parse becomes `unknown`, which is better than a lost column. */
export function columnAt(name: MappedText, type: string | undefined): MappedText {
  const isPlain = type !== undefined && /^[a-z]\w*(?:\(\d+(?:, *\d+)?\))?$/i.test(type);
  return sqlAt(name)`${nameAt(name)} ${isPlain ? type : 'unknown'}`;
}

export function commaSeparated(items: readonly MappedText[]): MappedText {
  return MappedText.join(items.flatMap((item, index) => (index === 0 ? [item] : [item.replacedBy(', '), item])));
}
