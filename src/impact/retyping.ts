import type { DataType } from '../model/data-type';

const SYNONYMS: Readonly<Record<string, string>> = {
  integer: 'int',
  long: 'bigint',
  short: 'smallint',
  byte: 'tinyint',
  real: 'float',
  dec: 'decimal',
  numeric: 'decimal',
  bool: 'boolean',
  timestamp_ltz: 'timestamp',
};

/** Each type holds every value of those before it. */
const LADDERS = [
  ['tinyint', 'smallint', 'int', 'bigint'],
  ['tinyint', 'smallint', 'int', 'double'],
  ['float', 'double'],
  ['date', 'timestamp'],
  ['date', 'timestamp_ntz'],
  ['char', 'varchar', 'string'],
];

const INTEGER_DIGITS: Readonly<Record<string, number>> = { tinyint: 3, smallint: 5, int: 10, bigint: 19 };

/** Undefined when the two are one type, however they are spelled. */
export function retyping(from: DataType, to: DataType): 'widened' | 'narrowed' | 'retyped' | undefined {
  if (from.text === to.text) return undefined;
  const [old, current] = [canonical(from), canonical(to)];
  if (old === current) return undefined;
  return holds(current, old) ? 'widened' : holds(old, current) ? 'narrowed' : 'retyped';
}

/** The paths of the fields that one struct has and the other lacks. */
export function lostFields(from: DataType | undefined, to: DataType | undefined): string[][] {
  const present = to?.fields;
  if (!from?.fields || !present) return [];
  return from.fields.flatMap(({ key, type }) => {
    const kept = present.find((field) => field.key === key);
    return kept ? lostFields(type, kept.type).map((path) => [key, ...path]) : [[key]];
  });
}

function canonical({ text }: DataType): string {
  return text
    .toLowerCase()
    .replace(/\bcomment\s+'(?:[^'\\]|\\.)*'/g, '')
    .replace(/\w+/g, (word) => (Object.hasOwn(SYNONYMS, word) ? (SYNONYMS[word] as string) : word))
    .replace(/[\s:`]/g, '')
    .replace(/decimal(?:\((\d+)\)|(?!\())/g, (_, precision?: string) => `decimal(${precision ?? '10'},0)`);
}

function holds(wider: string, narrower: string): boolean {
  const [outer, inner] = [parts(wider), parts(narrower)];
  if (outer.name === 'decimal') {
    const digits = inner.name === 'decimal' ? inner.size - inner.scale : INTEGER_DIGITS[inner.name];
    return digits !== undefined && outer.scale >= inner.scale && outer.size - outer.scale >= digits;
  }
  const climbs = LADDERS.some(
    (ladder) => ladder.includes(inner.name) && ladder.indexOf(outer.name) >= ladder.indexOf(inner.name),
  );
  return climbs && outer.size >= inner.size;
}

function parts(type: string): { readonly name: string; readonly size: number; readonly scale: number } {
  const [, name = type, size, scale] = /^(\w+)(?:\((\d+)(?:,(\d+))?\))?$/.exec(type) ?? [];
  return { name, size: size === undefined ? Infinity : Number(size), scale: Number(scale ?? 0) };
}
