// Turns "the rows that these rows lead to" into SQL. Each table's rows are a condition on that table, never a join
// with it, so a row that several paths reach is still one row.
import { groupBy, uniqueBy } from '../model/collections';
import type { GraphElement, GraphName } from '../model/property-graph';
import { columnsOf } from './elements';
import { type Hop, hopsFrom, layersFrom } from './hops';
import { allOf, anyOf, block, identifier, qualified } from './sql-text';

/** The alias of the vertex table that a condition is about. */
export const ROW = 't';
/** The alias of an edge table. */
export const LINK = 'e';

/** Some SQL, and the common table expressions that it needs, directly or not. */
export interface Fragment {
  readonly sql: string;
  readonly needs: readonly Cte[];
}

interface Cte {
  readonly name: string;
  readonly order: number;
  readonly isRecursive: boolean;
  readonly body: Fragment;
}

export function plain(sql: string): Fragment {
  return { sql, needs: [] };
}

export function combine(fragments: readonly Fragment[], write: (sqls: string[]) => string): Fragment {
  return { sql: write(fragments.map(({ sql }) => sql)), needs: [...new Set(fragments.flatMap(({ needs }) => needs))] };
}

export function statementOf({ sql, needs }: Fragment): string {
  if (needs.length === 0) return sql;
  const ctes = needs.toSorted((a, b) => a.order - b.order).map(({ name, body }) => `${name} AS ${block(body.sql)}`);
  return `WITH ${needs.some(({ isRecursive }) => isRecursive) ? 'RECURSIVE ' : ''}${ctes.join(', ')}\n${sql}`;
}

export function tableOf({ table }: GraphElement): string {
  return qualified(table.parts);
}

function equalities(left: readonly string[], right: readonly string[]): string {
  return allOf(left.map((column, index) => `${column} = ${right[index] ?? 'NULL'}`));
}

/** That the edge's row meets a row of the table that the hop goes to, which is called `n`. */
export function meetsFarEnd({ far }: Hop): string {
  return equalities(columnsOf('n', far.references), columnsOf(LINK, far.columns));
}

/** That the row has a link along one of these hops, to a row that exists. */
export function leadsOn(vertex: GraphElement, hops: readonly Hop[]): string[] {
  return hops
    .filter(({ from }) => from === vertex)
    .map((hop) => {
      const joined = `${tableOf(hop.edge)} ${LINK} JOIN ${tableOf(hop.to)} n ON ${meetsFarEnd(hop)}`;
      const own = equalities(columnsOf(LINK, hop.near.columns), columnsOf(ROW, hop.near.references));
      return `EXISTS ${block(`SELECT FROM ${joined}\nWHERE ${own}`)}`;
    });
}

/** Names the common table expressions of one answer, so that none hides a table. */
export class CteNames {
  private count = 0;

  constructor(private readonly tables: ReadonlySet<string>) {}

  next(about: string): { name: string; order: number } {
    const stem = about.replace(/[^a-z\d]+/gi, '_').slice(0, 40);
    let name: string;
    do name = `${stem}_${++this.count}`;
    while (this.tables.has(name));
    return { name: identifier(name), order: this.count };
  }
}

/** The rows that the seeds lead to, over any number of these hops. A seed is a condition on its table. */
export class Walk {
  readonly layers: readonly GraphElement[][];
  private readonly reachedRows = new Map<GraphElement, Cte>();

  constructor(
    private readonly names: CteNames,
    private readonly seeds: ReadonlyMap<GraphElement, string>,
    readonly hops: readonly Hop[],
  ) {
    this.layers = layersFrom(seeds.keys(), hops);
    for (const layer of this.layers) {
      const { inner } = hopsFrom(layer, hops);
      if (inner.length > 0) this.defineCycle(layer, inner);
      else for (const vertex of layer) this.defineTable(vertex);
    }
  }

  /** That the row is a seed, or that a seed leads to it. */
  reaches(vertex: GraphElement): Fragment {
    const seed = this.seeds.get(vertex);
    return combine([...(seed === undefined ? [] : [plain(seed)]), ...this.arrivals(vertex)], anyOf);
  }

  /** The opposite. NOT IN would fail on a NULL, and would scan again for each row once its list outgrew memory. */
  misses(vertex: GraphElement): Fragment {
    const seed = this.seeds.get(vertex);
    const unlinked = this.hopsInto(vertex).map((hop) => {
      const meets = equalities(columnsOf(LINK, hop.far.columns), columnsOf(ROW, hop.far.references));
      const select = `SELECT FROM ${tableOf(hop.edge)} ${LINK}\nWHERE ${meets}`;
      return combine([this.crosses(hop)], (sqls) => `NOT EXISTS ${block(allOf([select, ...sqls]))}`);
    });
    return combine([...(seed === undefined ? [] : [plain(`NOT (${seed})`)]), ...unlinked], allOf);
  }

  /** That one hop or more lead to the row. */
  arrivesAt(vertex: GraphElement): Fragment {
    return combine(this.arrivals(vertex), anyOf);
  }

  /** That the edge's row starts at a row that is reached. */
  crosses({ from, near }: Hop): Fragment {
    const rows = this.reachedRows.get(from);
    if (!rows) return plain('FALSE');
    const meets = equalities(columnsOf('r', near.references), columnsOf(LINK, near.columns));
    return { sql: `EXISTS (SELECT FROM ${rows.name} r WHERE ${meets})`, needs: [...rows.body.needs, rows] };
  }

  /** While a cycle is being defined, only those that enter it from outside. */
  private hopsInto(vertex: GraphElement): Hop[] {
    return this.hops.filter(({ from, to }) => to === vertex && this.reachedRows.has(from));
  }

  /** One test for all the edges that name the same columns, since the planner can use no index for an OR of tests. */
  private arrivals(vertex: GraphElement): Fragment[] {
    const groups = groupBy(this.hopsInto(vertex), ({ far }) => columnsOf(ROW, far.references).join(', '));
    return [...groups].map(([columns, same]) => {
      const selects = same.map((hop) => {
        const select = `SELECT ${columnsOf(LINK, hop.far.columns).join(', ')} FROM ${tableOf(hop.edge)} ${LINK}`;
        return combine([this.crosses(hop)], ([crosses]) => `${select}\nWHERE ${crosses ?? ''}`);
      });
      return combine(selects, (sqls) => `(${columns}) IN ${block(sqls.join('\nUNION ALL\n'))}`);
    });
  }

  /** The columns by which the walk goes on from a table. */
  private carried(vertex: GraphElement): GraphName[] {
    const names = this.hops.flatMap(({ from, near }) => (from === vertex ? near.references : []));
    return uniqueBy(names, ({ exact }) => exact);
  }

  private defineTable(vertex: GraphElement): void {
    const select = `SELECT ${columnsOf(ROW, this.carried(vertex)).join(', ')} FROM ${tableOf(vertex)} ${ROW}`;
    const body = combine([this.reaches(vertex)], (sqls) => `${select}\nWHERE ${allOf(sqls)}`);
    this.reachedRows.set(vertex, { ...this.names.next(vertex.alias.exact), isRecursive: false, body });
  }

  /**
   * PostgreSQL has no mutual recursion, so a cycle's tables share one relation, with a slot for each column of each.
   * UNION drops the rows that were seen before, which ends the walk when the data has a loop too.
   */
  private defineCycle(layer: readonly GraphElement[], inner: readonly Hop[]): void {
    const slots = layer.flatMap((vertex) => this.carried(vertex).map(({ exact }) => ({ vertex, exact })));
    const slotOf = (owner: GraphElement, name: GraphName): string =>
      `c${slots.findIndex(({ vertex, exact }) => vertex === owner && exact === name.exact)}`;
    const select = (owner: GraphElement, row: string): string => {
      const values = slots.map(({ vertex, exact }, index) => {
        // An empty subquery is a NULL of the column's own type, which the declaration does not give.
        const typedNull = `(SELECT ${identifier(exact)} FROM ${tableOf(vertex)} LIMIT 0)`;
        return `${vertex === owner ? `${row}.${identifier(exact)}` : typedNull} AS c${index}`;
      });
      return `SELECT ${layer.indexOf(owner)} AS vertex, ${values.join(', ')}`;
    };

    const { name, order } = this.names.next('cycle');
    const latest = this.names.next('latest').name;
    const entries = layer.map((vertex) =>
      combine(
        [this.reaches(vertex)],
        (sqls) => `${select(vertex, ROW)} FROM ${tableOf(vertex)} ${ROW}\nWHERE ${allOf(sqls)}`,
      ),
    );
    const steps = inner.map((hop) => {
      const held = hop.near.references.map((column) => `r.${slotOf(hop.from, column)}`);
      return [
        `${select(hop.to, 'n')} FROM ${latest} r`,
        `JOIN ${tableOf(hop.edge)} ${LINK} ON ${equalities(columnsOf(LINK, hop.near.columns), held)}`,
        `JOIN ${tableOf(hop.to)} n ON ${meetsFarEnd(hop)}`,
        `WHERE r.vertex = ${layer.indexOf(hop.from)}`,
      ].join('\n');
    });
    // The recursive name may appear only once, so the steps read it through another.
    const step = block(`WITH ${latest} AS (SELECT * FROM ${name})\n${steps.join('\nUNION ALL\n')}`);
    const body = combine(entries, (sqls) => `${sqls.join('\nUNION ALL\n')}\nUNION ${step}`);
    const cycle: Cte = { name, order, isRecursive: true, body };

    for (const [index, vertex] of layer.entries()) {
      const columns = this.carried(vertex).map((column) => `${slotOf(vertex, column)} AS ${identifier(column.exact)}`);
      const sql = `SELECT ${columns.join(', ')} FROM ${name} WHERE vertex = ${index}`;
      const own = { sql, needs: [...body.needs, cycle] };
      this.reachedRows.set(vertex, { ...this.names.next(vertex.alias.exact), isRecursive: false, body: own });
    }
  }
}
