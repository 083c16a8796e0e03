import type { Graph } from '../graph/graph';
import { withThoseBehind } from '../graph/statement-facts';
import type { Gap } from '../model/gap';
import type { StatementLineage } from '../model/lineage';
import { encloses } from '../model/span';

/** What did not parse in it, and what was not resolved in it or in the temporary views that it reads. */
export function gapsOfQuery(graph: Graph, query: StatementLineage): Gap[] {
  const unparsed = query.broken
    ? graph.unparsedGaps().filter((gap) => gap.source === query.source && encloses(query, gap.statement))
    : [];
  return [...unparsed, ...withThoseBehind(query).flatMap(({ gaps }) => gaps)];
}
