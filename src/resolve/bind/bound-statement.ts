import type { SqlSource } from '../../model/location';
import type { TableName } from '../../model/table-name';
import type { Statement } from '../../syntax/ast';
import type { Environment } from './environment';

/** A statement whose object names are settled. That takes no schema, so it depends on its own file alone. */
export interface BoundStatement {
  readonly source: SqlSource;
  readonly syntax: Statement;
  /** Its order in its file. */
  readonly index: number;
  readonly environment: Environment;
  readonly roles: readonly Role[];
  /** The objects that it may look up by name, so that the statements behind those can be resolved first. */
  readonly needs: readonly TableName[];
}

/** How a statement bears on the columns of an object. An `evolve` is a write that may add some. */
export interface Role {
  readonly kind: 'define' | 'alter' | 'write' | 'evolve' | 'synonym';
  readonly table: TableName;
  /** On a definition: a DROP above it has run, or may have, so that IF NOT EXISTS does not hold it back. */
  readonly afterDrop?: 'certain' | 'possible';
  /** A definition on only one of several paths, which may leave an earlier one standing. */
  readonly mayNotRun?: boolean;
  /** On a definition: the table that keeps the rows which are written to this one. */
  readonly passesWritesTo?: TableName | undefined;
  /** On a synonym: the tables that its target's name may mean, in order. */
  readonly targets?: readonly TableName[];
  /** On a variable: it holds columns, and not one value. */
  readonly holdsRow?: boolean;
  /** On an `alter` of a property graph: it is dropped, or renamed to something else. */
  readonly endsGraph?: true;
  /** On a row: what names its fields, by position. */
  readonly layout?: TableName | undefined;
}
