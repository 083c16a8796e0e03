import type { GraphFocus } from '../../model/graph-view';
import type { Impact } from '../../model/impact';
import type { Workspace } from '../../workspace/workspace';
import { focusOfStatement } from '../focus';

/** Where a picture of the change starts: a changed table that is still in the graph, else its worst-hit consumer. */
export function impactFocus(workspace: Workspace, { changes, affected }: Impact): GraphFocus | undefined {
  const changed = changes.find(({ table }) => workspace.graph.table(table.key));
  if (changed) return { node: changed.table.key };
  return affected[0] && focusOfStatement(workspace, affected[0].statement);
}
