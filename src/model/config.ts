import type { RuleName, Severity } from './finding';
import type { Layer } from './layer';

export const CONFIG_FILE = 'lineage-lens.yml';

/** What `lineage-lens.yml` says, after validation. */
export interface Config {
  readonly dialect?: string;
  /** The dialect of the files that match each pattern, in .gitignore's syntax. The longest pattern wins. */
  readonly dialects?: Readonly<Record<string, string>>;
  readonly defaultCatalog?: string;
  readonly defaultSchema?: string;
  /** Values for placeholders, parameters and bundle or dbt variables. They win over those that the files give. */
  readonly variables?: Readonly<Record<string, string>>;
  /** The bundle target whose settings apply. */
  readonly target?: string;
  /** Patterns in .gitignore's syntax. With no `include`, every file is a candidate. */
  readonly include?: readonly string[];
  readonly exclude?: readonly string[];
  readonly layers?: Readonly<Partial<Record<Layer | 'none', LayerRule>>>;
  readonly rules?: RuleSettings;
  readonly expect?: readonly Expectation[];
  readonly edges?: readonly ManualEdge[];
  /** Where statement types are not known, how much older than a table's newest input another may be and stay current. */
  readonly freshnessDays?: number;
  /** By a catalog's name for each. Text alone is the `as` of a rule. */
  readonly datastores?: Readonly<Record<string, string | DatastoreRule>>;
}

/** The `as` of a datastore whose tables are those of the code. */
export const OWN_DATASTORE = 'workspace';

export interface DatastoreRule {
  /** `workspace`, another datastore that it is a spelling of, or a name to show. */
  readonly as?: string;
  /** The leading parts of its names, and what stands for them. The longest wins. */
  readonly replace?: Readonly<Record<string, string>>;
  /** Parts to put before the names that `replace` does not match. */
  readonly prefix?: string;
}

/** Lineage that no code shows. Text names a table. */
export interface ManualEdge {
  readonly from: string | OutsideObject;
  readonly to: string | OutsideObject;
  readonly columns?: readonly { readonly from: string; readonly to: string }[];
  readonly note?: string;
  /** Its line in the configuration, from 0. */
  readonly line?: number;
}

export interface OutsideObject {
  readonly system: string;
  readonly name: string;
}

/** A business rule: the columns that one column must come from, at any distance upstream. */
export interface Expectation {
  readonly column: string;
  /** The rule in words. */
  readonly rule?: string;
  readonly sources: readonly string[];
  /** Its line in the configuration, from 0. */
  readonly line?: number;
}

export interface LayerRule {
  /** Table names, or their endings, in which `*` stands for any text. */
  readonly tables?: readonly string[];
  /** Patterns in .gitignore's syntax, held against the file that defines the table. */
  readonly paths?: readonly string[];
}

export type RuleSettings = Readonly<Partial<Record<RuleName, Severity | 'off'>>>;
