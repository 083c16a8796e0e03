import { withThoseBehind } from '../graph/statement-facts';
import type { Table } from '../graph/table';
import { getOrAdd } from '../model/collections';
import { type Column, columnId, Constancy, nameOf, type Step, type TableColumn } from '../model/column';
import { componentsOf } from '../model/components';
import type { Change } from '../model/impact';
import type { ColumnReference, StatementLineage } from '../model/lineage';
import { fingerprint } from '../model/text';

/** The id that a table column of one revision goes by in the other. */
export type Identify = (column: TableColumn) => string;

export const byName: Identify = ({ table, key }) => columnId(table.key, key);

/**
 * Numbers expressions, so that two get the same number when they compute the same thing from the same columns. Layout,
 * aliases, qualifiers and the CTEs that merely pass a value on make no difference.
 */
export class Signatures {
  private readonly numbers = new Map<string, number>();
  private readonly sortedReferences = new Map<StatementLineage, ColumnReference[]>();

  /** Over every write to the column. Empty if nothing writes it. */
  ofColumn(table: Table, column: TableColumn, identify: Identify): string {
    const numbers = table
      .valuesOf(nameOf(column))
      .map(({ statement, value }) => this.ofValue(value, statement, identify));
    return [...new Set(numbers)].sort().join();
  }

  private ofValue(value: Column, statement: StatementLineage, identify: Identify): number {
    const known = new Map<Column, number>();
    // Inputs come first. One that is still unnumbered is part of a recursive CTE.
    const numberOf = (column: Column): number =>
      column.kind === 'table' ? this.number(identify(column)) : (known.get(column) ?? -1);
    for (const column of [...componentsOf([value], (next) => (next.kind === 'step' ? next.inputs : []))].flat()) {
      if (column.kind === 'step') known.set(column, this.ofStep(column, statement, numberOf));
    }
    return numberOf(value);
  }

  private ofStep(step: Step, statement: StatementLineage, numberOf: (column: Column) => number): number {
    const inputs = [...new Set(step.inputs.map(numberOf))];
    if (step.derivation === 'star' || step.derivation === 'copy' || step.derivation === 'combination') {
      return inputs.length === 1 ? (inputs[0] as number) : this.number(`one of ${inputs.sort().join()}`);
    }
    // A VALUES list has one step for all its rows.
    const constants = step.constancy === Constancy.Constant ? step.literals.map(fingerprint).join() : '';
    return this.number(`${this.template(step, statement)} of ${step.inputs.map(numberOf).join()} ${constants}`);
  }

  /** The expression's text, with a blank for each column that it names. */
  private template({ dataset: { source }, expression }: Step, statement: StatementLineage): string {
    const owner = withThoseBehind(statement).find(
      (part) => part.source === source && part.start <= expression.start && expression.end <= part.end,
    );
    const references = owner
      ? getOrAdd(this.sortedReferences, owner, () => owner.references.toSorted((a, b) => a.start - b.start))
      : [];
    const pieces: string[] = [];
    let from = expression.start;
    for (let index = firstFrom(references, from); (references[index]?.end ?? Infinity) <= expression.end; index++) {
      const { start, end } = references[index] as ColumnReference;
      if (start < from) continue;
      pieces.push(fingerprint({ source, start: from, end: from + source.sql.slice(from, start).search(QUALIFIER) }));
      from = end;
    }
    return [...pieces, fingerprint({ source, start: from, end: expression.end })].join('_');
  }

  private number(text: string): number {
    return getOrAdd(this.numbers, text, () => this.numbers.size);
  }
}

const QUALIFIER = /(?:(?:[\p{L}\p{N}_]{1,128}|`[^`]{1,128}`)\.){0,3}$/u;

function firstFrom(sorted: readonly ColumnReference[], offset: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as ColumnReference).start < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The ids that columns of the earlier revision have after these changes. */
export function followingRenames(changes: readonly Change[]): Identify {
  const renamed = new Map(
    changes.map(({ table, column, renamedTo }) => [
      column ? columnId(table.key, column.key) : table.key,
      renamedTo?.key,
    ]),
  );
  return ({ table, key }) =>
    columnId(renamed.get(table.key) ?? table.key, renamed.get(columnId(table.key, key)) ?? key);
}
