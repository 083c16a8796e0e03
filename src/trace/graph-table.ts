// Writes a question in SQL/PGQ. PostgreSQL's draft of it has no quantifiers, so each path is a GRAPH_TABLE of its own.
import { uniqueBy } from '../model/collections';
import type { GraphElement, GraphLabel } from '../model/property-graph';
import { UserError } from '../model/user-error';
import { matching, nameOf, propertiesOf } from './elements';
import { type Hop, hopsFrom, layersFrom } from './hops';
import { routeFrom, startsOf, titleOf } from './route';
import { block, identifier, literal, qualified } from './sql-text';
import type { Part, PartKind, Trace } from './types';

const MOST_PATHS = 200;

type Path = readonly Hop[];

export function graphTableParts(trace: Trace): Part[] {
  return startsOf(trace).flatMap((start) => {
    const { question, to } = trace;
    const { upstream, downstream } = routeFrom(trace, start);
    const part = (kind: PartKind, element: GraphElement, sql: string): Part => {
      return { kind, element, title: titleOf(kind, element), isWarning: false, query: { sql, values: [] } };
    };
    const select = (path: Path, shown = path.length): string => selectOf(trace, start, path, shown);
    const chosen = select([]);

    if (question === 'orphans') {
      const paths = to
        ? pathsFrom(start, downstream).filter((path) => path.at(-1)?.to === to)
        : requireNoCycle(start, downstream).flatMap((hop) => (hop.from === start ? [[hop]] : []));
      return [part('orphan', start, [chosen, ...paths.map((path) => select(path, 0))].join('\nEXCEPT\n'))];
    }

    const paths = [...pathsFrom(start, upstream), ...pathsFrom(start, downstream)];
    const rowsOf = (kind: PartKind, vertex: GraphElement): Part => {
      const selects = new Set(paths.filter((path) => path.at(-1)?.to === vertex).map((path) => select(path)));
      return part(kind, vertex, vertex === start ? chosen : [...selects].join('\nUNION\n'));
    };
    const tables = (hops: readonly Hop[]): GraphElement[] => layersFrom([start], hops).flat();
    if (question === 'audit-trail')
      return [...tables(upstream).reverse(), ...tables(downstream).slice(1)].map((vertex) => rowsOf('layer', vertex));
    const hops = [...upstream, ...downstream];
    const ends = tables(hops).filter((vertex) => !hops.some(({ from }) => from === vertex));
    return [rowsOf('chosen', start), ...ends.map((vertex) => rowsOf(question === 'origin' ? 'origin' : 'fed', vertex))];
  });
}

function refuse(reason: string): never {
  throw new UserError(`GRAPH_TABLE cannot ask this: ${reason}. Use --format sql.`);
}

function requireNoCycle(start: GraphElement, hops: readonly Hop[]): readonly Hop[] {
  const [hop] = layersFrom([start], hops).flatMap((layer) => hopsFrom(layer, hops).inner);
  return hop ? refuse(`${nameOf(hop.edge)} is part of a cycle, which needs a path of any length`) : hops;
}

function pathsFrom(start: GraphElement, hops: readonly Hop[]): Path[] {
  requireNoCycle(start, hops);
  const paths: Path[] = [[]];
  for (const path of paths) {
    const last = path.at(-1)?.to ?? start;
    paths.push(...hops.filter(({ from }) => from === last).map((hop) => [...path, hop]));
    if (paths.length > MOST_PATHS) refuse(`it has more than ${MOST_PATHS} paths`);
  }
  return paths.slice(1);
}

/** The rows of the vertex at index `shown` on the path. */
function selectOf(trace: Trace, start: GraphElement, path: Path, shown: number): string {
  const vertex = path[shown - 1]?.to ?? start;
  const properties = ownProperties(trace, vertex);
  const hidden = vertex.key.find(({ exact }) => !properties.some(({ column }) => column?.exact === exact));
  if (hidden || properties.length === 0) refuse(`the key of ${nameOf(vertex)} is not among its properties`);

  const subject = (name: string): string =>
    ownProperties(trace, start).some((property) => property.name.exact === name)
      ? `v0.${identifier(name)}`
      : refuse(`${name} is not a property of ${nameOf(start)}`);
  const where = trace.conditions.length > 0 ? ` WHERE ${matching(trace.conditions, subject, literal)}` : '';
  const steps = path.map(({ edge, near, to }, index) => {
    const link = `[IS ${anyLabel(edge.labels)}]`;
    return `\n  ${near === edge.source ? `-${link}->` : `<-${link}-`} (v${index + 1} IS ${anyLabel(ownLabels(trace, to))})`;
  });
  const body = [
    qualified(trace.graph.parts),
    `MATCH (v0 IS ${anyLabel(ownLabels(trace, start))}${where})${steps.join('')}`,
    `COLUMNS (${properties.map(({ name }) => `v${shown}.${identifier(name.exact)}`).join(', ')})`,
  ];
  return `SELECT DISTINCT * FROM GRAPH_TABLE ${block(body.join('\n'))}`;
}

/** A pattern can name a table only by the labels that no other has. */
function ownLabels({ graph }: Trace, vertex: GraphElement): GraphLabel[] {
  const others = graph.vertices.flatMap((other) => (other === vertex ? [] : other.labels));
  const own = vertex.labels.filter(({ name }) => !others.some((label) => label.name.exact === name.exact));
  return own.length > 0 ? own : refuse(`${nameOf(vertex)} has no label of its own`);
}

function ownProperties(trace: Trace, vertex: GraphElement): ReturnType<typeof propertiesOf> {
  const labels = ownLabels(trace, vertex);
  // An open label has every column, and so has the key.
  const key = labels.some(({ isOpen }) => isOpen) ? vertex.key : [];
  const ofKey = key.map((name) => ({
    name,
    column: name,
    expression: name.text,
    reads: [name],
    location: vertex.location,
  }));
  return uniqueBy([...ofKey, ...propertiesOf({ ...vertex, labels })], ({ name }) => name.exact);
}

function anyLabel(labels: readonly GraphLabel[]): string {
  return labels.map(({ name }) => identifier(name.exact)).join('|');
}
