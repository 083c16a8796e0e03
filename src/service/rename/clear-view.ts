// A use that we cannot see would be left behind, and break.
import { gapMentions } from '../../graph/gaps';
import type { Graph } from '../../graph/graph';
import { unfollowedUse, withThoseBehind } from '../../graph/statement-facts';
import type { Table } from '../../graph/table';
import type { Column } from '../../model/column';
import { placeIn } from '../../model/location';
import { isPersistent } from '../../model/table-name';
import { fingerprint } from '../../model/text';
import { reaches } from '../subject';
import type { ColumnTarget } from './column';
import { refuse } from './edits';
import { unboundNames } from './leftovers';

export function requireClearView(graph: Graph, table: Table, column: string | undefined, key?: string): void {
  const parts = [...table.statements].flatMap(withThoseBehind);
  const unparsed = graph
    .unparsedGaps()
    .find(
      (gap) =>
        gap.source.sql === '' ||
        (gapMentions(gap, table.name.parts.at(-1) ?? '') && (column === undefined || gapMentions(gap, column))),
    );
  if (unparsed)
    refuse(
      unparsed.source.sql === ''
        ? 'a file that could not be read may name it'
        : 'a statement that could not be analysed may name it',
      unparsed,
    );
  for (const statement of key === undefined ? [] : table.statements) {
    const use = unfollowedUse(statement, { table: table.name, key: key ?? '' });
    if (use) refuse('code whose columns were not followed may name it', use);
  }
  const unclear = parts
    .flatMap(({ gaps }) => gaps)
    .find(
      (gap) => gap.kind === 'limit' || fingerprint(gap).replaceAll('"', '').toLowerCase() === column?.toLowerCase(),
    );
  if (unclear) refuse('a name that could not be resolved may be this one', unclear);
}

/** The same for the temporary views that may pass a column on, under names of their own. */
export function requireClearTemporaries(graph: Graph, { column, statements }: ColumnTarget): void {
  const views = statements.flatMap(({ definition }) =>
    definition && !isPersistent(definition.table) ? definition.table.text.toLowerCase().split('.').slice(-1) : [],
  );
  const name = column.name.toLowerCase();
  for (const gap of graph.unparsedGaps()) {
    if (gapMentions(gap, name) && views.some((view) => gapMentions(gap, view)))
      refuse('a statement that could not be analysed may name it', gap);
  }
  for (const statement of views.length > 0 ? graph.allStatements() : []) {
    const words = statement.passedOver ? unboundNames(statement).flat() : [];
    if (words.includes(name) && views.some((view) => words.includes(view)))
      refuse('a statement that is not followed may name it. Edit that one by hand first', statement);
  }
  const isIt = (input: Column): boolean => reaches(input, column, ({ naming }) => naming === 'inherited');
  for (const { source, unfollowed } of statements) {
    const use = unfollowed.find(({ columns }) => columns.some(isIt));
    if (use) refuse('code whose columns were not followed may name it', placeIn(source, use));
  }
}
