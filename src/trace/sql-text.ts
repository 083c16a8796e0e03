// The only ways in which a name or a value enters a query's text.

/** What could mislead a terminal or an editor when the query is printed. */
const UNSEEN = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/u;

export function identifier(exact: string): string {
  const quoted = `"${exact.replaceAll('"', '""')}"`;
  return UNSEEN.test(exact) ? `U&${escaped(quoted, '\\')}` : quoted;
}

export function qualified(parts: readonly string[]): string {
  return parts.map(identifier).join('.');
}

/** It reads the same whatever `standard_conforming_strings` is. */
export function literal(text: string): string {
  const quoted = `'${text.replaceAll("'", "''")}'`;
  return UNSEEN.test(text) || text.includes('\\') ? `E${escaped(quoted, '\\u')}` : quoted;
}

function escaped(text: string, prefix: string): string {
  return text
    .replaceAll('\\', '\\\\')
    .replace(new RegExp(UNSEEN, 'gu'), (character) => prefix + character.charCodeAt(0).toString(16).padStart(4, '0'));
}

function indented(sql: string): string {
  return `  ${sql.replaceAll('\n', '\n  ')}`;
}

/** In parentheses, on lines of its own. */
export function block(sql: string): string {
  return `(\n${indented(sql)}\n)`;
}

export function anyOf(conditions: readonly string[]): string {
  return conditions.length > 1 ? `(${conditions.join(' OR ')})` : (conditions[0] ?? 'FALSE');
}

export function allOf(conditions: readonly string[]): string {
  return conditions.join(' AND ') || 'TRUE';
}
