import { trimmed } from './collections';

/**
 * The identity of something that a statement can read by name. Only a `table` or a `file` is a node of the graph;
 * lineage looks through the other kinds.
 */
export interface TableName {
  readonly kind: 'table' | 'file' | 'temporary' | 'pipeline' | 'function' | 'variable' | 'graph';
  /** Equal keys are one object. */
  readonly key: string;
  /** As spelled, qualified by USE and the defaults, without quotes. */
  readonly text: string;
  /** The keys of its parts. */
  readonly parts: readonly string[];
  /** The outside system, such as SAP, or the other datastore, whose object it is. `key` and `text` start with it. */
  readonly system?: string;
}

export interface NamePart {
  readonly text: string;
  readonly key: string;
}

export function tableNamed(parts: readonly NamePart[]): TableName {
  const keys: string[] = [];
  let isFolded = true;
  for (const { text, key } of parts) {
    keys.push(key);
    isFolded &&= text === key;
  }
  const key = keys.join('.');
  return { kind: 'table', key, text: isFolded ? key : parts.map(({ text }) => text).join('.'), parts: trimmed(keys) };
}

/** The keys of everything but a table start with a character that no table's name can hold. */
export function objectKey(kind: TableName['kind'], identity: string): string {
  return `\u0001${kind}:${identity}`;
}

export function fileNamed(path: string): TableName {
  return { kind: 'file', key: objectKey('file', path.replace(/\/+$/, '')), text: path, parts: [] };
}

/** `${db@load}` is a value that the file load works out as it runs. Nothing from outside fills it. */
export function hasComputedPart(name: string): boolean {
  return name.includes('@') && /\$\{[^{}@]*@/.test(name);
}

/** `events_*` is every table whose name begins so. */
export function isWildcard({ kind, key }: TableName): boolean {
  return kind === 'table' && key.endsWith('*');
}

export function isPersistent(name: TableName): boolean {
  return name.kind === 'table' || name.kind === 'file';
}

export function endsWithParts(parts: readonly string[], ending: readonly string[]): boolean {
  const skipped = parts.length - ending.length;
  return skipped >= 0 && ending.every((part, index) => parts[skipped + index] === part);
}

/** Put before a name of one part in generated SQL, so that no CTE hides the table. It is no part of the name. */
export const NO_SCHEMA = 'lineage_lens_no_schema';
