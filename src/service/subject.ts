import type { Graph } from '../graph/graph';
import { persistentWrites } from '../graph/statement-facts';
import type { Column, Step, TableColumn } from '../model/column';
import { walkInputs } from '../model/flow';
import type { ColumnReference, CteReference, StarReference, StatementLineage, TableReference } from '../model/lineage';
import type { FilePosition } from '../model/location';
import { type Span, touches } from '../model/span';
import { isPersistent } from '../model/table-name';
import type { Workspace } from '../workspace/workspace';
import { filledColumn } from './filled-column';

/** What the cursor is on. */
export type Subject = { readonly statement: StatementLineage } & (
  | { readonly kind: 'column'; readonly reference: ColumnReference }
  | { readonly kind: 'table'; readonly reference: TableReference }
  | { readonly kind: 'star'; readonly reference: StarReference }
  | { readonly kind: 'cte'; readonly reference: CteReference }
);

export function statementsAt(
  workspace: Workspace,
  path: string,
  position: FilePosition,
): { offset: number; statements: StatementLineage[] } {
  const source = workspace.file(path)?.source;
  const offset = source?.offsetAt(position) ?? -1;
  return {
    offset,
    statements: workspace
      .statementsOf(path)
      .filter((statement) => statement.source === source && touches(statement, offset)),
  };
}

export function subjectAt(workspace: Workspace, path: string, position: FilePosition): Subject | undefined {
  const { offset, statements } = statementsAt(workspace, path, position);
  const near = <Kind extends Span>(references: readonly Kind[]): Kind[] =>
    references.filter((span) => span.end > span.start && touches(span, offset));
  const subjects = statements.flatMap((statement): Subject[] => [
    ...near(statement.references)
      .flatMap((reference) => inGraph(reference, statement) ?? [])
      .map((reference) => ({ kind: 'column', statement, reference }) as const),
    ...near(statement.tables).map((reference) => ({ kind: 'table', statement, reference }) as const),
    ...near(statement.ctes).map((reference) => ({ kind: 'cte', statement, reference }) as const),
    ...near(statement.stars).map((reference) => ({ kind: 'star', statement, reference }) as const),
  ]);
  // The word under the cursor wins over one that ends there, and the inner over the outer.
  const rank = ({ reference }: Subject): number =>
    reference.end === offset ? Infinity : reference.end - reference.start;
  return subjects.reduce<Subject | undefined>(
    (best, subject) => (best && rank(best) <= rank(subject) ? best : subject),
    undefined,
  );
}

/** A temporary table is not in the graph, so a column of one stands for the value that is put in it. */
function inGraph(reference: ColumnReference, { writes }: StatementLineage): ColumnReference | undefined {
  const { column } = reference;
  if (column.kind === 'step' || isPersistent(column.table)) return reference;
  const value = writes.flatMap(({ columns }) => columns).find(({ key }) => key === column.key)?.value;
  return value && { ...reference, column: value };
}

/** The table column that a column is: itself, or the one that the statement stores a step in as it stands. */
export function storedAs(graph: Graph, column: Column, statement: StatementLineage): TableColumn | undefined {
  if (column.kind === 'table')
    return graph.tableOf(column.table).column({ text: column.name, key: column.key }) ?? column;
  const isStored = (value: Column): boolean =>
    reaches(
      value,
      column,
      (step) => step.derivation === 'combination' || (step.dataset.kind === 'result' && isRenaming(step, column)),
    );
  return column.dataset.kind === 'result' ? writtenColumns(graph, statement, isStored)[0] : undefined;
}

/** A column list renames a select list's outputs. An item that names an earlier alias is a column of its own. */
function isRenaming(step: Step, of: Step): boolean {
  return step.derivation === 'copy' && step.end <= of.start;
}

/** The table columns whose values a step goes into. */
export function fedBy(graph: Graph, step: Step, statement: StatementLineage): TableColumn[] {
  return writtenColumns(graph, statement, (value) => reaches(value, step, () => true));
}

function writtenColumns(graph: Graph, statement: StatementLineage, accepts: (value: Column) => boolean): TableColumn[] {
  return persistentWrites(statement).flatMap(({ table, columns }) =>
    columns
      .filter(({ value }) => accepts(value))
      .flatMap((written) => filledColumn(graph.tableOf(table), written) ?? []),
  );
}

export function reaches(from: Column, to: Column, passes: (step: Step) => boolean): boolean {
  let found = false;
  walkInputs(from, (column) => {
    found ||= column === to;
    return !found && column.kind === 'step' && passes(column);
  });
  return found;
}

/** The statement, and every one that reads what it leaves in a temporary view, variable or function. */
export function withThoseAhead(graph: Graph, statement: StatementLineage): StatementLineage[] {
  const found = new Set([statement]);
  for (const next of found) for (const reader of graph.readersThrough(next)) found.add(reader);
  return [...found];
}
