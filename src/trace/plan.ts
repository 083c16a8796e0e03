// Compiles a question to plain SQL: one query for each part of the answer.
import { getOrAdd, uniqueBy } from '../model/collections';
import { fileAndLine } from '../model/location';
import type { EdgeElement, GraphElement } from '../model/property-graph';
import { columnsOf, matching, nameOf, propertiesOf, selectList, subjectOf } from './elements';
import { safeExpression } from './expression';
import { type Hop, hopsFrom, hopsOf, layersFrom, reversed } from './hops';
import { routeFrom, startsOf, titleOf } from './route';
import { allOf, anyOf, identifier, literal } from './sql-text';
import type { Part, PartKind, Plan, Trace } from './types';
import {
  combine,
  CteNames,
  type Fragment,
  leadsOn,
  LINK,
  meetsFarEnd,
  plain,
  ROW,
  statementOf,
  tableOf,
  Walk,
} from './walk';

/** Values are parameters in a query that we run, and literals in one that is printed. */
export function planOf(trace: Trace, values: 'parameters' | 'literals'): Plan {
  return new Planner(trace, values).plan();
}

class Planner {
  private readonly values: string[] = [];
  private readonly names: CteNames;
  private readonly starts: readonly GraphElement[];
  /** The user's conditions, on the table to start from. */
  private readonly chosen: string;
  private readonly hopsUsed: Hop[] = [];
  private readonly leavingWalks = new Map<readonly GraphElement[], Walk>();

  constructor(
    private readonly trace: Trace,
    values: 'parameters' | 'literals',
  ) {
    const { vertices, edges } = trace.graph;
    this.names = new CteNames(new Set([...vertices, ...edges].flatMap(({ table }) => table.parts)));
    this.starts = startsOf(trace);
    const [start] = this.starts;
    const value = values === 'literals' ? literal : (text: string): string => `$${this.values.push(text)}`;
    this.chosen = start ? matching(trace.conditions, (name) => subjectOf(start, name, ROW), value) : 'TRUE';
  }

  plan(): Plan {
    const parts = this.starts.flatMap((start) => this.partsFrom(start));
    const elements = new Set([...this.starts, ...this.hopsUsed.flatMap(({ from, edge, to }) => [from, edge, to])]);
    const [start] = this.starts;
    return {
      probes: [...elements].map((element) => ({ element, sql: this.probe(element) })),
      anyChosen:
        start && this.trace.conditions.length > 0
          ? { sql: `SELECT 1 FROM ${tableOf(start)} ${ROW} WHERE ${this.chosen} LIMIT 1`, values: this.values }
          : undefined,
      parts,
      limits: [...new Set(parts.flatMap(({ element }) => limitsOf(element)))],
    };
  }

  private partsFrom(start: GraphElement): Part[] {
    const { upstream, downstream } = routeFrom(this.trace, start);
    this.hopsUsed.push(...upstream, ...downstream);
    const walk = (hops: readonly Hop[]): Walk => new Walk(this.names, new Map([[start, this.chosen]]), hops);
    switch (this.trace.question) {
      case 'origin':
        return this.ends(start, walk(upstream), 'origin');
      case 'blast-radius':
        return this.ends(start, walk(downstream), 'fed');
      case 'audit-trail':
        return this.trail([walk(upstream), walk(downstream)]);
      case 'orphans':
        return [this.orphans(start, downstream)];
    }
  }

  /** The rows at the far end, and as warnings whatever keeps them from being the whole story. */
  private ends(start: GraphElement, walk: Walk, kind: PartKind): Part[] {
    const { to } = this.trace;
    const isLast = (layer: readonly GraphElement[]): boolean => hopsFrom(layer, walk.hops).exits.length === 0;
    const ends = to ? [to] : walk.layers.filter(isLast).flat();
    const stops = walk.layers
      .filter((layer) => !isLast(layer))
      .flatMap((layer) =>
        layer.map((vertex) =>
          this.rows('stopped', vertex, combine([walk.reaches(vertex), this.stays(vertex, layer, walk.hops)], allOf)),
        ),
      );
    return [
      this.rows('chosen', start, plain(this.chosen)),
      ...ends.map((vertex) => this.rows(kind, vertex, walk.arrivesAt(vertex))),
      ...stops,
      ...this.brokenLinks(walk),
    ];
  }

  /** Every table in the order of the flow, each followed by the links that leave it. */
  private trail(walks: readonly Walk[]): Part[] {
    const edges = new Set(walks.flatMap(({ hops }) => hops.map(({ edge }) => edge)));
    const flow = hopsOf(this.trace.graph, 'downstream').filter(({ edge }) => edges.has(edge));
    const layers = layersFrom(
      flow.map(({ from }) => from),
      flow,
    );
    const parts = layers.flat().flatMap((vertex) => {
      const reaching = walks.filter((walk) => walk.layers.flat().includes(vertex)).map((walk) => walk.reaches(vertex));
      const links = flow
        .filter(({ from }) => from === vertex)
        .map(({ edge }) => {
          const crossing = walks.flatMap((walk) =>
            walk.hops.filter((h) => h.edge === edge).map((h) => this.linksCrossed(walk, h)),
          );
          return this.links('link', edge, combine(crossing, anyOf));
        });
      const distinct = uniqueBy(reaching, ({ sql }) => sql);
      return [this.rows('layer', vertex, combine(distinct, anyOf)), ...links];
    });
    return [...parts, ...walks.flatMap((walk) => this.brokenLinks(walk))];
  }

  private orphans(start: GraphElement, hops: readonly Hop[]): Part {
    const { to } = this.trace;
    const lost = to
      ? new Walk(this.names, new Map([[to, 'TRUE']]), hops.map(reversed)).misses(start)
      : this.stays(start, layersFrom([start], hops)[0] ?? [], hops);
    const chosen = this.trace.conditions.length > 0 ? [plain(this.chosen)] : [];
    return this.rows('orphan', start, combine([...chosen, lost], allOf));
  }

  /** That the row never gets out of its layer, neither at once nor by way of the layer's other rows. */
  private stays(vertex: GraphElement, layer: readonly GraphElement[], hops: readonly Hop[]): Fragment {
    const { inner, exits } = hopsFrom(layer, hops);
    if (inner.length === 0 || exits.length === 0)
      return plain(allOf(leadsOn(vertex, [...inner, ...exits]).map((leads) => `NOT ${leads}`)));
    const leaving = getOrAdd(this.leavingWalks, layer, () => {
      const seeds = new Map(exits.map(({ from }) => [from, anyOf(leadsOn(from, exits))]));
      return new Walk(this.names, seeds, inner.map(reversed));
    });
    return leaving.misses(vertex);
  }

  private brokenLinks(walk: Walk): Part[] {
    return walk.hops.map((hop) => {
      const isMissing = plain(`NOT EXISTS (SELECT FROM ${tableOf(hop.to)} n WHERE ${meetsFarEnd(hop)})`);
      return this.links('broken-link', hop.edge, combine([this.linksCrossed(walk, hop), isMissing], allOf));
    });
  }

  /** Where an edge's table also holds a vertex or another edge, a row with a NULL at the far end is no link at all. */
  private linksCrossed(walk: Walk, hop: Hop): Fragment {
    const { vertices, edges } = this.trace.graph;
    const isShared = [...vertices, ...edges].some(
      (other) => other !== hop.edge && other.table.key === hop.edge.table.key,
    );
    const isSet = columnsOf(LINK, isShared ? hop.far.columns : []).map((column) => plain(`${column} IS NOT NULL`));
    return combine([walk.crosses(hop), ...isSet], allOf);
  }

  private rows(kind: PartKind, vertex: GraphElement, where: Fragment): Part {
    return this.part(kind, vertex, ROW, vertex.key, where);
  }

  private links(kind: PartKind, edge: EdgeElement, where: Fragment): Part {
    return this.part(kind, edge, LINK, [...edge.source.columns, ...edge.destination.columns, ...edge.key], where);
  }

  private part(kind: PartKind, element: GraphElement, row: string, key: GraphElement['key'], where: Fragment): Part {
    const order = [...new Set(columnsOf(row, key))].join(', ');
    const sql = [
      `SELECT ${selectList(element, key, row).join(', ')}`,
      `FROM ${tableOf(element)} ${row}`,
      `WHERE ${where.sql}`,
      ...(order ? [`ORDER BY ${order}`] : []),
    ].join('\n');
    return {
      kind,
      title: titleOf(kind, element),
      element,
      isWarning: kind === 'stopped' || kind === 'broken-link',
      query: { sql: statementOf({ ...where, sql }), values: this.values },
    };
  }

  /** PostgreSQL reads `t.name` as the call `name(t)` if there is no such column, but never a name that stands alone. */
  private probe(element: GraphElement): string {
    const properties = propertiesOf(element);
    const columns = [
      ...element.key,
      ...properties.flatMap((one) => (one.column ? [one.column] : safeExpression(one, ROW) ? one.reads : [])),
      ...this.hopsUsed.flatMap(({ edge, from, to, near, far }) => [
        ...(edge === element ? [...near.columns, ...far.columns] : []),
        ...(from === element ? near.references : []),
        ...(to === element ? far.references : []),
      ]),
    ].map(({ exact }) => exact);
    const typed = this.trace.conditions
      .map(({ name }) => name)
      .filter((name) => this.starts.includes(element) && !properties.some((one) => one.name.exact === name));
    const list = [...new Set([...columns, ...typed])].map(identifier).join(', ');
    return `SELECT ${list} FROM ${tableOf(element)} LIMIT 0`;
  }
}

function limitsOf(element: GraphElement): string[] {
  const refused = propertiesOf(element).filter((property) => safeExpression(property, ROW) === undefined);
  return [
    ...element.faults.map((fault) => `${fileAndLine(element.location)}: ${fault}`),
    ...refused.map(
      ({ name, location }) =>
        `The property ${name.text} of ${nameOf(element)} (${fileAndLine(location)}) is left out: trace runs only columns, constants, operators and common built-in functions.`,
    ),
  ];
}
