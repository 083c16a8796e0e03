// Writes SQL once for each place, under the acknowledgements that Python comments make.
import type { GapKind } from '../../model/gap';
import type { Span } from '../../model/span';
import { MappedText } from '../mapped-text';
import { quotedName, sqlAt, type SqlWriter } from '../sql-writer';

interface Allowance {
  readonly comment: MappedText;
  readonly covers: Span;
  /** It goes with the first place that writes SQL: a second copy would be reported as unused. */
  place?: number;
}

/** The USE statements that are in force. */
export interface Home {
  readonly catalog?: MappedText | undefined;
  readonly schema?: MappedText | undefined;
}

const TEMPORARY_VIEW = /^CREATE\s+(?:OR\s+REPLACE\s+)?(?:GLOBAL\s+)?TEMP(?:ORARY)?\s+VIEW\s+(\w+(?=[\s(])|`\w+`)/i;
const USE = /^USE\s+(CATALOG\b)?/i;
const USE_KEYS = ['use catalog', 'use schema'];

/** The SQL from its first word on. */
export function withoutPreamble(sql: string): string {
  const preamble = /\s+|--[^\r\n]*|\/\*[^]*?\*\//y;
  let offset = 0;
  while (preamble.test(sql)) offset = preamble.lastIndex;
  return sql.slice(offset);
}

export function isUse(sql: string): boolean {
  return USE.test(withoutPreamble(sql));
}

export class Output {
  /** How many views stand for DataFrames. */
  views = 0;
  /** The names of the temporary views made so far, in order. */
  readonly temporaries: string[] = [];
  home: Home = {};
  /** What is written now is on only one of several paths. */
  mayNotRun = false;
  private readonly allowances: Allowance[] = [];
  private readonly written = new Set<string>();
  private readonly viewNames = new Map<string, string>();
  /** What last set each temporary view and USE. The same SQL means something else once one of them has changed. */
  private readonly session = new Map<string, { key: string; version: number }>();
  private readonly versions = new Map<string, number>();

  constructor(
    private readonly out: SqlWriter,
    private readonly charge: (length: number) => void,
  ) {}

  /** `comment` starts with `#`. */
  allow(comment: MappedText, code: MappedText): void {
    const sql = sqlAt(comment.slice(0, 1))`--${comment.slice(1)}`;
    this.allowances.push({ comment: sql, covers: originOf(code) });
  }

  /** `query` is the string in it, which may have been written elsewhere than `at`. */
  statement(sql: MappedText, at: MappedText, query = at): void {
    const code = withoutPreamble(sql.text);
    const use = USE.exec(code);
    const sets = use ? USE_KEYS[use[1] ? 0 : 1] : TEMPORARY_VIEW.exec(code)?.[1]?.replaceAll('`', '').toLowerCase();
    const key = this.keyOf(sql, at, sets);
    if (sets !== undefined) {
      if (use) this.home = use[1] ? { catalog: sql } : { ...this.home, schema: sql };
      else this.temporaries.push(sets);
      if (this.session.get(sets)?.key === key) return;
      const meaning = use ? code : `${this.versionsIn(sql, sets)} ${code}`;
      const version = this.versions.get(meaning) ?? this.versions.size;
      this.versions.set(meaning, version);
      this.session.set(sets, { key, version });
      if (use?.[1]) this.session.delete('use schema');
    } else if (this.written.has(key)) {
      return;
    }
    this.written.add(key);
    this.charge(sql.text.length);
    const block = this.out.block(MappedText.join([...this.commentsFor(at, query), sql]));
    if (this.mayNotRun) this.out.conditional.push(block);
  }

  /** Makes a view of a query whose result is used further, and gives its name. */
  view(query: MappedText, at: MappedText): MappedText {
    const key = this.keyOf(query, at);
    let name = this.viewNames.get(key);
    if (name === undefined) {
      name = quotedName(`DataFrame ${++this.views}`);
      this.viewNames.set(key, name);
      this.statement(sqlAt(at)`CREATE OR REPLACE TEMP VIEW ${name} AS\n${query}`, at, query);
    }
    return at.replacedBy(name);
  }

  /** The gap also counts as naming whatever is in `mentions`. */
  gap(at: MappedText, message: string, kind: GapKind = 'unresolved', mentions: readonly MappedText[] = []): void {
    const extra = mentions.map(({ text }) => ` ${text}`).join('');
    const key = `${originOf(at).start} ${message}${extra}`;
    if (this.written.has(key)) return;
    this.written.add(key);
    this.out.gap(MappedText.join([at, at.replacedBy(extra)]), message, kind);
  }

  private keyOf(sql: MappedText, at: MappedText, sets?: string): string {
    return `${originOf(at).start} ${originOf(sql).end} ${this.versionsIn(sql, sets)} ${sql.text}`;
  }

  private versionsIn(sql: MappedText, except: string | undefined): string {
    const words = this.session.size === 0 ? [] : [...USE_KEYS, ...(sql.text.toLowerCase().match(/\w+/g) ?? [])];
    return words.flatMap((word) => (word === except ? [] : (this.session.get(word)?.version ?? []))).join();
  }

  private commentsFor(at: MappedText, query: MappedText): MappedText[] {
    const place = originOf(at).start;
    const starts = [place, originOf(query).start];
    return this.allowances.flatMap((allowance) => {
      const { covers, comment } = allowance;
      if (!starts.some((start) => covers.start <= start && start < covers.end)) return [];
      return (allowance.place ??= place) === place
        ? [comment, comment.slice(comment.text.length).replacedBy('\n')]
        : [];
    });
  }
}

function originOf(text: MappedText): Span {
  return text.origin({ start: 0, end: text.text.length });
}
