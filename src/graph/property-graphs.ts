// The property graphs in force, and the edges that they declare between tables. Such an edge moves no data.
import { groupBy } from '../model/collections';
import { NOTHING } from '../model/column';
import { type DeclaredElement, type DeclaredGraph, vertexOf } from '../model/declared-graph';
import type { StatementLineage } from '../model/lineage';
import { type Place, placeIn } from '../model/location';
import type { EdgeDeclaration } from '../model/property-graph';
import type { TableName } from '../model/table-name';
import { compareStatements } from './statement-facts';

export interface Declaration {
  /** The last CREATE or ALTER. */
  readonly statement: StatementLineage;
  readonly graph: DeclaredGraph;
}

export interface Membership extends Declaration {
  readonly element: DeclaredElement;
}

/** From the source's vertex table to the destination's. `element` is the edge table. */
export interface DeclaredEdge extends Membership {
  readonly from: TableName;
  readonly to: TableName;
}

/** It lives until the next change. */
export class PropertyGraphs {
  readonly declarations: readonly Declaration[];
  private readonly statements: readonly StatementLineage[];
  private readonly members: ReadonlyMap<string, readonly Membership[]>;
  private readonly byEnd: Readonly<Record<'from' | 'to', ReadonlyMap<string, readonly DeclaredEdge[]>>>;

  /** @param statements Those that declare, change or query one. */
  constructor(statements: Iterable<StatementLineage>) {
    this.statements = [...statements].sort(compareStatements);
    const superseded = new Set(this.statements.flatMap(({ graphs }) => graphs?.supersedes ?? NOTHING));
    this.declarations = this.statements.flatMap((statement) => {
      const graph = statement.graphs?.declared;
      return graph && !superseded.has(statement) ? { statement, graph } : [];
    });
    const members = this.declarations.flatMap((one) => one.graph.elements.map((element) => ({ ...one, element })));
    const edges = members.flatMap((member) => {
      const [from, to] = member.element.ends?.map((end) => vertexOf(member.graph.elements, end)?.table) ?? [];
      return from && to ? { ...member, from, to } : [];
    });
    this.members = groupBy(members, ({ element }) => element.table.key);
    this.byEnd = { from: groupBy(edges, ({ from }) => from.key), to: groupBy(edges, ({ to }) => to.key) };
  }

  /** Where a table is a vertex or an edge table. */
  membershipsOf(key: string): readonly Membership[] {
    return this.members.get(key) ?? NOTHING;
  }

  into(key: string): readonly DeclaredEdge[] {
    return this.byEnd.to.get(key) ?? NOTHING;
  }

  outOf(key: string): readonly DeclaredEdge[] {
    return this.byEnd.from.get(key) ?? NOTHING;
  }

  /** The statements with a GRAPH_TABLE over the graph as a statement leaves it, or as later ALTERs do. */
  queriesOf(declaration: StatementLineage): { readonly query: StatementLineage; readonly place: Place }[] {
    return this.statements.flatMap((query) => {
      const use = query.graphs?.queries.find(
        (one) => one.declaration && historyOf(one.declaration).includes(declaration),
      );
      return use ? { query, place: placeIn(query.source, use.nameSpan) } : [];
    });
  }
}

/** A statement, and for an ALTER those that it builds on, back to the CREATE. */
export function historyOf(declaration: StatementLineage): StatementLineage[] {
  const history = new Set([declaration]);
  for (const { verb, graphs } of history)
    if (verb.startsWith('ALTER')) for (const earlier of graphs?.supersedes ?? NOTHING) history.add(earlier);
  return [...history];
}

export function describeMember({ graph, element }: Membership): EdgeDeclaration {
  return { graph: graph.name.text, table: element.table.text, labels: element.labels.map(({ name }) => name.text) };
}
