// Which stored edges a user means by two names, and whether they are the user's to forget.
import { consumersOfColumn, sourcesOfColumn, sourcesOfTable } from '../graph/edges';
import { isAbout } from '../graph/evidence/neighbours';
import type { Graph } from '../graph/graph';
import { uniqueBy } from '../model/collections';
import { CONFIG_FILE } from '../model/config';
import { edgeKey, endKey, type Entity } from '../model/evidence';
import type { Link, Runner } from '../model/link';
import type { NamePart, TableName } from '../model/table-name';
import { listOf } from '../model/text';
import { UserError } from '../model/user-error';
import type { Workspace } from '../workspace/workspace';
import { AmbiguousName, findName, fullName, type Named } from './find-name';

export interface Forgetting {
  /** `a.b → c.d`, with the whole names. */
  readonly edge: string;
  /** Each by its source and its `edgeKey`. An edge between tables takes those between their columns with it. */
  readonly stored: readonly { readonly source: string; readonly key: string }[];
  /** A sentence for each other origin that has the edge, with the way to remove it there. */
  readonly remains: readonly string[];
}

/** Throws a UserError unless a collected edge, current or stale, joins the two. */
export function forgetting(workspace: Workspace, fromText: string, toText: string): Forgetting {
  const { graph } = workspace;
  graph.showHistory(true);
  const from = datasetNamed(workspace, fromText);
  const to = targetNamed(workspace, toText, graph.evidence.outOf(from.table.key));
  const links = graph.evidence
    .outOf(from.table.key)
    .filter((link) => isColumn(link.fromColumn, from))
    .filter((link) =>
      'table' in to ? link.to?.key === to.table.key && isColumn(link.toColumn, to) : link.consumer?.key === to.key,
    );

  const edge = `${fullName(from)} → ${'table' in to ? fullName(to) : to.name}`;
  const remains = [...('table' in to ? inCode(graph, from, to) : []), ...new Set(links.flatMap(elsewhere))];
  const stored = links
    .filter(({ support }) => support.origin === 'collected')
    .map((link) => ({ source: link.support.source, key: storedKey(link) }));
  if (stored.length > 0) return { edge, stored, remains };
  const cure = remains.join(' ') || `Run "lineage-lens downstream --history" on ${fullName(from)} to list its edges.`;
  throw new UserError(`No sync has collected ${edge}. ${cure}`);
}

/** A path or an outside object is not a name in SQL. */
function datasetNamed(workspace: Workspace, text: string): Named {
  const { graph } = workspace;
  const isIt = ({ kind, system, text: whole }: TableName): boolean =>
    kind === 'file'
      ? endKey({ kind: 'path', path: whole }) === endKey({ kind: 'path', path: text })
      : system !== undefined && whole.toLowerCase() === text.toLowerCase();
  const name = graph.evidence.names().find(isIt);
  return name ? { table: graph.tableOf(name), column: undefined } : findName(workspace, text);
}

function targetNamed(workspace: Workspace, text: string, links: readonly Link[]): Named | Runner {
  const runnersOf = (some: readonly Link[]): Runner[] =>
    uniqueBy(
      some.flatMap(({ consumer }) => consumer ?? []),
      ({ key }) => key,
    );
  const called = (names: (runner: Runner) => string[]): Runner | undefined => {
    const isCalled = (runner: Runner): boolean =>
      names(runner).some((name) => name.toLowerCase() === text.toLowerCase());
    const reading = runnersOf(links).filter(isCalled);
    if (reading.length < 2) return reading[0] ?? runnersOf(workspace.graph.evidence.all()).find(isCalled);
    const keys = reading.map(({ key }) => JSON.stringify(key));
    throw new AmbiguousName(`${text} is ambiguous. Write ${listOf(keys, 6, 'or')}.`);
  };
  const runner = called((one) => [one.key, one.name, `${one.type} ${entityOf(one).id}`]);
  if (runner) return runner;
  try {
    return datasetNamed(workspace, text);
  } catch (error) {
    const bare =
      error instanceof AmbiguousName
        ? undefined
        : called((one) => [one.name.slice(one.type.length + 1), entityOf(one).id]);
    if (!bare) throw error;
    return bare;
  }
}

/** A runner's key is its source, a space and its `entityKey`. */
function entityOf({ key, type }: Runner): Entity {
  return { kind: 'entity', type, id: key.slice(key.indexOf(` ${type}:`) + type.length + 2) };
}

function storedKey({ ends: [from, to], consumer, fromColumn, toColumn, support }: Link): string {
  const target = to ?? entityOf(consumer as Runner);
  return edgeKey({ from, to: target, fromColumn: fromColumn?.text, toColumn: toColumn?.text, basis: support.basis });
}

function isColumn(name: NamePart | undefined, { column }: Named): boolean {
  return !column || isAbout(name, column);
}

function inCode(graph: Graph, from: Named, to: Named): string[] {
  const source = sourcesOfTable(graph, to.table).find(({ table }) => table.key === from.table.key);
  const hasColumns = to.column
    ? sourcesOfColumn(graph, to.column).some(
        ({ table, key }) => table.key === from.table.key && (!from.column || key === from.column.key),
      )
    : !from.column || consumersOfColumn(graph, from.column).some(({ target }) => target?.key === to.table.key);
  return source && hasColumns
    ? [`The code has this edge, in ${source.place.source.path}: edit that to remove it.`]
    : [];
}

function elsewhere({ support: { origin, label, line } }: Link): string[] {
  if (origin === 'catalog') return [`${label} has this edge: remove it there, and sync again.`];
  const place = line === undefined ? CONFIG_FILE : `${CONFIG_FILE}:${line + 1}`;
  return origin === 'manual' ? [`This edge is declared at ${place}: delete it there to remove it.`] : [];
}
