// The system tables that have gained columns over time, and which of those this account has.
import { dayOf } from '../../../model/evidence';
import type { Part } from './failure';
import type { Reading } from './reading';

export const TABLE_LINEAGE: Part = {
  relation: 'system.access.table_lineage',
  loss: 'recorded lineage between tables is missing',
};
export const COLUMN_LINEAGE: Part = {
  relation: 'system.access.column_lineage',
  loss: 'recorded lineage between columns is missing',
};
export const HISTORY: Part = {
  relation: 'system.query.history',
  loss: 'freshness goes by age and not by statement type, and hive_metastore has no history',
};

export interface Relation extends Part {
  has(column: string): boolean;
}

/** Undefined if it cannot be read. */
export async function probe(reading: Reading, part: Part): Promise<Relation | undefined> {
  const bound = part === HISTORY ? 'start_time >= CAST(:day AS TIMESTAMP)' : 'event_date = CAST(:day AS DATE)';
  const columns = await reading.attempt(part, () =>
    reading.warehouse.columnsOf({
      sql: `SELECT * FROM ${part.relation} WHERE ${bound} LIMIT 0`,
      parameters: { day: dayOf(reading.sync.now) },
    }),
  );
  return columns && { ...part, has: (column) => columns.includes(column) };
}

/** A text column, or NULL where the relation lacks it. */
export function optional(relation: Relation, column: string): string {
  return relation.has(column) ? column : 'CAST(NULL AS STRING)';
}

export const IN_WINDOW = 'event_date BETWEEN CAST(:from AS DATE) AND CAST(:to AS DATE)';
