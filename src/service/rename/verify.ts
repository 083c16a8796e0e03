import { outputsOf, targetOf } from '../../graph/statement-facts';
import { differenceBetween } from '../../impact';
import { groupBy } from '../../model/collections';
import type { Column, TableColumn } from '../../model/column';
import { sourcesOf } from '../../model/flow';
import type { StarReference, StatementLineage } from '../../model/lineage';
import type { TextEdit } from '../../model/location';
import { LineIndex } from '../../source/line-index';
import type { Workspace } from '../../workspace/workspace';
import { type Edits, refuse } from './edits';

/** What the new name stands for: gives back the old key of a table, or of one of its columns. */
export interface Renaming {
  table(key: string): string;
  column(table: string, key: string): string;
}

const UNCHANGED: Renaming = { table: (key) => key, column: (_, key) => key };

/** Makes the edits in a fork, and refuses unless every statement there has the lineage that it had, but for the name. */
export function verify(before: Workspace, edits: Edits, renaming: Renaming): void {
  const after = before.fork();
  for (const [path, inFile] of groupBy(edits.all(), ({ file }) => file)) {
    const content = before.file(path)?.content;
    if (typeof content === 'string') after.setFile(path, applied(content, inFile));
  }

  const { pairs, changedPaths } = differenceBetween({ before, after });
  for (const path of new Set([...changedPaths, ...pairs.flatMap((pair) => pair.after?.source.path ?? [])].sort())) {
    const current = after.statementsOf(path);
    before.statementsOf(path).forEach((old, index) => {
      const fault = faultIn(old, current[index], renaming, edits.listedStars);
      if (fault) refuse(fault, old);
    });
  }
}

function applied(text: string, edits: readonly TextEdit[]): string {
  const lines = new LineIndex(text);
  return edits.reduceRight(
    (result, { range, newText, cell }) =>
      result.slice(0, lines.offsetAt(range.start)) +
      (cell ? JSON.stringify(newText).slice(1, -1) : newText) +
      result.slice(lines.offsetAt(range.end)),
    text,
  );
}

function faultIn(
  old: StatementLineage,
  current: StatementLineage | undefined,
  renaming: Renaming,
  listed: ReadonlySet<StarReference>,
): string | undefined {
  if (!current || current.broken !== old.broken) return 'the new name does not parse';
  const problem = current.problems.length > old.problems.length ? current.problems.at(-1) : undefined;
  const [was, is] = [summary(old, UNCHANGED, listed), summary(current, renaming, listed)];
  const subject = targetOf(outputsOf(old)[0])?.text ?? 'a query';
  if (was.names !== is.names && old.verb === 'APPLY CHANGES')
    return `${subject} would get the new name, since APPLY CHANGES takes no alias. Read it through a view first`;
  if (was.names !== is.names && !problem) return `${subject} would get the new name through *. List its columns first`;
  if (problem) return `${subject} would then fail. ${problem.message.replace(/\.$/, '')}`;
  return was.flow === is.flow ? undefined : `a name in ${subject} would then mean another column`;
}

/** The column that each name means, in the order written. A star that is written out counts as its names. */
function meanings({ references, stars }: StatementLineage, listed: ReadonlySet<StarReference>): Column[] {
  const written = stars.flatMap((star) =>
    listed.has(star) ? star.columns.map((column) => ({ start: star.start, column })) : [],
  );
  return [...references.filter(({ role }) => role !== 'declaration'), ...written]
    .sort((a, b) => a.start - b.start)
    .map(({ column }) => original(column));
}

/** An alias for a column has that column's value, so it is all one which of the two a name means. */
function original(column: Column): Column {
  const isCopy =
    column.kind === 'step' &&
    column.dataset.kind !== 'variable' &&
    (column.derivation === 'copy' || column.derivation === 'star');
  return isCopy && column.inputs.length === 1 ? original(column.inputs[0] as Column) : column;
}

function summary(
  statement: StatementLineage,
  renaming: Renaming,
  listed: ReadonlySet<StarReference>,
): { readonly names: string; readonly flow: string } {
  const id = ({ table, key }: TableColumn): string => `${renaming.table(table.key)}.${renaming.column(table.key, key)}`;
  const ids = (columns: readonly TableColumn[]): string => [...new Set(columns.map(id))].sort().join();
  // What a temporary view calls its columns is checked where they come out.
  const outputs = outputsOf(statement).filter((output) => output === statement.result || targetOf(output));
  const columns = outputs.flatMap((output) =>
    output.columns.map((column) => ({ ...column, table: targetOf(output)?.key ?? '' })),
  );
  return {
    names: columns
      .map(({ table, key, value }) =>
        value.kind === 'step' && value.naming === 'none' ? '' : renaming.column(table, key),
      )
      .join(),
    flow: [
      ...columns.map(({ value }) => ids(sourcesOf(value))),
      ...meanings(statement, listed).map((column) =>
        column.kind === 'table' ? id(column) : `${column.dataset.kind} ${column.derivation}(${ids(sourcesOf(column))})`,
      ),
      ...statement.tables.flatMap(({ table, role }) =>
        table.kind === 'table' && role !== 'qualifier' ? renaming.table(table.key) : [],
      ),
    ].join(' '),
  };
}
