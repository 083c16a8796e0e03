import type { Graph } from '../../graph/graph';
import { Table } from '../../graph/table';
import { tableEndOf } from '../../graph/evidence/names';
import { getOrAdd } from '../../model/collections';
import { NOTHING } from '../../model/column';
import type { ExportNode } from '../../model/graph-export';
import type { StatementLineage } from '../../model/lineage';
import type { Runner } from '../../model/link';
import { locate } from '../../model/location';
import { pathWithoutSecrets } from '../../model/redact';
import { queryName } from '../branches';

/** A consumer that writes no table and is not in the code, with the tables that it was seen to read. */
export class Recorded {
  readonly reads: Table[] = [];

  constructor(readonly runner: Runner) {}
}

export type Member = Table | StatementLineage | Recorded;

/** The statements that fill a table, or the one that a query is. */
export function statementsOf(member: Member): StatementLineage[] {
  if (member instanceof Recorded) return [];
  return member instanceof Table ? [...new Set(member.writes.map(({ statement }) => statement))] : [member];
}

/** Gives each member one node, with a name of its own. */
export class ExportNodes {
  readonly inScope: readonly ExportNode[];
  private readonly nodes = new Map<Member, ExportNode>();
  private readonly members = new Map<ExportNode, Member>();
  private readonly uses = new Map<string, number>();

  constructor(
    readonly graph: Graph,
    private readonly scope: ReadonlySet<Member>,
  ) {
    this.inScope = [...scope].map((member) => this.nodeOf(member));
  }

  memberOf(node: ExportNode): Member {
    return this.members.get(node) as Member;
  }

  nodeOf(member: Member): ExportNode {
    return getOrAdd(this.nodes, member, () => {
      const described = this.describe(member);
      const uses = (this.uses.get(described.name) ?? 0) + 1;
      this.uses.set(described.name, uses);
      const name = uses > 1 ? `${described.name} (${uses})` : described.name;
      const node = { ...described, name, isInScope: this.scope.has(member) };
      this.members.set(node, member);
      return node;
    });
  }

  private describe(member: Member): Omit<ExportNode, 'isInScope'> {
    if (!(member instanceof Table)) {
      const isRecorded = member instanceof Recorded;
      return {
        name: isRecorded ? member.runner.name : queryName({ statement: member }),
        parts: NOTHING,
        kind: 'query',
        system: undefined,
        layer: null,
        location: isRecorded ? undefined : locate(member),
        hasKnownSchema: false,
        columns: () => NOTHING,
      };
    }
    const { name, kind, place } = member;
    return {
      name: kind === 'file' ? pathWithoutSecrets(name.text) : name.text,
      parts: kind === 'file' ? NOTHING : tableEndOf(name).parts,
      kind: kind === 'external' && place ? 'table' : kind,
      system: name.system,
      layer: member.layer.layer,
      location: place && locate(place),
      hasKnownSchema: member.schema.openAt === undefined,
      columns: () =>
        [...this.graph.columnsOf(member).values()].map((column) => ({
          name: column.name,
          type: column.type?.text,
          comment: member.comment(column.key),
        })),
    };
  }
}
