import { type Column, nameOf, type Step, type TableColumn } from '../model/column';
import type { StatementLineage } from '../model/lineage';
import { type Place, placeIn } from '../model/location';
import type { Graph } from './graph';
import { withThoseBehind } from './statement-facts';
import type { Table } from './table';

// Where a column gets its name.

/** The step or table column that a star or a UNION merely passes on. */
export function namingOrigin(column: Column): Column {
  let current = column;
  while (current.kind === 'step' && (current.derivation === 'star' || current.derivation === 'combination')) {
    const [first] = current.inputs;
    if (first?.key !== current.key) break;
    current = first;
  }
  return current;
}

/** The word that names a step, or else its whole projection. */
export function placeOfStep(step: Step, statement: StatementLineage): Place {
  for (const { source, references } of withThoseBehind(statement)) {
    const word = references.find(
      ({ column, role, names }) => names === step || (column === step && role === 'declaration'),
    );
    if (word) return placeIn(source, word);
  }
  return placeIn(step.dataset.source, step);
}

/** Its place in each definition of its table; failing that, in each statement that writes it. */
export function placesOfColumn(table: Table, column: TableColumn): Place[] {
  const declared = [
    ...table.definitions.flatMap(({ statement, definition }) =>
      definition.declarations
        .filter(({ key }) => key === column.key)
        .map((declaration) => placeIn(statement.source, declaration)),
    ),
    ...table.alterations().flatMap(({ statement, alteration }) => {
      const key =
        alteration.kind === 'add'
          ? alteration.column.key
          : alteration.kind === 'rename'
            ? alteration.to.key
            : undefined;
      return key === column.key ? [placeIn(statement.source, alteration)] : [];
    }),
  ];
  const values = table.valuesOf(nameOf(column));
  const selected = values.filter(
    ({ statement: { definition } }) => definition?.table.key === table.key && definition.declarations.length === 0,
  );
  const writes = declared.length + selected.length > 0 ? selected : values;
  return declared.concat(writes.map(({ statement, value }) => placeOfWritten(value, statement)));
}

/** Where in a statement a written value is named: at its alias, or at the star that brings it from a table. */
export function placeOfWritten(value: Column, statement: StatementLineage): Place {
  const origin = namingOrigin(value);
  if (origin.kind === 'step') return placeOfStep(origin, statement);
  return value.kind === 'step' ? placeIn(value.dataset.source, value) : placeIn(statement.source, statement);
}

export function placeOfColumn(graph: Graph, column: TableColumn): Place | undefined {
  return placesOfColumn(graph.tableOf(column.table), column)[0];
}
