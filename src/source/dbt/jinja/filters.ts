import { compareText } from '../../../model/text';
import {
  checkLength,
  concat,
  derived,
  type Dict,
  isOpen,
  isTruthy,
  itemsOf,
  join,
  Relation,
  sliceText,
  stringOf,
  textOf,
  Unknown,
  unknownIn,
  type Value,
} from './value';

/** Gives undefined where it does not apply. */
type Operation<Subject> = (subject: Subject, args: readonly Value[], named: Dict) => Value;

function table<Subject>(operations: Record<string, Operation<Subject>>): ReadonlyMap<string, Operation<Subject>> {
  return new Map(Object.entries(operations));
}

const bound = (value: Value): number | undefined => (typeof value === 'number' ? value : undefined);

function trim(value: Value, characters: Value, left: boolean, right: boolean): Value {
  const text = textOf(value);
  const set = stringOf(characters) ?? ' \t\r\n';
  let [start, end] = [0, text.length];
  while (left && start < end && set.includes(text.charAt(start))) start++;
  while (right && start < end && set.includes(text.charAt(end - 1))) end--;
  return sliceText(value, start, end);
}

/** Placeholders keep their spelling. */
function recase(value: Value, change: (text: string) => string): Value {
  if (unknownIn(value)) return undefined;
  return textOf(value).replace(/\$\{[\w.]*\}|[^$]+/g, (part) => (part.startsWith('${') ? part : change(part)));
}

function split(text: string, [separator, limit]: readonly Value[], fromRight: boolean): Value {
  const by = stringOf(separator);
  if (by === undefined) return limit === undefined ? text.split(/\s+/).filter(Boolean) : undefined;
  const parts = text.split(by);
  if (typeof limit !== 'number' || limit < 0 || limit >= parts.length) return parts;
  const cut = parts.length - limit;
  return fromRight
    ? [parts.slice(0, cut).join(by), ...parts.slice(cut)]
    : [...parts.slice(0, limit), parts.slice(limit).join(by)];
}

/** These hold whatever a placeholder in the subject stands for. */
const ON_ANY = table<Value>({
  trim: (value, [characters]) => trim(value, characters, true, true),
  strip: (value, [characters]) => trim(value, characters, true, true),
  lstrip: (value, [characters]) => trim(value, characters, true, false),
  rstrip: (value, [characters]) => trim(value, characters, false, true),
  lower: (value) => recase(value, (text) => text.toLowerCase()),
  upper: (value) => recase(value, (text) => text.toUpperCase()),
  string: (value) => concat([value]),
  as_text: (value) => value,
  as_native: (value) => value,
  safe: (value) => value,
  indent: (value) => value,
  int: (value) => (isOpen(value) ? value : Math.trunc(Number(stringOf(value) ?? value)) || 0),
  float: (value) => (isOpen(value) ? value : Number(stringOf(value) ?? value) || 0),
  as_number: (value) => (isOpen(value) ? value : Number(stringOf(value) ?? value)),
  as_bool: (value) => (isOpen(value) ? value : /^true$/i.test(textOf(value))),
  'is defined': (value) => value !== undefined,
  'is undefined': (value) => value === undefined,
  'is none': (value) => value === null,
});

const ON_KNOWN = table<Value>({
  'is string': (value) => stringOf(value) !== undefined,
  'is number': (value) => typeof value === 'number',
  'is boolean': (value) => typeof value === 'boolean',
  'is mapping': (value) => value instanceof Map,
  'is iterable': (value) => Array.isArray(value) || value instanceof Map || stringOf(value) !== undefined,
  'is sequence': (value) => Array.isArray(value) || value instanceof Map || stringOf(value) !== undefined,
  'is true': (value) => value === true,
  'is false': (value) => value === false,
  'is even': (value) => (typeof value === 'number' ? value % 2 === 0 : undefined),
  'is odd': (value) => (typeof value === 'number' ? value % 2 !== 0 : undefined),
  abs: (value) => (typeof value === 'number' ? Math.abs(value) : undefined),
});

const ON_STRING = table<string>({
  length: (text) => text.length,
  capitalize: (text) => text.charAt(0).toUpperCase() + text.slice(1).toLowerCase(),
  title: (text) => text.toLowerCase().replace(/(?<!\p{L})\p{L}/gu, (letter) => letter.toUpperCase()),
  startswith: (text, [prefix]) => (itemsOf(prefix) ?? [prefix]).some((item) => text.startsWith(textOf(item))),
  endswith: (text, [suffix]) => (itemsOf(suffix) ?? [suffix]).some((item) => text.endsWith(textOf(item))),
  split: (text, args) => split(text, args, false),
  rsplit: (text, args) => split(text, args, true),
  '[:]': (text, [start, end, step]) => (step ? undefined : text.slice(bound(start), bound(end))),
  replace(text, [old, replacement, limit]) {
    const parts = split(text, [textOf(old), limit], false) as string[];
    checkLength(text.length + parts.length * textOf(replacement).length);
    return parts.join(textOf(replacement));
  },
  join: (text, [items]) => (Array.isArray(items) ? join(items, text) : undefined),
  format(text, args, named) {
    let next = 0;
    const values = text.split(/(\{\w*\}|%[sd])/).map((part, index) => {
      if (index % 2 === 0) return part;
      const key = part.slice(1, -1);
      return key === '' ? args[next++] : (named.get(key) ?? args[Number(key)]);
    });
    return values.includes(undefined) || /\{\w*[:!]|%[\d.(]/.test(text) ? undefined : concat(values);
  },
});

const ON_LIST = table<Value[]>({
  length: (items) => items.length,
  count: (items, args) => (args.length === 0 ? items.length : undefined),
  list: (items) => [...items],
  copy: (items) => [...items],
  first: (items) => items[0],
  last: (items) => items.at(-1),
  reverse: (items) => items.toReversed(),
  join: (items, [separator]) => join(items, separator),
  unique: (items) => [...new Map(items.map((item) => [textOf(item), item])).values()],
  sort(items, args) {
    if (args.length > 0 || items.some(isOpen)) return undefined;
    return items.toSorted((a, b) =>
      typeof a === 'number' && typeof b === 'number'
        ? a - b
        : compareText(textOf(a).toLowerCase(), textOf(b).toLowerCase()),
    );
  },
  '[:]': (items, [start, end, step]) => (step ? undefined : items.slice(bound(start), bound(end))),
  map(items, [name, ...args], named) {
    const attribute = named.get('attribute');
    return items.map((item) => (attribute ? memberOf(item, attribute) : applyFilter(textOf(name), item, args, named)));
  },
});

const ON_DICT = table<Dict>({
  items: (dict) => [...dict].map(([key, value]) => [key, value]),
  keys: (dict) => [...dict.keys()],
  values: (dict) => [...dict.values()],
  get: (dict, [key, fallback]) => (dict.has(textOf(key)) ? dict.get(textOf(key)) : (fallback ?? null)),
});

/** A filter, a test or a method. Their names hardly overlap, so one look-up serves all three. */
export function applyFilter(name: string, subject: Value, args: readonly Value[], named: Dict): Value {
  if (name === 'default' || name === 'd') {
    const isMissing =
      subject === undefined || (isTruthy(args[1] ?? named.get('boolean')) && !isOpen(subject) && !isTruthy(subject));
    return isMissing ? (named.has('default_value') ? named.get('default_value') : args[0]) : subject;
  }
  const unknown = derived([subject, ...args], name !== 'is none' && name !== 'is undefined');
  if (subject instanceof Unknown) return unknown;
  if (ON_ANY.has(name)) return ON_ANY.get(name)?.(subject, args, named) ?? unknown;
  if (isOpen(subject) || (name !== 'format' && args.some(isOpen))) return unknown;
  if (named.size > 0 && name !== 'format' && name !== 'map') return unknown;
  const text = stringOf(subject);
  const items = itemsOf(subject);
  return (
    ON_KNOWN.get(name)?.(subject, args, named) ??
    (text === undefined ? undefined : ON_STRING.get(name)?.(text, args, named)) ??
    (subject instanceof Map ? ON_DICT.get(name)?.(subject, args, named) : undefined) ??
    (items && ON_LIST.get(name)?.(items, args, named)) ??
    unknown
  );
}

export function callMethod(name: string, subject: Value, args: readonly Value[], named: Dict): Value {
  const [first] = args;
  if (subject instanceof Relation && name === 'render') return subject;
  if (Array.isArray(subject) && name === 'append') subject.push(first);
  else if (Array.isArray(subject) && name === 'extend')
    for (const item of itemsOf(first) ?? [derived(args)]) subject.push(item);
  else if (subject instanceof Map && name === 'update' && (first === undefined || first instanceof Map))
    for (const [key, value] of [...(first ?? []), ...named]) subject.set(key, value);
  else if (Array.isArray(subject) && name === 'remove' && !isOpen(first)) {
    const index = subject.findIndex((item) => textOf(item) === textOf(first));
    if (index >= 0) subject.splice(index, 1);
  } else if (['pop', 'insert', 'remove', 'clear', 'update', 'setdefault', 'sort', 'reverse'].includes(name)) {
    // A change that is not followed must not leave the old contents looking certain.
    const unknown = derived(args);
    if (Array.isArray(subject)) subject.splice(0, subject.length, unknown);
    if (subject instanceof Map) for (const key of [...subject.keys(), textOf(unknown)]) subject.set(key, unknown);
    return unknown;
  } else return applyFilter(name, subject, args, named);
  return '';
}

export function memberOf(subject: Value, key: Value): Value {
  if (isOpen(subject) || isOpen(key)) return derived([subject, key]);
  if (subject instanceof Map) return subject.get(textOf(key));
  if (typeof key === 'number') return Array.isArray(subject) ? subject.at(key) : stringOf(subject)?.at(key);
  if (!(subject instanceof Relation)) return undefined;
  const name = textOf(key);
  if (['identifier', 'name', 'table'].includes(name)) return subject.parts.at(-1);
  if (name === 'schema') return subject.parts.at(-2) ?? '${target.schema}';
  return name === 'database' ? (subject.parts.at(-3) ?? '${target.database}') : derived([subject]);
}
