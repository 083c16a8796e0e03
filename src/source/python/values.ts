// What a Python expression may stand for.
import type { MappedText } from '../mapped-text';
import type { Statement } from './blocks';
import type { Node } from './node';
import type { Scope } from './scope';

export type Value =
  Text | Unknown | Constant | List | Dict | Callable | Instance | Column | Frame | Reader | Writer | Delta | Decorator;

/** A string. Its unknown parts are spelled `${name}`. */
export interface Text {
  readonly kind: 'text';
  readonly text: MappedText;
  /** It depends on a setting, so another run may have another value. */
  readonly settable?: boolean;
}

export interface Unknown {
  readonly kind: 'unknown';
  /** How it was reached, such as `dbutils.widgets`. */
  readonly path: string;
  /** A `global` is imported or never assigned. A `result` is not yet in a variable, and a `local` is. */
  readonly from: 'setting' | 'global' | 'local' | 'result';
  /** Strings that it may be or hold, so that a gap can mention their tables. */
  readonly hints?: readonly MappedText[];
  /** Where it comes from, which tells apart two values that are spelled alike. */
  readonly origin?: string | undefined;
  /** The notebook that worked it out, if that is another one. */
  readonly file?: string | undefined;
  readonly options?: readonly Option[];
}

/** Which way each condition has gone. */
export type When = ReadonlyMap<string, number>;

/** One of the few things that a value may be. */
export interface Option {
  readonly value: Value;
  readonly when: When;
}

export interface Constant {
  readonly kind: 'constant';
  readonly value: number | boolean | null;
}

export interface List {
  readonly kind: 'list';
  readonly items: readonly Value[];
}

export interface Dict {
  readonly kind: 'dict';
  readonly entries: ReadonlyMap<string, readonly [key: Value, value: Value]>;
}

export interface Parameter {
  readonly name: string;
  readonly gathers: '' | '*' | '**';
  readonly fallback: Value | undefined;
}

export interface Callable {
  readonly kind: 'function';
  readonly name: MappedText;
  readonly parameters: readonly Parameter[];
  /** A block, or a lambda's expression. */
  readonly body: readonly Statement[] | Node;
  readonly scope: Scope;
  readonly isStatic: boolean;
  readonly self?: Value;
}

/** An object, or a class. Its attributes fall back on those of its class, or of its base. */
export interface Instance {
  readonly kind: 'instance';
  readonly isClass: boolean;
  readonly attributes: Scope;
}

/** `col('a')` or `expr('a + 1')`. */
export interface Column {
  readonly kind: 'column';
  readonly sql: MappedText;
}

/** One read of a table, a query or files. */
export interface Input {
  readonly kind: 'table' | 'query' | 'files';
  /** As it stands after FROM. */
  relation: MappedText;
  readonly at: MappedText;
}

/** A DataFrame, or anything worked out from one. */
export interface Frame {
  readonly kind: 'frame';
  readonly inputs: readonly Input[];
  /** It has the very columns of its one input. */
  readonly untouched: boolean;
  readonly streaming: boolean;
  readonly alias?: MappedText | undefined;
  /** The variable that first held it. */
  readonly name?: string;
  readonly options?: readonly Option[] | undefined;
}

export type Options = ReadonlyMap<string, Value>;

export interface Reader {
  readonly kind: 'reader';
  readonly streaming: boolean;
  readonly options: Options;
}

export interface Writer {
  readonly kind: 'writer';
  readonly frame: Frame;
  readonly options: Options;
  /** From `writeTo`. */
  readonly table?: MappedText;
}

/** A `DeltaTable`, or a merge into one that is being built. */
export interface Delta {
  readonly kind: 'delta';
  readonly table: MappedText;
  readonly alias?: MappedText | undefined;
  readonly source?: Frame;
  readonly evolves?: boolean;
  /** ON and each WHEN. One that is not written as SQL is undefined. */
  readonly clauses: readonly (MappedText | undefined)[];
}

/** A pipeline's decorator that has been given its arguments. */
interface Decorator {
  readonly kind: 'decorator';
  readonly call: Call;
}

export interface Call {
  /** The function's or method's own name. */
  readonly name: string;
  readonly positional: readonly Value[];
  readonly named: ReadonlyMap<string, Value>;
  /** It has `*` or `**` arguments that are not known. */
  readonly open: boolean;
  /** From the name to the closing bracket. */
  readonly at: MappedText;
}

export const NONE: Constant = { kind: 'constant', value: null };

export function unknown(path: string, from: Unknown['from'] = 'result'): Unknown {
  return { kind: 'unknown', path, from };
}

export function textValue(text: MappedText, ...madeFrom: readonly (Value | undefined)[]): Text {
  return { kind: 'text', text, settable: madeFrom.some((value) => value?.kind === 'text' && value.settable) };
}

export function listOf(items: readonly Value[]): List {
  return { kind: 'list', items };
}

/** The string, if all of it is known. */
export function knownText(value: Value | undefined): string | undefined {
  return value?.kind === 'text' && !value.text.text.includes('${') ? value.text.text : undefined;
}

/** What tells it from other keys of a dict, if it is known. */
export function keyOf(value: Value | undefined): string | undefined {
  return value?.kind === 'constant' ? `\0${String(value.value)}` : knownText(value);
}

export function isNone(value: Value | undefined): boolean {
  return value === undefined || (value.kind === 'constant' && value.value === null);
}

/** Undefined unless it is the same in every run. */
export function truthOf(value: Value): boolean | undefined {
  if (value.kind === 'constant') return Boolean(value.value);
  if (value.kind === 'list') return value.items.length > 0;
  if (value.kind === 'dict') return value.entries.size > 0;
  const text = value.kind === 'text' && !value.settable ? knownText(value) : undefined;
  return text === undefined ? undefined : text !== '';
}

export function itemsOf(value: Value | undefined): readonly Value[] | undefined {
  if (value?.kind === 'dict') return [...value.entries.values()].map(([key]) => key);
  return value?.kind === 'list' ? value.items : undefined;
}

export function argument(call: Call, position: number, ...names: readonly string[]): Value | undefined {
  return call.positional[position] ?? names.map((name) => call.named.get(name)).find(Boolean);
}

export function argumentsOf(call: Call): Value[] {
  return [...call.positional, ...call.named.values()];
}

/** The values, and what the lists and dicts among them hold. */
export function contentsOf(values: readonly Value[]): Set<Value> {
  const found = new Set(values);
  for (const value of found) {
    if (value.kind === 'list') for (const item of value.items) found.add(item);
    else if (value.kind === 'dict') for (const [, item] of value.entries.values()) found.add(item);
  }
  return found;
}

const MAX_HINTS = 32;

/** What code that we do not follow makes of these: it may hold the rows of any DataFrame among them. */
export function derivedFrom(values: readonly Value[], path: string): Frame | Unknown {
  const contents = [...contentsOf(values)];
  const frames = contents.filter((value) => value.kind === 'frame');
  if (frames.length > 0) {
    const inputs = [...new Set(frames.flatMap((frame) => frame.inputs))];
    return { kind: 'frame', inputs, untouched: false, streaming: frames.some((frame) => frame.streaming) };
  }
  const hints = contents.flatMap((value) =>
    value.kind === 'text' ? [value.text] : value.kind === 'unknown' ? (value.hints ?? []) : [],
  );
  const origin = digest([path, ...contents.slice(0, MAX_HINTS).map(identityOf)].join('\0'));
  const file = values.find((value) => value.kind === 'unknown')?.file;
  return { ...unknown(path), hints: [...new Set(hints)].slice(0, MAX_HINTS), origin, file };
}

const IDENTIFYING_LENGTH = 200;

/** Alike for two values that were worked out alike. */
export function identityOf(value: Value): string {
  if (value.kind === 'unknown') return `${value.path.slice(0, IDENTIFYING_LENGTH)} ${value.origin ?? ''}`;
  if (value.kind === 'text') return value.text.text.slice(0, IDENTIFYING_LENGTH);
  if (value.kind === 'frame') return value.inputs[0]?.relation.text ?? '';
  return keyOf(value) ?? value.kind;
}

export function digest(text: string): string {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) >>> 0;
  return hash.toString(36);
}

/** The value of something that may be any of these. */
export function eitherOf(values: readonly Value[], path: string): Value {
  const [first = NONE] = values;
  // `try: x = widgets.get('x')` and `except: x = 'dev'` is the setting with a default.
  const settings = values.filter((value) => value.kind !== 'text');
  const [setting] = settings;
  if (setting?.kind === 'unknown' && setting.from === 'setting' && setting.path === path && settings.length === 1)
    return setting;
  if (!values.every((value) => isSame(value, first))) return withEitherOptions(values) ?? derivedFrom(values, path);
  return first.kind === 'text' ? textValue(first.text, ...values) : first;
}

/** Readers, or writers of one DataFrame, that differ only in their options. */
function withEitherOptions(values: readonly Value[]): Reader | Writer | undefined {
  const [first] = values;
  if (first?.kind !== 'reader' && first?.kind !== 'writer') return undefined;
  const alike = values.filter((value): value is Reader | Writer =>
    first.kind === 'reader'
      ? value.kind === 'reader' && value.streaming === first.streaming
      : value.kind === 'writer' && value.frame === first.frame && value.table === first.table,
  );
  if (alike.length < values.length) return undefined;
  const options = new Map<string, Value>();
  for (const name of new Set(alike.flatMap((value) => [...value.options.keys()])))
    options.set(
      name,
      eitherOf(
        alike.map((value) => value.options.get(name) ?? NONE),
        name,
      ),
    );
  return { ...first, options };
}

export function isSame(a: Value, b: Value): boolean {
  if (a.kind === 'text' && b.kind === 'text') return a.text.text === b.text.text;
  if (a.kind === 'constant' && b.kind === 'constant') return a.value === b.value;
  if (a.kind === 'unknown' && b.kind === 'unknown')
    return a.path === b.path && a.from === b.from && a.origin === b.origin;
  return a === b;
}

/** A result takes the name of the first variable that holds it. */
export function heldBy(value: Value, name: string): Value {
  if (value.kind === 'unknown' && value.from === 'result')
    return { ...value, path: name, from: 'local', origin: value.origin ?? digest(value.path) };
  return value.kind === 'frame' && value.name === undefined ? { ...value, name } : value;
}
