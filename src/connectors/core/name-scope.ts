// What a warehouse with three-part names is asked for: whole schemas and catalogs. The collection keeps the exact tables.
import type { Sync } from './connector';

/** All is in lower case, but for `spelled`. */
export class NameScope {
  /** The code's catalogs, and those that were chosen. */
  readonly spelled: readonly string[];
  /** A regular expression that a statement about a wanted table must match, with its context. */
  readonly pattern: string;
  /** For bookmarks. */
  readonly subjects: readonly string[];
  private readonly chosen: readonly string[];
  private readonly tables: readonly (readonly string[])[];

  constructor({ workspace, options }: Pick<Sync, 'workspace' | 'options'>) {
    const lower = (name: string): string => name.toLowerCase();
    this.chosen = options.catalogs.map(lower);
    this.tables = workspace.tables.map(({ parts }) => parts.map(lower));
    const catalogs = [...options.catalogs, ...workspace.tables.flatMap(({ parts }) => parts.at(-3) ?? [])];
    this.spelled = [...new Map(catalogs.map((name) => [lower(name), name])).values()];
    const words = new Set([...this.chosen, ...this.tables.flatMap((parts) => parts.at(-2) ?? parts)]);
    this.pattern = [...words].map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
    this.subjects = [...this.chosen, ...this.tables.map((parts) => parts.join('.'))];
  }

  isWhole(catalog: string): boolean {
    return this.chosen.includes(catalog.toLowerCase());
  }

  /** With those of the tables that the code gives no catalog. */
  schemasIn(catalog: string): string[] {
    const here = this.tables.filter((parts) => [undefined, catalog.toLowerCase()].includes(parts.at(-3)));
    return [...new Set(here.flatMap((parts) => parts.at(-2) ?? []))].sort();
  }
}
