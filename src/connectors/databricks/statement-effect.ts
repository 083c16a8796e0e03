/** The columns of `system.query.history` that tell what a statement did. The start of its text is enough. */
export interface StatementRow {
  readonly statement_type?: string;
  readonly statement_text?: string;
  readonly execution_status?: string;
}

/** What a statement does to the earlier inputs of the table that it writes. */
export type Effect = 'resets' | 'keeps' | 'unknown';

/** `creates` is a `CREATE` whose text cannot be read, so that it may have had an `IF NOT EXISTS`. */
export type StatementKind = Effect | 'creates';

const KEEPING = /^(INSERT|UPDATE|DELETE|MERGE|COPY|TRUNCATE|ALTER|OPTIMIZE|ANALYZE|DROP)(?![A-Z])/i;
const COMMENT = /--[^\n]*|\/\*[^]*?\*\//g;

export function kindOf({ statement_type: type = '', statement_text, execution_status }: StatementRow): StatementKind {
  if (!hasFinished(execution_status)) return 'keeps';
  const text = readableText(statement_text)?.replace(COMMENT, ' ').trimStart() ?? '';
  if (/^CREATE\s+(\w+\s+){1,5}IF\s+NOT\s+EXISTS\b/i.test(text)) return 'keeps';
  // A streaming table keeps its rows when it is defined again.
  if (/^CREATE\s+OR\s+REFRESH\s+(\w+\s+)?STREAMING\b/i.test(text)) return 'unknown';
  if (/^(CREATE|REPLACE)\b|^ALTER\s+VIEW\s+\S+\s+AS\b/i.test(text) || /^(CREATE.OR.)?REPLACE/i.test(type))
    return 'resets';
  if (/^CREATE/i.test(type)) return 'creates';
  return KEEPING.test(type) || KEEPING.test(text) ? 'keeps' : 'unknown';
}

/** A `CREATE` that read a source has run its query. One that read none may have found its table there already. */
export function effectOf(kind: StatementKind, hasSource: boolean): Effect {
  if (kind !== 'creates') return kind;
  return hasSource ? 'resets' : 'keeps';
}

export function hasFinished(status: string | undefined): boolean {
  return status === undefined || status.toUpperCase() === 'FINISHED';
}

export function readableText(text: string | undefined): string | undefined {
  return text === undefined || /^\s*(<REDACTED>)?\s*$/i.test(text) ? undefined : text;
}
