import { MappedText } from '../mapped-text';
import { sqlAt, type SqlWriter } from '../sql-writer';
import { Relation } from './jinja/value';
import { settingText } from './naming';
import type { DbtNode } from './project';
import { columnAt, commaSeparated } from './spelling';

/** Only the header is read, by hand, because a CSV library does not say where each name stands. */
export function writeSeed({ table, config }: DbtNode, file: MappedText, out: SqlWriter): void {
  const delimiter = settingText(config, 'delimiter') ?? (config.has('delimiter') ? '\t' : ',');
  const types = config.get('column_types');
  const escaped = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const field = new RegExp(` *(?:"((?:[^"]|"")*)" *|([^${escaped}\\r\\n]*))(${escaped})?`, 'dy');
  const columns: MappedText[] = [];
  for (let match = field.exec(file.text); match; match = match[3] ? field.exec(file.text) : null) {
    const [start = 0] = match.indices?.[1] ?? match.indices?.[2] ?? [];
    const written = file.slice(start, start + (match[1] ?? match[2] ?? '').trimEnd().length);
    if (written.text === '') continue;
    const name = written.text.includes('""') ? written.replacedBy(written.text.replaceAll('""', '"')) : written;
    columns.push(columnAt(name, types instanceof Map ? settingText(types, name.text) : undefined));
  }
  if (columns.length > 0)
    out.block(sqlAt(file.slice(0, 0))`CREATE OR REPLACE TABLE ${new Relation(table).sql} (${commaSeparated(columns)})`);
}
