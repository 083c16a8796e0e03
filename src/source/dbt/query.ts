import type { Span } from '../../model/span';
import { MappedText } from '../mapped-text';
import { Context, type Scope, TARGET_SCHEMA } from './context';
import type { Omission } from './jinja/renderer';
import type { Body, Template } from './jinja/template';
import { type Piece, placeholder, type Relation, type Text, textOf, type Unknown } from './jinja/value';
import { firstToken, SqlCursor } from './sql-cursor';
import { inputsOf, standIn } from './stand-in';

export interface QueryGap extends Span {
  readonly message: string;
}

/** The SQL that a template stands for. */
export interface Query {
  readonly sql: MappedText;
  /** Within `sql`. */
  readonly gaps: readonly QueryGap[];
  readonly omissions: readonly Omission[];
  /** Tables that the template depends on and the SQL does not name. */
  readonly unnamed: readonly Relation[];
  /** Whether every tag had a value. */
  readonly isComplete: boolean;
  readonly askedIfIncremental: boolean;
}

const LOOK_AHEAD = 2000;
const MAX_NAMED_ARGUMENTS = 20;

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
    gaps: fitter.gaps,
    omissions: context.renderer.omissions,
    unnamed: [...new Map(unnamed.map((relation) => [relation.sql, relation])).values()],
    isComplete: fitter.isComplete,
    askedIfIncremental: context.askedIfIncremental,
  };
}

/** Turns rendered pieces into mapped SQL, fitting each to the place where it stands. */
class Fitter {
  readonly parts: MappedText[] = [];
  readonly gaps: QueryGap[] = [];
  readonly named = new Set<string>();
  isComplete = true;
  private readonly cursor = new SqlCursor();
  private readonly cteNames: ReadonlySet<string>;
  private length = 0;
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
    // dbt always qualifies a model's name, so a CTE never hides it. `LIVE.x` is the table x, and no CTE.
    const isRead = ['from', 'join', ','].includes(this.cursor.last) && this.cursor.clause !== 'select';
    if (isRead && parts.length === 1 && this.cteNames.has(parts.join('').toLowerCase())) this.generate(piece, 'LIVE.');
  }

  private addUnknown(piece: Piece, unknown: Unknown, following: string): void {
    this.isComplete = false;
    const { sql, reads } = standIn(unknown, this.cursor, this.isGlued, following);
    const span = this.generate(piece, sql || ' ');
    for (const relation of reads ?? []) this.named.add(relation.sql);
    if (reads) return;
    const subject = unknown.label.charAt(0).toUpperCase() + unknown.label.slice(1);
    const words = inputsOf(unknown)
      .strings.map(textOf)
      .filter((text) => /^[a-z_][\w.]*$/i.test(text));
    if (words.length === 0 || this.cursor.inside !== undefined || /^[\w.]/.test(following)) {
      this.gaps.push({
        ...span,
        message: `${subject} could not be followed, so the SQL that it stands for is not known.`,
      });
      return;
    }
    // An argument may be a column or a keyword. As a gap's whole text it makes an effect `possible`, and is never missing.
    for (const word of [...new Set(words)].slice(0, MAX_NAMED_ARGUMENTS)) {
      this.generate(piece, ' /* ');
      const at = this.generate(piece, word.split('.').at(-1) ?? word);
      this.generate(piece, ' */');
      this.gaps.push({
        ...at,
        message: `${subject} could not be followed, so what it does with ${word} is not known.`,
      });
    }
  }

  private copy(piece: Piece, from: number): void {
    if (piece.start === undefined) this.generate(piece, piece.text.slice(from));
    else this.add(this.file.slice(piece.start + from, piece.start + piece.text.length));
  }

  private generate({ tag }: Piece, text: string): Span {
    return this.add(this.file.slice(tag?.start ?? 0, tag?.end ?? 0).replacedBy(text));
  }

  private add(part: MappedText): Span {
    const start = this.length;
    this.parts.push(part);
    this.cursor.advance(part.text);
    this.length += part.text.length;
    this.lastCharacter = part.text.at(-1) ?? this.lastCharacter;
    return { start, end: this.length };
  }
}
