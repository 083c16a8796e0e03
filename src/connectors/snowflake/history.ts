// The statements that ran: each by what ACCESS_HISTORY recorded of it, or else by its text, and never by both.
import { endKey } from '../../model/evidence';
import { count } from '../../model/text';
import type { Collection, SetHeading } from '../core/collection';
import type { Sightings } from '../core/sightings';
import { isQualified, type Language, startsWith, type Statements, type Text, UNKNOWN_SCHEMA } from '../core/statements';
import type { AccessRecord } from './access-record';

export const SNOWFLAKE_SET: SetHeading = { source: 'snowflake', label: 'Snowflake history', origin: 'collected' };
export const SNOWFLAKE: Language = {
  dialect: 'snowflake',
  quote: '"',
  fold: (name) => name.toUpperCase(),
  hiddenViewCure: "Only a view's owner can read it, or a role that can read SNOWFLAKE.ACCOUNT_USAGE.VIEWS.",
};

/** ACCESS_HISTORY lags by up to three hours. A statement that is newer than this may yet be recorded. */
export const RECORD_LAG_MS = 4 * 3_600_000;
const LONGEST_TEXT = 100_000;

/** The body of a task or a procedure has not run just because it was created. */
const HAS_LINEAGE =
  /^(\(|(SELECT|WITH|INSERT|MERGE|UPDATE|DELETE|COPY)\b|CREATE\s+((OR|REPLACE|ALTER|LOCAL|GLOBAL|TEMP|TEMPORARY|VOLATILE|TRANSIENT|SECURE|RECURSIVE|MATERIALIZED|DYNAMIC|ICEBERG|HYBRID|EXTERNAL)\s+)*(TABLE|VIEW)\b)/i;

/** What a statement does to the earlier inputs of a table that it writes. `creates` may have found its table there. */
export type Kind = 'resets' | 'creates' | 'keeps' | 'unknown';

export function kindOf(type = '', sql = ''): Kind {
  if (startsWith(sql, /^CREATE\s+(OR\s+ALTER\b|(\w+\s+){1,5}IF\s+NOT\s+EXISTS\b)/i)) return 'creates';
  if (startsWith(sql, /^CREATE\b/i)) return 'resets';
  if (/^CREATE/i.test(type)) return 'creates';
  const keeping = /^((MULTI_TABLE_)?INSERT|UPDATE|DELETE|MERGE|COPY|TRUNCATE)/i;
  return keeping.test(type) || startsWith(sql, keeping) ? 'keeps' : 'unknown';
}

/** A text that was cut off may still parse, and would then lack sources. */
export function isParsable(sql: string | undefined): boolean {
  return sql !== undefined && sql.length < LONGEST_TEXT && startsWith(sql, HAS_LINEAGE);
}

export class History {
  private readonly unread = { truncated: 0, texts: 0, partly: 0, unqualified: 0 };

  constructor(
    private readonly collection: Collection,
    private readonly statements: Statements,
  ) {}

  /** Whether it took the record. If not, the statement's text has more to tell. */
  addRecord(record: AccessRecord, kind: Kind, hasText: boolean, seen: Sightings): boolean {
    const { edges, written, made, isPartial } = record;
    if (hasText && (isPartial || edges.length + written.length === 0)) return false;
    if (isPartial) this.unread.truncated++;
    this.statements.observeRun({ edges, created: [] }, { seen, basis: 'recorded' });
    // Inputs that were cut off would look stale.
    if (isPartial) return true;
    if (made && (made.isReplaced || kind === 'resets'))
      this.collection.noteTable({ table: made.table, recreatedAt: seen.lastSeen });
    for (const table of written) {
      const key = endKey(table);
      const hasSource = edges.some(({ from, to }) => to && endKey(to) === key && endKey(from) !== key);
      const isMade = kind === 'creates' || (made !== undefined && endKey(made.table) === key);
      if (kind === 'resets' || (isMade && hasSource)) this.collection.noteTable({ table, recreatedAt: seen.lastSeen });
      else if (kind === 'unknown' && hasSource) this.collection.noteTable({ table, lastUntypedWrite: seen.lastSeen });
    }
    return true;
  }

  addText({ sql = '', catalog, schema = UNKNOWN_SCHEMA }: Partial<Text>, seen: Sightings): void {
    if (!isParsable(sql)) {
      if (!sql || sql.length >= LONGEST_TEXT || /^<redacted>$/i.test(sql)) this.unread.texts++;
      return;
    }
    const { edges, created, gaps } = this.statements.lineageOf({ sql, catalog, schema });
    const named = edges.filter(({ from, to }) => isQualified(from) && (!to || isQualified(to)));
    if (gaps.length > 0) this.unread.partly++;
    if (named.length < edges.length) this.unread.unqualified++;
    const isWhole = gaps.length === 0 && named.length === edges.length;
    this.statements.observeRun({ edges: named, created: isWhole ? created : [] }, { seen });
  }

  finish(): void {
    const warn = (number: number, sentence: (some: string) => string): void => {
      if (number > 0) this.collection.warn(sentence(count(number, 'statement')));
    };
    const { truncated, texts, partly, unqualified } = this.unread;
    warn(truncated, (some) => `The record of ${some} is truncated, with no whole text to parse in its place.`);
    warn(texts, (some) => `Left out ${some} with no record, whose text is empty, redacted or cut off.`);
    warn(partly, (some) => `${some} with no record could not be analysed in full.`);
    warn(unqualified, (some) => `Names with no database or schema were left out of ${some}.`);
    this.statements.finish();
  }
}
