import type { Graph } from '../graph/graph';
import { withThoseBehind } from '../graph/statement-facts';
import type { Gap } from '../model/gap';
import type { StatementLineage } from '../model/lineage';

/** What did not parse in it, and what was not resolved in it or in the temporary views that it reads. */
export function gapsOfQuery(graph: Graph, query: StatementLineage): Gap[] {
  return [...graph.syntaxGapsOf(query), ...withThoseBehind(query).flatMap(({ gaps }) => gaps)];
}
