import type { NamePart, TableName } from '../../model/table-name';
import type { Dialect } from '../../syntax/dialects';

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
  readonly variables: Chain<Variable>;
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
export type Chain<Value> =
  { readonly key: string; readonly value: Value | undefined; readonly older: Chain<Value> } | undefined;

export function bind<Value>(older: Chain<Value>, key: string, value: Value | undefined): Chain<Value> {
  return { key, value, older };
}

export function lookUp<Value>(chain: Chain<Value>, key: string): Value | undefined {
  let link = chain;
  while (link && link.key !== key) link = link.older;
  return link?.value;
}

/** A dump sets the same few variables for each table, so a walk that passes many hidden bindings is not made twice. */
const shortcuts = new WeakMap<object, ReadonlyMap<string, unknown>>();
const MAX_HIDDEN_WALKED = 32;

/** The bindings that no newer one hides. */
export function visibleIn<Value>(chain: Chain<Value>): ReadonlyMap<string, Value> {
  const seen = new Set<string>();
  const visible = new Map<string, Value>();
  let walked = 0;
  for (let link = chain; link; link = link.older, walked++) {
    const older = shortcuts.get(link) as ReadonlyMap<string, Value> | undefined;
    if (older) {
      for (const [key, value] of older) if (!seen.has(key)) visible.set(key, value);
      break;
    }
    if (!seen.has(link.key) && link.value !== undefined) visible.set(link.key, link.value);
    seen.add(link.key);
  }
  if (chain && walked > visible.size + MAX_HIDDEN_WALKED) shortcuts.set(chain, visible);
  return visible;
}
