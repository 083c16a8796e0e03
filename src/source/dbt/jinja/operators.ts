import { checkLength, concat, derived, isOpen, stringOf, textOf, type Value } from './value';

/** What some placeholders most likely stand for. That only chooses a branch, and never reaches the SQL. */
export type Likely = ReadonlyMap<string, readonly string[]>;

const ARITHMETIC = new Map<string, (a: number, b: number) => number>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  ['//', (a, b) => Math.floor(a / b)],
  ['%', (a, b) => ((a % b) + b) % b],
  ['**', (a, b) => a ** b],
]);

const ORDERINGS = new Map<string, (a: number | string, b: number | string) => boolean>([
  ['<', (a, b) => a < b],
  ['<=', (a, b) => a <= b],
  ['>', (a, b) => a > b],
  ['>=', (a, b) => a >= b],
]);

export function applyOperator(operator: string, left: Value, right: Value, likely: Likely): Value {
  const areStrings = stringOf(left) !== undefined && stringOf(right) !== undefined;
  if (operator === '~' || (operator === '+' && areStrings)) return concat([left, right]);
  if (operator === '+' && Array.isArray(left) && Array.isArray(right)) return [...left, ...right];
  if (operator === '==' || operator === '!=') return compare(left, [right], operator === '==', likely);
  if (operator === 'in') {
    if (Array.isArray(right)) return compare(left, right, true, likely);
    if (right instanceof Map) return compare(left, [...right.keys()], true, likely);
    return areStrings && !isOpen(left) && !isOpen(right)
      ? textOf(right).includes(textOf(left))
      : derived([left, right], false);
  }
  if (isOpen(left) || isOpen(right)) return derived([left, right]);
  const ordering = ORDERINGS.get(operator);
  if (typeof left === 'number' && typeof right === 'number') {
    const result = (ordering ?? ARITHMETIC.get(operator))?.(left, right);
    if (typeof result === 'boolean' || Number.isFinite(result)) return result;
  }
  if (ordering && areStrings) return ordering(textOf(left), textOf(right));
  if (operator === '*' && stringOf(left) !== undefined && typeof right === 'number') {
    checkLength(textOf(left).length * right);
    return textOf(left).repeat(Math.max(0, right));
  }
  return derived([left, right]);
}

/** Whether the value being among the candidates is as `wanted`. */
function compare(value: Value, candidates: readonly Value[], wanted: boolean, likely: Likely): Value {
  const isPlain = (item: Value): boolean =>
    !isOpen(item) && (typeof item !== 'object' || item === null || stringOf(item) !== undefined);
  const plain = (item: Value): Value => stringOf(item) ?? item;
  const found = candidates.some((candidate) => plain(candidate) === plain(value));
  if (found || (isPlain(value) && candidates.every(isPlain))) return found === wanted;
  const [only] = candidates;
  if (
    candidates.length === 1 &&
    Array.isArray(value) &&
    Array.isArray(only) &&
    (only.length === 0 || value.length === 0)
  )
    return (only.length === value.length) === wanted;
  const isLikely = (a: Value, b: Value): boolean => likely.get(stringOf(a) ?? '')?.includes(stringOf(b) ?? '') ?? false;
  const isAmong = candidates.some((candidate) => isLikely(value, candidate) || isLikely(candidate, value));
  return derived([value, ...candidates], isAmong === wanted);
}
