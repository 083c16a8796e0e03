import type { Span } from '../../../model/span';
import { MAX_GENERATED_LENGTH } from '../../sql-writer';

/** A run of rendered text, and where it came from. */
export interface Piece {
  readonly text: string;
  /** Where it stands, letter for letter, in the file being read. */
  readonly start?: number;
  /** It is the content of a Jinja string, not template text. */
  readonly quoted?: boolean;
  /** The tag that put it in. */
  readonly tag?: Span;
  /** The variable that it is the value of. */
  readonly parameter?: string;
  /** What it holds the place of. */
  readonly unknown?: Unknown;
  /** The table whose name begins here. */
  readonly relation?: Relation;
}

/** A string that remembers its pieces. */
export class Text {
  readonly text: string;

  constructor(readonly pieces: readonly Piece[]) {
    checkLength(pieces.reduce((sum, { text }) => sum + text.length, 0));
    this.text = pieces.map(({ text }) => text).join('');
  }
}

/** A value that only a real run would have. */
export class Unknown {
  constructor(
    /** What to call it: `the macro x`. */
    readonly label: string,
    readonly inputs: readonly Value[] = [],
    /** As a condition. */
    readonly likely = true,
  ) {}
}

export class Relation {
  constructor(
    readonly parts: readonly string[],
    /** Where the last part is written in the file being read. */
    readonly start?: number,
  ) {}

  get sql(): string {
    return this.parts.map(sqlName).join('.');
  }
}

export type Dict = Map<string, Value>;
export type Callable = (args: readonly Value[], named: Dict) => Value;
export type Value =
  undefined | null | boolean | number | string | Text | Unknown | Relation | Callable | Value[] | Dict;

export class LimitError extends Error {}

export function checkLength(length: number): void {
  if (length > MAX_GENERATED_LENGTH) throw new LimitError();
}

const RESERVED =
  /^(?:select|from|where|group|order|table|values|join|union|with|case|user|end|all|on|as|stream|lateral)$/i;

export function sqlName(name: string): string {
  return /^[a-z_]\w*$/i.test(name) && !RESERVED.test(name) ? name : `\`${name.replaceAll('`', '``')}\``;
}

export function placeholder(name: string): string {
  return `\${${name.replace(/[^\w.]/g, '_')}}`;
}

export function stringOf(value: Value): string | undefined {
  return typeof value === 'string' ? value : value instanceof Text ? value.text : undefined;
}

/** Unknown, or text with a placeholder in it. */
export function isOpen(value: Value): boolean {
  return value instanceof Unknown || (stringOf(value)?.includes('${') ?? false);
}

export function unknownIn(value: Value): Unknown | undefined {
  if (value instanceof Text) return value.pieces.find(({ unknown }) => unknown)?.unknown;
  return value instanceof Unknown ? value : undefined;
}

/** The result of working on values that are not all known. It is named after the first such. */
export function derived(inputs: readonly Value[], likely = true): Unknown {
  const open = inputs.find(isOpen);
  const variable = /\$\{([\w.]+)\}/.exec(stringOf(open) ?? '')?.[1];
  return new Unknown(
    unknownIn(open)?.label ?? (variable ? `the variable ${variable}` : 'this expression'),
    inputs,
    likely,
  );
}

export function isTruthy(value: Value): boolean {
  if (value instanceof Unknown) return value.likely;
  if (Array.isArray(value)) return value.length > 0;
  return value instanceof Map ? value.size > 0 : Boolean(stringOf(value) ?? value);
}

export function piecesOf(value: Value): readonly Piece[] {
  if (value instanceof Text) return value.pieces;
  if (value instanceof Unknown) return [{ text: placeholder(value.label.split(' ').at(-1) ?? ''), unknown: value }];
  if (value instanceof Relation) {
    const { sql, parts, start } = value;
    const name = parts.at(-1) ?? '';
    if (start === undefined || name.includes('`')) return [{ text: sql, relation: value }];
    const at = sql.length - name.length - (sql.endsWith('`') ? 1 : 0);
    return [
      { text: sql.slice(0, at), relation: value },
      { text: name, start, quoted: true },
      { text: sql.slice(at + name.length) },
    ];
  }
  if (Array.isArray(value)) {
    // Python prints a list with square brackets and a tuple with round ones. SQL has a use only for the tuple.
    const items = value.map((item) => (Array.isArray(item) ? derived([item]) : item));
    return concat([
      '(',
      join(
        items.map((item) => (stringOf(item) === undefined ? item : concat(["'", item, "'"]))),
        ', ',
      ),
      ')',
    ]).pieces;
  }
  if (value instanceof Map || typeof value === 'function') return piecesOf(derived([value]));
  if (typeof value === 'boolean') return [{ text: value ? 'True' : 'False' }];
  return value === undefined ? [] : [{ text: value === null ? 'None' : String(value) }];
}

export function textOf(value: Value): string {
  return stringOf(value) ?? new Text(piecesOf(value)).text;
}

const MAX_PIECES = 500_000;

export function concat(values: readonly Value[]): Text {
  const pieces: Piece[] = [];
  for (const value of values) {
    for (const piece of piecesOf(value)) pieces.push(piece);
    if (pieces.length > MAX_PIECES) throw new LimitError();
  }
  return new Text(pieces);
}

export function join(values: readonly Value[], separator: Value): Text {
  return concat(values.flatMap((value, index) => (index === 0 ? [value] : [separator, value])));
}

export function sliceText(value: Value, from: number, to: number): Text {
  let offset = 0;
  return new Text(
    piecesOf(value).flatMap((piece) => {
      const [begin, end] = [Math.max(0, from - offset), to - offset];
      offset += piece.text.length;
      if (end <= 0 || (begin > 0 && begin >= piece.text.length)) return [];
      return [
        {
          ...piece,
          text: piece.text.slice(begin, end),
          start: piece.start === undefined ? undefined : piece.start + begin,
        },
      ];
    }),
  );
}

/** What a loop over the value would visit, if that is known. */
export function itemsOf(value: Value): Value[] | undefined {
  if (Array.isArray(value)) return [...value];
  if (value instanceof Map) return [...value.keys()];
  return value === undefined ? [] : undefined;
}

/** A fresh value from parsed YAML or JSON, so that no template can change the original. */
export function valueOf(data: unknown): Value {
  if (Array.isArray(data)) return data.map(valueOf);
  if (typeof data === 'string' || typeof data === 'number' || typeof data === 'boolean') return data;
  if (typeof data !== 'object' || data === null) return null;
  return new Map(Object.entries(data).map(([key, item]) => [key, valueOf(item)]));
}
