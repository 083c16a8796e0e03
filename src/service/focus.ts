import { isQuery } from '../graph/edges';
import { persistentWrites } from '../graph/statement-facts';
import { namesakesOf } from '../model/flow';
import type { GraphFocus } from '../model/graph-view';
import type { StatementLineage } from '../model/lineage';
import type { FilePosition } from '../model/location';
import { isPersistent } from '../model/table-name';
import type { Workspace } from '../workspace/workspace';
import type { Named } from './find-name';
import { statementsAt, storedAs, subjectAt, withThoseAhead } from './subject';

// The ids of the panel's nodes. A table's is its key. A query's is its order in its file, which survives typing.

const QUERY_ID = /^query (\d+) in ([^]*)$/;

function queriesIn(workspace: Workspace, path: string): StatementLineage[] {
  return workspace.statementsOf(path).filter((statement) => isQuery(workspace.graph, statement));
}

/** Numbers each file's queries once, however many are asked about. */
export class QueryIds {
  private readonly ids = new Map<StatementLineage, string>();

  constructor(private readonly workspace: Workspace) {}

  of(query: StatementLineage): string | undefined {
    const { path } = query.source;
    if (!this.ids.has(query) && isQuery(this.workspace.graph, query)) {
      queriesIn(this.workspace, path).forEach((statement, index) =>
        this.ids.set(statement, `query ${index + 1} in ${path}`),
      );
    }
    return this.ids.get(query);
  }
}

export function queryWithId(workspace: Workspace, id: string): StatementLineage | undefined {
  const [, number, path] = QUERY_ID.exec(id) ?? [];
  return path === undefined ? undefined : queriesIn(workspace, path)[Number(number) - 1];
}

/** The table that a statement writes, or for a temporary view the first that is written from it. */
export function focusOfStatement(
  workspace: Workspace,
  statement: StatementLineage,
  ids = new QueryIds(workspace),
): GraphFocus | undefined {
  for (const candidate of withThoseAhead(workspace.graph, statement)) {
    const node = persistentWrites(candidate)[0]?.table.key ?? ids.of(candidate);
    if (node !== undefined) return { node };
  }
  return undefined;
}

/** The stored table or column that the cursor is on. */
export function namedAt(workspace: Workspace, path: string, position: FilePosition): Named | undefined {
  const { graph } = workspace;
  const subject = subjectAt(workspace, path, position);
  if (subject?.kind === 'table' && isPersistent(subject.reference.table))
    return { table: graph.tableOf(subject.reference.table), column: undefined };
  if (subject?.kind !== 'column') return undefined;
  const column =
    storedAs(graph, subject.reference.column, subject.statement) ?? namesakesOf(subject.reference.column)[0];
  return column && { table: graph.tableOf(column.table), column };
}

export function focusAt(workspace: Workspace, path: string, position: FilePosition): GraphFocus | undefined {
  const named = namedAt(workspace, path, position);
  if (named) return named.column ? { node: named.table.key, column: named.column.key } : { node: named.table.key };
  const statement = statementsAt(workspace, path, position).statements.at(-1);
  return statement && focusOfStatement(workspace, statement);
}
