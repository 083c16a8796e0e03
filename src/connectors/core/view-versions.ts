import { endKey, type TableEnd } from '../../model/evidence';
import type { Collection } from './collection';

/** The version of the edges of a view that has never been read in full. */
const PARTIAL = 'partial';

/** The versions of the definitions that earlier syncs read in full. */
export class ViewVersions {
  private readonly stored: ReadonlyMap<string, string | undefined>;

  constructor({ previous }: Collection) {
    this.stored = new Map(previous?.tables.map(({ table, version }) => [endKey(table), version]));
  }

  has(view: TableEnd): boolean {
    return this.stored.get(endKey(view)) !== undefined;
  }

  /** The edges of a definition that was read only in part make none stale, and go stale with the next whole one. */
  ofPartial(view: TableEnd): string {
    return this.stored.get(endKey(view)) ?? PARTIAL;
  }
}
