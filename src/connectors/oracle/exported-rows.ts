// Rows from saved results of the dictionary's views.
import { isUserError } from '../../model/user-error';
import type { Collection } from '../core/collection';
import type { Sync } from '../core/connector';
import { BadRow, type ExportedRow } from '../core/exported-row';
import { ExportedRows, type ExportedTable } from '../core/exported-rows';
import { columnsOf, type Relation, RELATIONS, type RowSource } from './relations';

export function exportedRows(from: string, sync: Sync, collection: Collection): RowSource {
  const files = new ExportedRows(from, RELATIONS.map(tableOf), sync);
  return {
    isLive: false,
    async read({ relation }, use) {
      const table = tableOf(relation);
      let isWhole = true;
      const miss = (sentence: string): void => {
        isWhole = false;
        collection.miss(sentence);
      };
      try {
        await files.read(table, { miss, warn: (sentence) => collection.warn(sentence) }, (row) => {
          const cells = Object.fromEntries(table.columns.map((column) => [column, cellOf(row, column, relation)]));
          const absent = relation.required.find((column) => cells[column] === undefined);
          if (absent !== undefined) throw new BadRow(`it has no ${absent}`);
          for (const column of table.times ?? []) cells[column] = row.time(column);
          use(cells);
        });
      } catch (error) {
        if (!isUserError(error)) throw error;
        miss(error.message);
      }
      return files.has(table) ? { view: relation.views.at(-1) ?? '', isWhole } : undefined;
    },
  };
}

/** Tools spell NULL as a word. Elsewhere that word is a name, or a line of code. */
const MAY_BE_NULL = ['db_link', 'table_owner', 'referenced_owner', 'referenced_link_name', 'column_id'];

function cellOf(row: ExportedRow<string>, column: string, { required }: Relation): string | undefined {
  if (MAY_BE_NULL.includes(column) && row.name(column) === undefined) return undefined;
  const isCode = column === 'text' && required.includes('line');
  return isCode || /(owner|name)$/.test(column) ? row.verbatim(column) : row.text(column);
}

function tableOf(relation: Relation): ExportedTable {
  const columns = columnsOf(relation);
  return {
    name: relation.name,
    columns,
    required: relation.required.map((column) => [column]),
    requiredInHeader: relation.nullable?.map((column) => [column]),
    times: columns.filter((column) => column === 'last_active_time'),
  };
}
