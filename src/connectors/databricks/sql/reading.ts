import { type Entity, entityKey } from '../../../model/evidence';
import { isUserError } from '../../../model/user-error';
import type { Collection } from '../../core/collection';
import type { Sync } from '../../core/connector';
import { entityOf, LineageRows } from '../lineage-rows';
import { Bookmarks, windowEnding } from '../../core/bookmarks';
import { explain, isFailure, type Part } from './failure';
import { type Scope, scopeOf } from './scope';
import type { Row, Warehouse } from './warehouse';

/** What the steps of one live sync share. */
export class Reading {
  readonly rows: LineageRows;
  readonly scope: Scope;
  readonly bookmarks: Bookmarks;
  /** The Databricks workspace of each entity that was met, by `entityKey`. A job's id is unique only within one. */
  readonly homes = new Map<string, string | undefined>();
  private isCutOff = false;

  constructor(
    readonly sync: Sync,
    readonly collection: Collection,
    readonly warehouse: Warehouse,
    origin: string,
  ) {
    this.rows = new LineageRows(collection, sync.workspace);
    this.scope = scopeOf(sync);
    this.bookmarks = new Bookmarks(collection.state, windowEnding(sync.now, sync.options.days), [
      origin,
      ...this.scope.catalogs,
      ...this.scope.tables.map(({ catalog, schema, name }) => `${catalog}.${schema}.${name}`),
    ]);
  }

  /** Undefined if it failed, which is noted with the cure. What it read before that is kept. */
  async attempt<Result>(part: Part, work: () => Promise<Result>): Promise<Result | undefined> {
    if (this.isCutOff) return undefined;
    try {
      return await work();
    } catch (error) {
      if (!isFailure(error) && !isUserError(error)) throw error;
      this.isCutOff = !isFailure(error) || error.failureKind === 'token' || error.failureKind === 'connection';
      this.collection.miss(isFailure(error) ? explain(error, part) : error.message);
      return undefined;
    }
  }

  /** Whether every row came. */
  async read(part: Part, rows: AsyncIterable<Row>, take: (row: Row) => void): Promise<boolean> {
    const isWhole = await this.attempt(part, async () => {
      this.sync.progress(`Reading ${part.relation}`);
      for await (const row of rows) take(row);
      return true;
    });
    return isWhole ?? false;
  }

  meet(row: Row): Entity {
    const entity = entityOf(row);
    if (entity.type === 'job' || entity.type === 'pipeline') this.homes.set(entityKey(entity), row.workspace_id);
    return entity;
  }
}
