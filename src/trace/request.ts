// Finds what the user typed among the workspace's declarations.
import { groupBy, uniqueBy } from '../model/collections';
import { fileAndLine } from '../model/location';
import type { GraphElement, PropertyGraph } from '../model/property-graph';
import { listOf } from '../model/text';
import { UserError } from '../model/user-error';
import { isOpen, nameOf, propertiesOf } from './elements';
import { hopsOf, layersFrom } from './hops';
import type { Condition, Trace, TraceRequest } from './types';

const LISTED = 12;

export function resolveRequest(graphs: readonly PropertyGraph[], request: TraceRequest): Trace {
  const { question, table } = request;
  if (question !== 'orphans' && (table === undefined || request.conditions.length === 0))
    throw new UserError(`Say which rows to start from, as in: trace ${question} monthly_report month=2026-01`);
  const graph = chooseGraph(graphs, request);
  requireWhole(graph);
  const start = table === undefined ? undefined : chooseVertex(graph, table);
  const to = request.to === undefined ? undefined : chooseVertex(graph, request.to);
  const starts = start ? [start] : layersFrom(graph.vertices, hopsOf(graph, 'downstream')).flat();
  return { question, graph, starts, to, conditions: start ? conditionsOf(graph, start, request.conditions) : [] };
}

function chooseGraph(graphs: readonly PropertyGraph[], { graph: name, table }: TraceRequest): PropertyGraph {
  if (graphs.length === 0)
    throw new UserError(
      'No CREATE PROPERTY GRAPH appears in these files. Declare the edge tables in a SQL file, or check --root.',
    );
  const describe = (some: readonly PropertyGraph[]): string =>
    listOf(
      some.map((graph) => `${graph.name} (${fileAndLine(graph.location)})`),
      LISTED,
      'or',
    );
  const named = graphs.filter(
    ({ parts, location }) =>
      name === undefined || endsWith(parts, name) || name === location.file || name === fileAndLine(location),
  );
  if (named.length === 0) throw new UserError(`No graph is named ${name ?? ''}. Give --graph ${describe(graphs)}.`);
  const holding = named.filter((graph) => table === undefined || verticesNamed(graph, table).length > 0);
  const [only, ...others] = holding.length > 0 ? holding : named;
  if (only && others.length === 0) return only;
  if (holding.length === 0) throw unknownVertex(named, table ?? '');
  throw new UserError(`Several graphs fit. Give --graph the name or the place of one: ${describe(holding)}.`);
}

/** An edge that is missing or cannot be joined would silently take rows out of the answer. */
function requireWhole(graph: PropertyGraph): void {
  const refuse = ({ location }: PropertyGraph | GraphElement, faults: readonly string[]): never => {
    throw new UserError(`${fileAndLine(location)}: ${faults.join(' ')} Mend the declaration, and then trace again.`);
  };
  if (graph.faults.length > 0) refuse(graph, graph.faults);
  const aliases = new Set(graph.vertices.map(({ alias }) => alias.exact));
  for (const edge of graph.edges) {
    const joins = [edge.source, edge.destination].every(
      ({ vertex, columns, references }) =>
        aliases.has(vertex) && columns.length > 0 && columns.length === references.length,
    );
    if (!joins) refuse(edge, edge.faults.length > 0 ? edge.faults : [`The ends of ${nameOf(edge)} are not known.`]);
  }
}

function chooseVertex(graph: PropertyGraph, name: string): GraphElement {
  const found = verticesNamed(graph, name);
  const [only] = found;
  if (!only) throw unknownVertex([graph], name);
  if (found.length === 1) return only;
  const aliases = found.map(({ alias }) => alias.text);
  throw new UserError(`${name} fits several tables of ${graph.name}. Give ${listOf(aliases, LISTED, 'or')}.`);
}

function unknownVertex(graphs: readonly PropertyGraph[], name: string): UserError {
  const aliases = new Set(graphs.flatMap(({ vertices }) => vertices.map(({ alias }) => alias.text)));
  const where = listOf(graphs.map((graph) => graph.name));
  return new UserError(`${name} is not a vertex table of ${where}. Give ${listOf([...aliases], LISTED, 'or')}.`);
}

/** By alias, else by table, else by label. */
function verticesNamed({ vertices }: PropertyGraph, name: string): GraphElement[] {
  const tests: ((vertex: GraphElement) => boolean)[] = [
    ({ alias }) => alias.exact === name,
    ({ alias }) => endsWith([alias.exact], name),
    ({ table }) => endsWith(table.parts, name),
    ({ labels }) => labels.some((label) => endsWith([label.name.exact], name)),
  ];
  return tests.map((test) => vertices.filter(test)).find((found) => found.length > 0) ?? [];
}

function endsWith(parts: readonly string[], typed: string): boolean {
  return `.${parts.join('.')}`.toLowerCase().endsWith(`.${typed.replace(/["`]/g, '')}`.toLowerCase());
}

function conditionsOf(graph: PropertyGraph, vertex: GraphElement, typed: readonly string[]): Condition[] {
  const joined = graph.edges
    .flatMap(({ source, destination }) => [source, destination])
    .flatMap((end) => (end.vertex === vertex.alias.exact ? end.references : []));
  const known = uniqueBy([...vertex.key, ...propertiesOf(vertex).map(({ name }) => name), ...joined], (n) => n.exact);
  const pairs = typed.map((text) => {
    const [, quoted, bare, value] = /^(?:"((?:[^"]|"")+)"|([^=]+))=(.*)$/s.exec(text) ?? [];
    if (value === undefined) throw new UserError(`${text} is not column=value. Put no spaces around the =.`);
    const word = quoted?.replaceAll('""', '"') ?? bare?.trim() ?? '';
    const found =
      known.find(({ exact }) => exact === word) ??
      known.find(({ exact }) => exact.toLowerCase() === word.toLowerCase());
    if (found) return { name: found.exact, value };
    if (isOpen(vertex)) return { name: quoted ? word : word.toLowerCase(), value };
    const names = known.map((name) => name.text);
    throw new UserError(`${nameOf(vertex)} has no key or property ${word}. Give ${listOf(names, LISTED * 2, 'or')}.`);
  });
  return [...groupBy(pairs, ({ name }) => name)].map(([name, same]) => ({ name, values: same.map((p) => p.value) }));
}
