import type { StatementLineage } from '../model/lineage';
import type { Schema } from '../model/schema';
import type { TableName } from '../model/table-name';
import type { SchemaWatch } from './schema-watch';

/** The rest of the workspace, as one statement sees it. A statement's lineage depends on nothing else. */
export interface Catalog {
  lookUp(name: TableName): CatalogEntry;
}

export interface CatalogEntry {
  readonly schema: Schema;
  /** Whether a statement defines it, and in which file. */
  readonly defined: 'here' | 'elsewhere' | 'nowhere';
  /** Every definition makes it a plain view, which has no rows of its own. */
  readonly isView?: boolean;
  /** The statements that fill it, if it is something that lineage looks through. */
  readonly through: readonly StatementLineage[];
  /** The table that keeps the rows which are written to this one, as that behind a Distributed table does. */
  readonly passesWritesTo?: TableName | undefined;
  /** Set for a name that no statement defines, but that stands for others. */
  readonly referral?: Referral;
  /** Set when `schema` is this one's stand-in. */
  readonly watch?: SchemaWatch;
}

export interface Referral {
  /** A synonym means the first of the names that is known. A wildcard means all of them. */
  readonly kind: 'synonym' | 'disputed synonym' | 'wildcard';
  readonly names: readonly TableName[];
}
