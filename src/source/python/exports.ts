// What a notebook hands to those that %run it: its variables as plain data, with no places.
import type { MappedText } from '../mapped-text';
import { dictOf } from './collections';
import type { Run } from './run';
import { type Constant, identityOf, listOf, unknown, type Unknown, type Value } from './values';

type Plain =
  | Constant
  | Omit<Unknown, 'hints' | 'options'>
  | { readonly kind: 'text'; readonly text: string; readonly settable: boolean }
  | { readonly kind: 'list'; readonly items: readonly Plain[] }
  | { readonly kind: 'dict'; readonly pairs: readonly (readonly [Plain, Plain])[] };

export interface PythonExports {
  readonly variables: ReadonlyMap<string, Plain>;
  readonly computed: ReadonlyMap<string, readonly string[]>;
  /** Its views are shared too, so the next notebook's must take other numbers. */
  readonly views: number;
}

/** Lists can hold each other many times over, so only this many values of a variable are kept. */
const MAX_VALUES = 5_000;

export function variablesOf(run: Run, inherited: ReadonlyMap<string, Plain>): Map<string, Plain> {
  const variables = new Map(inherited);
  for (const [name, variable] of [...run.globals.variables, ...run.settings.variables]) {
    let left = MAX_VALUES;
    const plain = (value: Value, depth: number): Plain => {
      if (left-- < 0 || depth > 8 || run.outdated.has(value)) return { ...unknown(name, 'local'), file: run.file };
      const inner = (item: Value): Plain => plain(item, depth + 1);
      if (value.kind === 'constant') return value;
      if (value.kind === 'unknown')
        return { ...unknown(value.path, value.from), origin: value.origin, file: value.file ?? run.file };
      if (value.kind === 'text') return { kind: 'text', text: value.text.text, settable: value.settable === true };
      if (value.kind === 'list') return { kind: 'list', items: value.items.map(inner) };
      if (value.kind === 'instance') return unknown(name, 'global');
      if (value.kind !== 'dict') return { ...unknown(name, 'local'), origin: identityOf(value), file: run.file };
      return { kind: 'dict', pairs: [...value.entries.values()].map(([key, item]) => [inner(key), inner(item)]) };
    };
    variables.set(name, plain(variable, 0));
  }
  return variables;
}

export function includeExports({ variables, computed, views }: PythonExports, run: Run): void {
  for (const [name, plain] of variables) {
    run.globals.variables.delete(name);
    run.included.set(name, (at) => placed(plain, at));
  }
  for (const [word, origins] of computed) run.computed.set(word, origins);
  run.output.views = Math.max(run.output.views, views);
}

function placed(plain: Plain, at: MappedText): Value {
  if (plain.kind === 'text') return { ...plain, text: at.replacedBy(plain.text) };
  if (plain.kind === 'list') return listOf(plain.items.map((item) => placed(item, at)));
  if (plain.kind !== 'dict') return plain;
  return dictOf(plain.pairs.map(([key, item]) => [placed(key, at), placed(item, at)])) ?? unknown(at.text);
}
