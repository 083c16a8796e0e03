// What a sync asks the warehouse for: whole schemas and catalogs. The collection then keeps the exact tables.
import type { Sync } from '../../core/connector';
import { HIVE } from '../lineage-rows';
import { listParameter } from './warehouse';

export interface Scope {
  readonly catalogs: readonly string[];
  /** The three parts of each of the workspace's tables that has them. All is in lower case. */
  readonly tables: readonly TableParts[];
  /** For `inScope` and `nearScope`. */
  readonly parameters: Readonly<Record<'catalogs' | 'schemas' | 'namesakes', string>>;
}

interface TableParts {
  readonly catalog: string;
  readonly schema: string;
  readonly name: string;
}

export function scopeOf({ workspace, options }: Sync): Scope {
  const catalogs = options.catalogs.map((catalog) => catalog.toLowerCase());
  const tables = workspace.tables.flatMap(({ parts }) => {
    const [catalog = '', schema = '', name = ''] = parts.map((part) => part.toLowerCase());
    return parts.length === 3 ? { catalog, schema, name } : [];
  });
  const schemas = tables.map(({ catalog, schema }) => `${catalog}.${schema}`);
  const namesakes = workspace.tables.flatMap(({ parts }) => parts.at(-2)?.toLowerCase() ?? []);
  return {
    catalogs,
    tables,
    parameters: { catalogs: jsonList(catalogs), schemas: jsonList(schemas), namesakes: jsonList(namesakes) },
  };
}

export function usesHive({ catalogs, tables }: Scope): boolean {
  return catalogs.includes(HIVE) || tables.some(({ catalog }) => catalog === HIVE);
}

export function jsonList(items: Iterable<string>): string {
  return JSON.stringify([...new Set(items)].sort());
}

/** A condition on the columns `PREFIX_catalog` and `PREFIX_schema`. */
export function inScope(prefix: string): string {
  return `(array_contains(${listParameter('catalogs')}, lower(${prefix}_catalog))
    OR array_contains(${listParameter('schemas')}, lower(concat(${prefix}_catalog, '.', ${prefix}_schema))))`;
}

/** Takes in schemas of the same name in any catalog. Their rows show which `defaultCatalog` the code lacks. */
export function nearScope(prefix: string): string {
  return `(${inScope(prefix)} OR array_contains(${listParameter('namesakes')}, lower(${prefix}_schema)))`;
}

/** A condition that a text holds one of the parameter `words`. */
export function mentions(text: string): string {
  return `exists(${listParameter('words')}, word -> contains(lower(${text}), word))`;
}
