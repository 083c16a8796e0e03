import { joinedEdges } from '../../graph/joined';
import { compareStatements, withThoseBehind } from '../../graph/statement-facts';
import { Table } from '../../graph/table';
import { groupBy } from '../../model/collections';
import type { DialectName } from '../../model/dialect-name';
import type { Gap } from '../../model/gap';
import type { GraphExport } from '../../model/graph-export';
import type { StatementLineage } from '../../model/lineage';
import { compareText } from '../../model/text';
import type { Workspace } from '../../workspace/workspace';
import { overallBasis } from '../basis';
import { columnName } from '../branches';
import type { Named } from '../find-name';
import { reportGaps } from '../findings';
import { gapsOfQuery } from '../query-gaps';
import { columnPaths } from './column-paths';
import { ExportEdges } from './edges';
import { ExportNodes, type Member, Recorded, statementsOf } from './nodes';
import { routesInto } from './routes';
import { membersOf } from './scope';
import { Steps } from './steps';

/** The whole graph, or what is upstream and downstream of one table or column. */
export function graphExport(workspace: Workspace, named: Named | undefined): GraphExport {
  const { graph } = workspace;
  const scope = new Set(membersOf(graph, named));
  const nodes = new ExportNodes(graph, scope);
  const edges = new ExportEdges(nodes);
  const steps = new Steps(graph);
  const runners = new Set([...scope].flatMap((member) => (member instanceof Recorded ? member.runner.key : [])));
  const dialectOf = ({ source }: StatementLineage): DialectName =>
    workspace.file(source.path)?.reading.name ?? 'databricks';
  const gapsOf = (member: Member): readonly Gap[] =>
    member instanceof Table
      ? graph.gapsTouching([member])
      : statementsOf(member).flatMap((query) => gapsOfQuery(graph, query));
  const subject = named && (named.column ? columnName(graph, named.column) : named.table.name.text);
  const cut = subject === undefined ? '' : `Only what is upstream and downstream of ${subject} is exported. `;

  return {
    nodes: nodes.inScope,
    dialect: commonest([...graph.allStatements()].map(dialectOf)) ?? 'databricks',
    gaps: reportGaps(named ? graph.gapsTouching([...scope].filter((member) => member instanceof Table)) : graph.gaps()),
    basis: cut + overallBasis(workspace),
    lineageOf: (node) => edges.into(nodes.memberOf(node)),
    gapsOf: (node) => reportGaps(gapsOf(nodes.memberOf(node))),
    statementsOf: (node) =>
      partsOf(nodes.memberOf(node)).map((part) => ({
        text: part.source.sql.slice(part.start, part.end),
        dialect: dialectOf(part),
      })),
    stepBetween(source, target) {
      const member = nodes.memberOf(target);
      return member instanceof Table ? steps.between(nodes.memberOf(source) as Table, member) : 'read_by';
    },
    isCut(node) {
      const member = nodes.memberOf(node);
      if (!(member instanceof Table)) return false;
      if (graph.propertyGraphs.membershipsOf(member.key).length > 0) return true;
      if (!named) return false;
      return joinedEdges(graph, member, undefined, 'downstream').some(({ table, query, runner }) =>
        runner ? !runners.has(runner.key) : !scope.has((table ?? query) as Member),
      );
    },
    routesInto: (node) => routesInto(nodes, node, edges.into(nodes.memberOf(node))),
    columnPaths: () => named?.column && columnPaths(graph, named),
  };
}

/** Its statements, with those that fill the temporary views that they read. */
function partsOf(member: Member): StatementLineage[] {
  const defining = member instanceof Table ? member.definitions.map(({ statement }) => statement) : [];
  return [...new Set([...defining, ...statementsOf(member)].flatMap(withThoseBehind))].sort(compareStatements);
}

function commonest(dialects: readonly DialectName[]): DialectName | undefined {
  const groups = [...groupBy(dialects, (name) => name)];
  return groups.sort(([a, as], [b, bs]) => bs.length - as.length || compareText(a, b))[0]?.[0];
}
