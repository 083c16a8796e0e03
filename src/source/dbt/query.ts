import type { Span } from '../../model/span';
import { NO_SCHEMA } from '../../model/table-name';
import { MappedText } from '../mapped-text';
import { Context, type Scope, TARGET_SCHEMA } from './context';
import type { Omission } from './jinja/renderer';
import type { Body, Template } from './jinja/template';
import { type Piece, placeholder, type Relation, type Text, textOf, type Unknown } from './jinja/value';
import { firstToken, SqlCursor } from './sql-cursor';
import { inputsOf, standIn } from './stand-in';

/** The span is in the file. */
export interface QueryGap extends Span {
  readonly message: string;
  /** Text whose words may be tables or columns. */
  readonly text: string;
  /** It may use any column of those tables. */
  readonly takesAll: boolean;
}

/** The SQL that a template stands for. */
export interface Query {
  readonly sql: MappedText;
  readonly gaps: readonly QueryGap[];
  readonly named: ReadonlySet<string>;
  /** Tables that the template depends on and the SQL does not name. */
  readonly unnamed: readonly Relation[];
  /** Whether every tag had a value. */
  readonly isComplete: boolean;
  readonly askedIfIncremental: boolean;
}

const LOOK_AHEAD = 2000;
const PLAIN_WORDS = /\b(?:limit|where|and|or|not|true|false|null|if|else|elif|endif)\b/gi;
const COMMENT_OR_LOGGING = /\{#[^]*?#\}|--.*|\{[{%]-?\s*(?:do\s+)?(?:log|print|exceptions\.\w+)\([^]*?[%}]\}/g;
const EVERY_COLUMN = /\b(?:star|get_(?:filtered_)?columns_in_relation)$/;
const OMITTED = {
  branch: 'Whether this branch runs is only known at run time. The likelier case was followed, and this one was not.',
  syntax: 'This Jinja tag could not be read.',
  unclosed: 'This Jinja block is never closed.',
  query: 'This query runs while the model is compiled, and is not followed.',
  block: 'This kind of Jinja block is not followed.',
};

export function renderQuery(
  file: MappedText,
  template: Template,
  body: Body,
  scope: Scope,
  self?: Relation,
  isIncremental = false,
): Query {
  const context = new Context(scope, self, isIncremental);
  const fitter = new Fitter(file, context.renderer.render(template, body));
  const unnamed = context.relations.filter(({ sql }) => !fitter.named.has(sql));
  return {
    sql: MappedText.join(fitter.parts),
    gaps: [...fitter.gaps, ...context.renderer.omissions.flatMap(gapFor)],
    named: fitter.named,
    unnamed: [...new Map(unnamed.map((relation) => [relation.sql, relation])).values()],
    isComplete: fitter.isComplete,
    askedIfIncremental: context.askedIfIncremental,
  };
}

function gapFor({ start, end, reason, text }: Omission): QueryGap[] {
  const namesSomething = /\p{L}/u.test(text.replace(COMMENT_OR_LOGGING, '').replace(PLAIN_WORDS, ''));
  const takesAll = /\bselect\s+\*/i.test(text);
  return reason === 'branch' && !namesSomething ? [] : [{ start, end, text, takesAll, message: OMITTED[reason] }];
}

/** Turns rendered pieces into mapped SQL, fitting each to the place where it stands. */
class Fitter {
  readonly parts: MappedText[] = [];
  readonly gaps: QueryGap[] = [];
  readonly named = new Set<string>();
  isComplete = true;
  private readonly cursor = new SqlCursor();
  private readonly cteNames: ReadonlySet<string>;
  private lastCharacter = '';

  constructor(
    private readonly file: MappedText,
    { text, pieces }: Text,
  ) {
    this.cteNames = new Set(
      Array.from(text.matchAll(/(?<!\w)(\w+)`?(?:\s*\([\w\s,`]*\)\s*|\s+)as\s*\(/gi), ([, name = '']) =>
        name.toLowerCase(),
      ),
    );
    let offset = 0;
    let skipped = 0;
    for (const piece of pieces) {
      offset += piece.text.length;
      const following = (): string => text.slice(offset, offset + LOOK_AHEAD);
      if (piece.text === TARGET_SCHEMA && text[offset] === '.' && !this.isGlued && this.cursor.inside === undefined) {
        // Models are named without the target's schema, so a name spelled out with it must be too.
        skipped = 1;
        continue;
      }
      if (this.cursor.inComment) this.copy(piece, skipped);
      else if (piece.unknown) this.addUnknown(piece, piece.unknown, following());
      else if (this.isSetAtRunTime(piece, following)) this.generate(piece, placeholder(piece.parameter ?? 'value'));
      else {
        if (piece.relation) this.addRelation(piece, piece.relation);
        this.copy(piece, skipped);
      }
      skipped = 0;
    }
  }

  private get isGlued(): boolean {
    return /[\w.}]/.test(this.lastCharacter);
  }

  /** A variable's value names tables and columns, but as data it is no hard-coded constant: each run may give another. */
  private isSetAtRunTime({ parameter, text, start }: Piece, following: () => string): boolean {
    const { inside, last, clause } = this.cursor;
    if (parameter === undefined || start !== undefined) return false;
    if (inside === "'" || inside === '"')
      return clause !== 'from' && !text.includes('/') && !/^[^'"\s]*\//.test(following());
    const isConstant = /^(?:-?[\d.]+|true|false|'[^']*')$/i.test(text);
    return (
      isConstant &&
      inside === undefined &&
      !this.isGlued &&
      ['select', ',', '('].includes(last) &&
      firstToken(following()) === 'as'
    );
  }

  private addRelation(piece: Piece, { sql, parts }: Relation): void {
    if (this.cursor.inside !== undefined) return;
    this.named.add(sql);
    // dbt always qualifies a model's name, so a CTE never hides it.
    const isRead = ['from', 'join', ','].includes(this.cursor.last) && this.cursor.clause !== 'select';
    if (isRead && parts.length === 1 && this.cteNames.has(parts.join('').toLowerCase()))
      this.generate(piece, `${NO_SCHEMA}.`);
  }

  private addUnknown(piece: Piece, unknown: Unknown, following: string): void {
    this.isComplete = false;
    const { sql, reads } = standIn(unknown, this.cursor, this.isGlued, following);
    this.generate(piece, sql || ' ');
    for (const relation of reads ?? []) this.named.add(relation.sql);
    if (reads || !piece.tag) return;
    const subject = unknown.label.charAt(0).toUpperCase() + unknown.label.slice(1);
    // An argument may be a column or a keyword. In a gap it makes an effect `possible`, and is never a missing column.
    const text = inputsOf(unknown).strings.map(textOf).join(' ');
    this.gaps.push({
      ...piece.tag,
      text,
      takesAll: EVERY_COLUMN.test(unknown.label),
      message: `${subject} was not followed, so the SQL that it stands for is not known.`,
    });
  }

  private copy(piece: Piece, from: number): void {
    if (piece.start === undefined) this.generate(piece, piece.text.slice(from));
    else this.add(this.file.slice(piece.start + from, piece.start + piece.text.length));
  }

  private generate({ tag }: Piece, text: string): void {
    this.add(this.file.slice(tag?.start ?? 0, tag?.end ?? 0).replacedBy(text));
  }

  private add(part: MappedText): void {
    this.parts.push(part);
    this.cursor.advance(part.text);
    this.lastCharacter = part.text.at(-1) ?? this.lastCharacter;
  }
}
