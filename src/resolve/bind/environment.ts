import type { NamePart, TableName } from '../../model/table-name';
import type { Dialect } from '../../syntax/dialects';
import { type SearchTree, valueAt, valuesUnder, withEntry } from './search-tree';

/** What the statements before it have set up for a statement. Immutable, so each statement keeps its own. */
export interface Environment {
  readonly dialect: Dialect;
  readonly catalog: NamePart | undefined;
  readonly schema: NamePart | undefined;
  /** The schemas of a search path after the first. */
  readonly fallbacks?: readonly NamePart[];
  /** In a routine that runs with its caller's rights, and so in a schema that is not known. */
  readonly inCallersSchema?: boolean;
  /** In the body of a package: what is defined if its specification, in any file, gives it the caller's rights. */
  readonly callersRights?: TableName | undefined;
  /** In a pipeline's file, a name may be that of a view which another file declares. */
  readonly inPipeline: boolean;
  readonly temporaries: Chain<Temporary>;
  /** A bound statement has only those that it can reach. */
  readonly variables: Chain<Variable>;
  /** The keys of the rows whose columns may be named with no qualifier. */
  readonly loopRows?: readonly string[];
  /** The values of `${name}` placeholders. */
  readonly placeholders: Chain<string>;
  /** The widest default that a USE has set. */
  readonly chosen: 'catalog' | 'schema' | undefined;
  /** Code that we cannot see, such as a notebook that has run or a package's specification, may have declared variables. */
  readonly isPartial: boolean;
}

export interface Temporary {
  readonly name: TableName;
  /** A view has no rows of its own; a temporary table has. */
  readonly isView: boolean;
  /** The keys of the temporaries that a read of it reads in turn. */
  readonly over: readonly string[];
  /** The gap that a read of it gets. */
  readonly doubt: string | undefined;
}

export interface Variable {
  readonly name: TableName;
  /** A `parameter` gets its value from the caller. A `row` is a FOR loop's, and has columns. */
  readonly kind: 'value' | 'parameter' | 'row';
  /** Its value as text, where that is the same on every run. */
  readonly text: string | undefined;
  /** It may hold another value than those that the statements above assign, so it is no constant. */
  readonly varies?: boolean;
  /** No assignment to it is sure to have run, so a row's field that it stands for may still be the row's. */
  readonly mayBeUnset?: boolean | undefined;
  /** It was declared with no value, and has been given none. */
  readonly isEmpty?: boolean;
  /** The declaration that names a row's fields. */
  readonly layout?: TableName | undefined;
  /** The gap that a use of it gets, where that other value may have sources. */
  readonly doubt?: string | undefined;
}

/** A list of bindings, newest first, that shares its tail. An undefined value hides an older one. */
export type Chain<Value> = Link<Value> | undefined;

interface Link<Value> {
  readonly key: string;
  readonly older: Chain<Value>;
  readonly length: number;
  /** The newest binding of each key. */
  readonly index: SearchTree<Binding<Value>>;
}

interface Binding<Value> {
  readonly key: string;
  readonly value: Value | undefined;
  readonly position: number;
}

export function bind<Value>(older: Chain<Value>, key: string, value: Value | undefined): Chain<Value> {
  const position = older?.length ?? 0;
  return { key, older, length: position + 1, index: withEntry(older?.index, key, { key, value, position }) };
}

export function lookUp<Value>(chain: Chain<Value>, key: string): Value | undefined {
  return valueAt(chain?.index, key)?.value;
}

/** The bindings that no newer one hides, newest first. */
export function visibleIn<Value>(chain: Chain<Value>, prefix = ''): ReadonlyMap<string, Value> {
  const visible = new Map<string, Value>();
  for (const { key, value } of valuesUnder(chain?.index, prefix).sort((a, b) => b.position - a.position))
    if (value !== undefined) visible.set(key, value);
  return visible;
}

/** Only the bindings of these keys, and of their fields such as `key.a`, in the same order. */
export function narrowed<Value>(chain: Chain<Value>, keys: readonly string[]): Chain<Value> {
  const kept: Binding<Value>[] = [];
  for (const key of keys) {
    const own = valueAt(chain?.index, key);
    if (own) kept.push(own);
    valuesUnder(chain?.index, `${key}.`, kept);
  }
  let result: Chain<Value>;
  for (const { key, value } of kept.sort((a, b) => a.position - b.position))
    if (value !== undefined) result = bind(result, key, value);
  return result;
}
