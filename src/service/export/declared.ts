// What property graphs declare. Such an edge moves no data, so it is kept apart from a node's sources.
import { needsOf } from '../../graph/element-keys';
import { describeMember, type Membership } from '../../graph/property-graphs';
import { Table } from '../../graph/table';
import { groupBy, uniqueBy } from '../../model/collections';
import type { ColumnEdge, DeclaredLink } from '../../model/graph-export';
import { originsOf } from '../../model/origins';
import { describeDeclaration } from '../../model/property-graph';
import type { ExportNodes, Member } from './nodes';

/** Into a table, from the vertices that lead to it. Into a declaration, from its edge tables. */
export function declaredInto(nodes: ExportNodes, member: Member): DeclaredLink[] {
  const { graph } = nodes;
  if (!(member instanceof Table)) {
    const edgeTables = elementsOf(nodes, member).flatMap(({ element }) =>
      element.ends ? graph.tableOf(element.table) : [],
    );
    return [...new Set(edgeTables)].map((table) => ({ from: nodes.nodeOf(table), note: 'edge table' }));
  }
  return [...groupBy(graph.propertyGraphs.into(member.key), ({ from }) => graph.tableOf(from))].map(
    ([table, alike]) => ({
      from: nodes.nodeOf(table),
      note: alike.map((edge) => describeDeclaration(describeMember(edge))).join(', '),
    }),
  );
}

/** The keys and properties of a declaration, named or taken by default. */
export function readsOfDeclaration(nodes: ExportNodes, member: Member): ColumnEdge[] {
  const { graph } = nodes;
  const needed = elementsOf(nodes, member).flatMap((membership) => {
    const table = graph.tableOf(membership.element.table);
    return [...graph.columnsOf(table).values()]
      .filter(({ key }) => needsOf(graph, membership, key).length > 0)
      .map((column) => ({ table, column }));
  });
  return uniqueBy(needed, ({ column }) => column).map(({ table, column }) => ({
    from: nodes.nodeOf(table),
    origins: originsOf(true, []),
    fromColumn: column.name,
    toColumn: undefined,
    use: 'read',
  }));
}

function elementsOf({ graph }: ExportNodes, member: Member): Membership[] {
  const declaration = graph.propertyGraphs.declarations.find(({ statement }) => statement === member);
  return declaration?.graph.elements.map((element) => ({ ...declaration, element })) ?? [];
}
