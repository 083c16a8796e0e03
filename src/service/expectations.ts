import { type Divergence, divergencesFrom } from '../graph/divergence';
import { sourcesOfColumn } from '../graph/edges';
import type { TableColumn } from '../model/column';
import type { Expectation } from '../model/config';
import { UserError } from '../model/user-error';
import type { Workspace } from '../workspace/workspace';
import { AmbiguousName, findName, type Named, spellName } from './find-name';
import type { PresentSources } from './types';

export interface ExpectationResults {
  readonly divergences: readonly Divergence[];
  /** Rules that cannot be held against anything, because their column is not found. */
  readonly unplaced: readonly { readonly expectation: Expectation; readonly message: string }[];
}

class NotAColumn extends UserError {}

export function checkExpectations(workspace: Workspace): ExpectationResults {
  const divergences: Divergence[] = [];
  const unplaced: ExpectationResults['unplaced'][number][] = [];
  for (const expectation of workspace.config.expect ?? []) {
    const subject = findColumn(workspace, expectation.column);
    const sources = expectation.sources.map((name) => findColumn(workspace, name));
    // A source that does not exist is simply missing, but a table, or one that could be several, cannot be judged.
    const fault =
      subject instanceof UserError
        ? subject
        : sources.find((source) => source instanceof AmbiguousName || source instanceof NotAColumn);
    if (fault instanceof UserError) {
      unplaced.push({ expectation, message: `The rule for ${expectation.column} cannot be checked. ${fault.message}` });
    } else if (!(subject instanceof UserError)) {
      const expected = sources.map((source) => (source instanceof UserError ? undefined : source));
      divergences.push(...divergencesFrom(workspace.graph, expectation, subject, expected));
    }
  }
  return { divergences, unplaced };
}

function findColumn(workspace: Workspace, name: string): TableColumn | UserError {
  try {
    return findName(workspace, name).column ?? new NotAColumn(`${name} is a table. Name one of its columns.`);
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

/** The first name in any rule that means such a column. */
export function ruleNaming(
  workspace: Workspace,
  accepts: (column: TableColumn, name: string) => boolean,
): string | undefined {
  return workspace.config.expect
    ?.flatMap(({ column, sources }) => [column, ...sources])
    .find((name) => {
      const found = findColumn(workspace, name);
      return !(found instanceof UserError) && accepts(found, name);
    });
}

export function presentSources(workspace: Workspace, named: Named): PresentSources | undefined {
  const { graph, config } = workspace;
  const { table, column } = named;
  const sources = column
    ? sourcesOfColumn(graph, column).filter((source) => source.table.kind === 'table' && source !== column)
    : [];
  if (sources.length === 0) return undefined;
  const existing = config.expect?.find((expectation) => {
    const found = findColumn(workspace, expectation.column);
    return !(found instanceof UserError) && found.table.key === table.key && found.key === column?.key;
  });
  return {
    column: existing?.column ?? spellName(workspace, named),
    sources: sources.map((source) => spellName(workspace, { table: graph.tableOf(source.table), column: source })),
    existing: existing !== undefined,
  };
}
