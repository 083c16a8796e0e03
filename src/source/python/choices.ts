// Values that differ between paths. A few queries, column lists or DataFrames are kept, each with the path that gives it.
import type { Node } from './node';
import { eitherOf, identityOf, isSame, type Option, type Value, type When } from './values';

/** The most ways in which one statement is followed. */
export const MAX_OPTIONS = 16;

export const ALWAYS: When = new Map();

/** What holds where a condition is true, and where it is false. The same test of the same values goes the same way. */
export function outcomesOf(condition: Value, test: Node | undefined): [When, When] {
  const key = `${test?.text ?? ''} ${identityOf(condition)}`;
  return [new Map([[key, 0]]), new Map([[key, 1]])];
}

function agree(a: When, b: When): boolean {
  return [...a].every(([condition, outcome]) => (b.get(condition) ?? outcome) === outcome);
}

export function both(a: When, b: When): When {
  return new Map([...a, ...b]);
}

/** What the value may be on a path. Undefined unless it is one of a few. */
export function optionsOf(value: Value | undefined, when: When): readonly Option[] | undefined {
  const options = value?.kind === 'unknown' || value?.kind === 'frame' ? value.options : undefined;
  const possible = options?.filter((option) => agree(option.when, when));
  return possible?.length ? possible : options;
}

/** As `eitherOf`, but it keeps the values where each is worth following by itself. */
export function choiceOf(outcomes: readonly Option[], path: string): Value {
  const values = outcomes.map(({ value }) => value);
  const [first] = values;
  const either = eitherOf(values, path);
  if (either.kind !== 'unknown' && either.kind !== 'frame') return either;
  if (values.every((value) => value === first) || (either.kind === 'unknown' && either.from === 'setting'))
    return either;

  const options: Option[] = [];
  for (const outcome of outcomes) {
    for (const inner of optionsOf(outcome.value, outcome.when) ?? [outcome]) {
      const when = both(inner.when, outcome.when);
      const index = options.findIndex(({ value }) => isSame(value, inner.value) || isSameList(value, inner.value));
      const twin = options[index];
      if (twin) options[index] = { ...twin, when: shared(twin.when, when) };
      // A list is copied, as the path that changed it has left the original outdated.
      else options.push({ value: inner.value.kind === 'list' ? { ...inner.value } : inner.value, when });
    }
  }
  // Of a temporary view only the last definition is followed, so the fullest goes last.
  options.sort((a, b) => sizeOf(a.value) - sizeOf(b.value));
  return isWorthKeeping(options.map(({ value }) => value)) ? { ...either, options } : either;
}

function shared(a: When, b: When): When {
  return new Map([...a].filter(([condition, outcome]) => b.get(condition) === outcome));
}

function isSameList(a: Value, b: Value): boolean {
  if (a.kind !== 'list' || b.kind !== 'list' || a.items.length !== b.items.length) return false;
  return a.items.every((item, index) => isSame(item, b.items[index] ?? a));
}

function sizeOf(value: Value): number {
  return value.kind === 'text' ? value.text.text.length : value.kind === 'list' ? value.items.length : 0;
}

/** A bare name is left as a placeholder: a table for each environment would only repeat the graph. */
function isWorthKeeping(values: readonly Value[]): boolean {
  if (values.length > MAX_OPTIONS) return false;
  if (values.every((value) => value.kind === 'text')) return values.some(({ text }) => /[\s,]/.test(text.text));
  return (
    values.every((value) => value.kind === 'frame' && value.untouched) ||
    values.every((value) => value.kind === 'list' && value.items.every(({ kind }) => kind === 'text'))
  );
}
