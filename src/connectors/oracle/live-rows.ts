// Rows from a connection: the DBA_ view, else the ALL_ view, else a warning with the grant.
import { listOf } from '../../model/text';
import type { Collection } from '../core/collection';
import type { Sync } from '../core/connector';
import { BadRow } from '../core/exported-row';
import { columnsOf, type Relation, type Row, type RowSource } from './relations';

/** Column names come back in lower case. */
export type Query = (sql: string, binds: readonly (string | number)[]) => AsyncIterable<Row>;

/** No such view, and two ways of saying that a privilege is missing. */
const REFUSAL = /ORA-(00942|01031|41900)\b/;

export function liveRows(query: Query, sync: Sync, collection: Collection): RowSource {
  const refused = new Set<string>();
  return {
    isLive: true,
    async read({ relation, select = columnsOf(relation).join(', '), where, binds = [] }, use) {
      for (const view of relation.views.filter((name) => !refused.has(name))) {
        sync.progress(`Reading ${view}`);
        try {
          for await (const row of query(`SELECT ${select} FROM ${view}${where ? ` WHERE ${where}` : ''}`, binds))
            use(row);
          if (view.startsWith('ALL_'))
            collection.warn(
              'A DBA_ view was refused, so its ALL_ view was read, which shows only what this user may use. Ask for SELECT_CATALOG_ROLE to see the rest.',
            );
          return { view, isWhole: true };
        } catch (error) {
          sync.signal.throwIfAborted();
          const cause = firstLineOf(error);
          if (!(error instanceof BadRow) && !/^(ORA|NJS)-\d+/.test(cause)) throw error;
          if (!REFUSAL.test(cause)) {
            collection.miss(`Could not read ${view} (${cause}), so ${relation.loss}. Sync again.`);
            return { view, isWhole: false };
          }
          refused.add(view);
        }
      }
      collection.miss(refusalOf(relation));
      return undefined;
    },
  };
}

function refusalOf({ views, loss }: Relation): string {
  // A dynamic view's own name is a synonym, on which nothing can be granted.
  const granted = views[0].replace('$', '_$');
  return `This user may not read ${listOf(views, Infinity, 'or')}, so ${loss}. Ask for SELECT on SYS.${granted}, or for SELECT_CATALOG_ROLE.`;
}

export function firstLineOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\.?\s*(\n[^]*)?$/, '');
}
