import type { SqlSource } from '../../model/location';
import { type NamePart, type TableName, tableNamed } from '../../model/table-name';
import type { BoundStatement, Role } from './bound-statement';
import type { Environment } from './environment';
import { localKey, renamed } from './naming';

/** The state that the walk down a file has reached. */
export class Session {
  readonly statements: BoundStatement[] = [];
  /** The tables that have been dropped and not made again, by key. */
  readonly dropped = new Map<string, NonNullable<Role['afterDrop']>>();
  /** Inside a block that may not run, or may run many times. */
  conditional = false;
  /** Whether every MERGE and INSERT may add columns. */
  evolves = false;

  constructor(public environment: Environment) {}

  update(changes: Partial<Environment>): void {
    this.environment = { ...this.environment, ...changes };
  }

  /** Each declaration is a new object, so a view that is replaced by one built on itself is no cycle. */
  local(source: SqlSource, kind: TableName['kind'], parts: readonly NamePart[]): TableName {
    return renamed(tableNamed(parts), kind, `${source.path}:${this.statements.length}:${localKey(parts)}`);
  }
}
