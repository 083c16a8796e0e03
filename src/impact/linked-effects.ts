// The effects on consumers that only manual or synced lineage shows. A record tells what ran, and not its text: the
// column may have come through `*`, and the consumer may have been mended or retired since. So none is said to break.
import { sourcesOfTable } from '../graph/edges';
import type { Graph } from '../graph/graph';
import { joinedEdges, type Linked } from '../graph/joined';
import type { Table } from '../graph/table';
import { throughViews } from '../graph/views';
import { uniqueBy } from '../model/collections';
import { tableColumn } from '../model/column';
import type { Affected, Change, LinkedAffected } from '../model/impact';
import type { TableName } from '../model/table-name';
import { fateOf } from './hit';

/** What has befallen a table, or one of its columns. */
export interface Fate {
  readonly table: TableName;
  readonly column?: Change['column'];
  /** A clause that follows its name: `which is dropped`. */
  readonly clause: string;
  readonly effect: LinkedAffected['effect'];
  readonly causes: readonly Change[];
  readonly acknowledged: string | undefined;
}

/** Undefined for a change that leaves every reader running. */
export function clauseOf(change: Change): string | undefined {
  switch (change.kind) {
    case 'table-dropped':
    case 'table-renamed':
    case 'column-dropped':
    case 'column-renamed':
      return `which ${fateOf(change)}`;
    case 'column-retyped':
      return 'whose type changes';
    case 'column-unloaded':
      return 'which is no longer written';
    case 'load-removed':
      return 'which nothing fills any more';
    default:
      return undefined;
  }
}

export class LinkedEffects {
  private readonly entries = new Map<string, LinkedAffected>();

  constructor(
    private readonly before: Graph,
    private readonly after: Graph,
  ) {}

  get isIdle(): boolean {
    return this.before.evidence.isEmpty && this.after.evidence.isEmpty;
  }

  /** Returns the entries that are new, or worse than they were. */
  add({ table, column, clause, effect, causes, acknowledged }: Fate): LinkedAffected[] {
    return consumersOutsideCode([this.before, this.after], table, column).flatMap((linked) => {
      const { runner, supports, isTableLevel } = linked;
      const verb = supports.some(({ runs }) => runs === undefined) ? 'reads' : 'has read';
      const reason = isTableLevel
        ? `${verb} ${table.text}, and may use ${column?.name ?? ''}, ${clause}`
        : `${verb} ${table.text}${column ? `.${column.name}` : ''}, ${clause}`;
      const entry: LinkedAffected = {
        target: linked.table?.name,
        runner,
        effect: supports.every(({ stale }) => stale !== undefined) ? 'possible' : effect,
        reason,
        supports,
        causes,
        via: [table],
        acknowledged,
      };
      const key = (linked.table ?? runner)?.key ?? '';
      const earlier = this.entries.get(key);
      const merged = earlier ? merge(earlier, entry) : entry;
      this.entries.set(key, merged);
      return !earlier || rank(merged) < rank(earlier) || merged.causes.length > earlier.causes.length ? [merged] : [];
    });
  }

  /** Leaves out a table whose own load, from the same tables, is already among the affected. */
  finish(affected: readonly Affected[]): LinkedAffected[] {
    const pair = (from: TableName, to: TableName | undefined): string => `${from.key}\0${to?.key ?? ''}`;
    const told = new Set(affected.flatMap(({ target, via }) => (target ? via.map((from) => pair(from, target)) : [])));
    return [...this.entries.values()]
      .filter(({ target, via }) => !via.every((from) => told.has(pair(from, target))))
      .sort((a, b) => Number(a.effect !== 'stale') - Number(b.effect !== 'stale'));
  }
}

/** The consumers that links give, apart from the runs of statements that any of the revisions holds. */
export function consumersOutsideCode(revisions: readonly Graph[], name: TableName, column: Change['column']): Linked[] {
  const found = revisions.flatMap((graph) => {
    const table = graph.evidence.has(name.key, 'outOf') ? graph.table(name.key) : undefined;
    if (!table) return [];
    const named = column && tableColumn(table.name, { text: column.name, key: column.key });
    const isShortcut = ({ table: target }: Linked): boolean =>
      target !== undefined && readsThroughView(graph, target, table);
    return [joinedEdges(graph, table, named, 'downstream').filter((edge) => !edge.code && !isShortcut(edge))];
  });
  const [first = [], ...others] = found.map(
    (edges) => new Map(edges.map((edge) => [(edge.table ?? edge.runner)?.key, edge])),
  );
  return [...first].flatMap(([key, edge]) => (others.every((other) => other.has(key)) ? edge : []));
}

function readsThroughView(graph: Graph, target: Table, source: Table): boolean {
  const views = sourcesOfTable(graph, target).flatMap(({ table }) =>
    table.kind === 'view' && table !== source ? table : [],
  );
  return throughViews(graph, views).has(source.key);
}

/** Lower is more serious, and what nobody has acknowledged comes before all that someone has. */
function rank({ effect, acknowledged }: LinkedAffected): number {
  return Number(acknowledged !== undefined) * 2 + Number(effect !== 'stale');
}

function merge(a: LinkedAffected, b: LinkedAffected): LinkedAffected {
  return {
    ...(rank(b) < rank(a) ? b : a),
    causes: [...new Set([...a.causes, ...b.causes])],
    via: uniqueBy([...a.via, ...b.via], ({ key }) => key),
  };
}
