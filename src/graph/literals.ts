import { uniqueBy } from '../model/collections';
import { type Column, isWhole, type Literal, literalsOf, nameOf, NOTHING, type TableColumn } from '../model/column';
import type { StatementLineage, Write } from '../model/lineage';
import type { Graph } from './graph';
import { persistentWrites } from './statement-facts';
import type { Table, TableWrite } from './table';

/** A hard-coded value on its way into one column of a table. */
export interface WrittenLiteral extends TableWrite {
  readonly table: Table;
  readonly literal: Literal;
  /** Undefined when the value goes to a position whose column we cannot name. */
  readonly column: TableColumn | undefined;
}

export function literalsWrittenBy(graph: Graph, statement: StatementLineage): WrittenLiteral[] {
  return persistentWrites(statement)
    .filter(hasLiterals)
    .flatMap((write) => {
      const entries = (
        value: Column,
        name?: { readonly name: string; readonly key: string },
      ): readonly WrittenLiteral[] => {
        const literals = literalsOf(value);
        if (literals.length === 0) return NOTHING;
        const table = graph.tableOf(write.table);
        const column =
          name &&
          (table.statedColumns.get(name.key) ??
            ({ kind: 'table', table: table.name, ...name, type: undefined } as const));
        return literals.map((literal) => ({ statement, write, table, literal, column }));
      };
      const all = [
        ...write.columns.flatMap(({ name, key, value }) => entries(value, { name, key })),
        ...write.unplaced.flatMap((value) => entries(value)),
      ];
      // A MERGE that both updates and inserts from one source lists each of its literals twice.
      return uniqueBy(
        all,
        ({ literal, column }) => `${literal.source.path}:${literal.start}:${literal.kind}:${column?.key ?? ''}`,
      );
    });
}

function hasLiterals({ columns, unplaced }: Write): boolean {
  return unplaced.length > 0 || columns.some(({ value }) => literalsOf(value).length > 0);
}

export function literalsOfColumn(table: Table, column: TableColumn): Literal[] {
  return uniqueBy(
    table.valuesOf(nameOf(column)).flatMap(({ value }) => literalsOf(value)),
    ({ source, start }) => `${source.path}:${start}`,
  );
}

/**
 * Literals as a person counts them: one for a constant row, whatever its width, and one for a constant column, however
 * many branches give it a value.
 */
export function groupLiterals(literals: readonly WrittenLiteral[]): WrittenLiteral[][] {
  const groups = new Map<string, WrittenLiteral[]>();
  for (const entry of literals) {
    const { literal, write, column } = entry;
    if (!isWhole(literal)) continue;
    const key = `${write.start}:${literal.row ? `row ${literal.source.path}:${literal.row.start}` : `column ${column?.key ?? literal.start}`}`;
    if (!groups.get(key)?.push(entry)) groups.set(key, [entry]);
  }
  return [...groups.values()];
}
