import {
  type ColumnConsumer,
  type Consumer,
  consumersOfColumn,
  consumersOfTable,
  type Source,
  sourcesOfTable,
  sourcesOfValues,
} from '../graph/edges';
import { needsOf } from '../graph/element-keys';
import type { Graph } from '../graph/graph';
import { type CodeEnd, type Direction, joinLinks, type Linked } from '../graph/joined';
import { placeOfColumn, placeOfWritten } from '../graph/places';
import { describeMember } from '../graph/property-graphs';
import type { Table } from '../graph/table';
import { groupBy, uniqueBy } from '../model/collections';
import { type Column, columnId, literalsOf, nameOf, NOTHING, type Step, type TableColumn } from '../model/column';
import { sourcesOf, walkInputs } from '../model/flow';
import { consumerName } from '../model/impact';
import type { Runner, Support } from '../model/link';
import type { Place } from '../model/location';
import { describeOrigins, originsOf } from '../model/origins';
import { describeDeclaration, type EdgeDeclaration } from '../model/property-graph';
import { excerpt } from '../model/text';
import { stepsOf } from './computing-steps';
import { filledColumn } from './filled-column';
import { possibleSources } from './possible-sources';
import type { TreeNode } from './types';

/** A node of a lineage tree, whose children are worked out only if they are wanted. */
export interface Branch extends CodeEnd {
  /** Equal for the same table or column wherever it appears. Undefined for a node that never has children. */
  readonly id: string | undefined;
  readonly kind: TreeNode['kind'];
  readonly name: string;
  /** A recorded consumer that writes no table. */
  readonly runner?: Runner;
  /** The origins of the edge to its parent, besides the code. */
  readonly supports?: readonly Support[];
  /** The code does not have that edge. */
  readonly isLinkOnly?: boolean;
  /** The property graphs' edge tables that join it to its parent. */
  readonly declared?: readonly EdgeDeclaration[];
  /** Nothing else does, so no data is known to move. */
  readonly isDeclaredOnly?: boolean;
  /** Its values only go into a calculation, such as a sum, and do not come out in its parent. */
  readonly blended?: boolean;
  readonly note: string | undefined;
  steps(): readonly Step[];
  place(): Place | undefined;
  children(): readonly Branch[];
}

const none = (): readonly never[] => NOTHING;

export function columnName(graph: Graph, column: TableColumn): string {
  const { name, kind } = graph.tableOf(column.table);
  return kind === 'file' ? `${column.name} in ${name.text}` : `${name.text}.${column.name}`;
}

export function tableUpstream(graph: Graph, table: Table): Branch {
  return tableBranch(table, table.place, () =>
    withDeclared(
      graph,
      table,
      'upstream',
      withLinks(graph, table, undefined, 'upstream', sourceBranches(graph, sourcesOfTable(graph, table))),
    ),
  );
}

/** The code's branches, each with its other origins, and then those that only links give. */
function withLinks(
  graph: Graph,
  table: Table,
  column: TableColumn | undefined,
  direction: Direction,
  inCode: readonly Branch[],
): readonly Branch[] {
  if (graph.evidence.isEmpty) return inCode;
  const { supportsOf, others } = joinLinks(graph, table, column, direction, inCode);
  return [
    ...inCode.map((branch) => ({ ...branch, supports: supportsOf(branch) })),
    ...others.map((linked) => ({
      ...linkedBranch(graph, linked, direction, column !== undefined),
      supports: linked.supports,
      isLinkOnly: true,
      // A link does not say whether values come through as they are.
      blended: true,
    })),
  ];
}

function linkedBranch(graph: Graph, linked: Linked, direction: Direction, isOfColumn: boolean): Branch {
  const { table, column, runner, isTableLevel } = linked;
  const note = isTableLevel ? `may ${direction === 'upstream' ? 'feed' : 'use'} it` : undefined;
  if (!table) {
    const name = runner?.name ?? '';
    return {
      id: undefined,
      kind: 'query',
      name,
      table,
      runner,
      note,
      steps: none,
      place: () => undefined,
      children: none,
    };
  }
  if (column) return (direction === 'upstream' ? columnUpstream : columnDownstream)(graph, column);
  if (direction === 'upstream') return { ...tableUpstream(graph, table), note };
  if (isOfColumn && !isTableLevel) return { ...tableBranch(table, table.place, none), id: undefined, note: 'read' };
  return { ...tableDownstream(graph, table), note };
}

export function sourceBranches(graph: Graph, sources: readonly Source[]): Branch[] {
  return sources.map(({ table, place }) => ({ ...tableUpstream(graph, table), place: () => table.place ?? place }));
}

export function tableDownstream(graph: Graph, table: Table, place = table.place): Branch {
  return tableBranch(table, place, () => {
    const inCode = distinctConsumers(consumersOfTable(graph, table)).map((consumer) =>
      consumer.target ? tableDownstream(graph, consumer.target, consumer.place) : queryBranch(consumer, undefined),
    );
    const graphs = graph.propertyGraphs
      .membershipsOf(table.key)
      .filter(({ element }) => element.ends)
      .map(({ statement, element }) => queryBranch({ statement, target: undefined, place: element }, 'edge table'));
    const linked = withLinks(graph, table, undefined, 'downstream', inCode);
    return [...withDeclared(graph, table, 'downstream', linked), ...uniqueBy(graphs, ({ query }) => query)];
  });
}

/** The branches, each with the labels that property graphs give its edge, and then those that only they give. */
function withDeclared(
  graph: Graph,
  { key }: Table,
  direction: Direction,
  branches: readonly Branch[],
): readonly Branch[] {
  const isUpstream = direction === 'upstream';
  const edges = isUpstream ? graph.propertyGraphs.into(key) : graph.propertyGraphs.outOf(key);
  if (edges.length === 0) return branches;
  const all = [...branches];
  for (const [table, alike] of groupBy(edges, ({ from, to }) => graph.tableOf(isUpstream ? from : to))) {
    const declared = alike.map(describeMember);
    const at = all.findIndex((branch) => branch.table === table);
    const loaded = all[at];
    const notes = [loaded ? loaded.note : 'no load appears', ...declared.map(describeDeclaration)];
    const note = notes.filter(Boolean).join(', ');
    if (loaded) all[at] = { ...loaded, declared, note };
    else {
      const branch = (isUpstream ? tableUpstream : tableDownstream)(graph, table);
      all.push({ ...branch, declared, note, isDeclaredOnly: true, blended: true, place: () => alike[0]?.element });
    }
  }
  return all;
}

/** Several loads of one table are one consumer. */
export function distinctConsumers<Kind extends Consumer>(consumers: readonly Kind[]): Kind[] {
  return uniqueBy(consumers, ({ target, statement }) => target ?? statement);
}

function tableBranch(table: Table, place: Place | undefined, children: Branch['children']): Branch {
  const kind = table.kind === 'file' ? 'file' : 'table';
  return {
    id: table.key,
    kind,
    name: table.name.text,
    table,
    note: undefined,
    steps: none,
    place: () => place,
    children,
  };
}

export function queryName({ statement }: Pick<Consumer, 'statement'>): string {
  return consumerName({ statement, target: undefined });
}

function queryBranch(consumer: Consumer, note: string | undefined): Branch {
  return {
    id: undefined,
    kind: 'query',
    name: queryName(consumer),
    table: undefined,
    query: consumer.statement,
    note,
    steps: none,
    place: () => consumer.place,
    children: none,
  };
}

function columnBranch(
  graph: Graph,
  column: TableColumn,
  details: Pick<Branch, 'steps' | 'place' | 'children'>,
): Branch {
  const table = graph.tableOf(column.table);
  return {
    id: columnId(table.key, column.key),
    kind: 'column',
    name: columnName(graph, column),
    table,
    column,
    note: undefined,
    ...details,
  };
}

export function columnUpstream(graph: Graph, column: TableColumn): Branch {
  const table = graph.tableOf(column.table);
  const written = table.valuesOf(nameOf(column));
  const values = written.map(({ value }) => value);
  const [first] = written;
  return columnBranch(graph, column, {
    steps: () => stepsOf(values),
    place: () => (first ? placeOfWritten(first.value, first.statement) : placeOfColumn(graph, column)),
    // `SET total = total + 1` is shown as a step, and needs no branch back to itself.
    children: () =>
      withLinks(graph, table, column, 'upstream', [
        ...valueBranches(graph, values).filter(({ id }) => id !== columnId(column.table.key, column.key)),
        ...uniqueBy(possibleSources(table, column), ({ name }) => name.key).map(({ name }) => ({
          ...tableUpstream(graph, graph.tableOf(name)),
          note: 'may feed it',
          blended: true,
        })),
      ]),
  });
}

/** The columns and literals that values come from. */
export function valueBranches(graph: Graph, values: readonly Column[]): Branch[] {
  const carried = new Set<string>();
  for (const value of values) {
    walkInputs(value, (column) => {
      if (column.kind === 'table') carried.add(columnId(column.table.key, column.key));
      return column.kind === 'step' && passesValueOn(column);
    });
  }
  const literals = uniqueBy(values.flatMap(literalsOf), ({ source, start }) => `${source.path}:${start}`);
  return [
    ...sourcesOfValues(graph, values).map((source) => ({
      ...columnUpstream(graph, source),
      blended: !carried.has(columnId(source.table.key, source.key)),
    })),
    ...uniqueBy(
      stepsOf(values).flatMap(({ unfollowed }) => unfollowed?.tables ?? []),
      ({ key }) => key,
    ).map((name) => {
      return { ...tableUpstream(graph, graph.tableOf(name)), note: 'columns not followed', blended: true };
    }),
    ...literals.map((literal): Branch => {
      const name = excerpt(literal, 60);
      return {
        id: undefined,
        kind: 'literal',
        name,
        table: undefined,
        note: literal.kind,
        steps: none,
        place: () => literal,
        children: none,
      };
    }),
  ];
}

function passesValueOn({ derivation, inputs }: Step): boolean {
  if (derivation === 'aggregate' || derivation === 'window') return false;
  return derivation !== 'expression' || inputs.every((input) => input === inputs[0]);
}

export function columnDownstream(graph: Graph, column: TableColumn, via?: Pick<Branch, 'steps' | 'place'>): Branch {
  return columnBranch(graph, column, {
    steps: via?.steps ?? none,
    place: via?.place ?? (() => placeOfColumn(graph, column)),
    children: () =>
      withLinks(
        graph,
        graph.tableOf(column.table),
        column,
        'downstream',
        withGraphs(graph, column, consumerBranches(graph, column)),
      ),
  });
}

/** A property graph uses a key or a property that it takes by default, though no word of it names the column. */
function withGraphs(graph: Graph, { table, key }: TableColumn, branches: readonly Branch[]): readonly Branch[] {
  const implied = graph.propertyGraphs.membershipsOf(table.key).flatMap((member) => {
    const [need] = branches.some(({ query }) => query === member.statement) ? [] : needsOf(graph, member, key);
    return need ? queryBranch({ statement: member.statement, target: undefined, place: need.element }, need.as) : [];
  });
  return implied.length > 0 ? [...branches, ...uniqueBy(implied, ({ query }) => query)] : branches;
}

function consumerBranches(graph: Graph, column: TableColumn): Branch[] {
  const groups = groupBy(consumersOfColumn(graph, column), ({ target, statement }) => target ?? statement);
  return [...groups.values()].flatMap((consumers) => {
    const [consumer] = consumers as [ColumnConsumer];
    const { target } = consumer;
    const feeds = consumers.flatMap(({ statement, feeds }) => feeds.map((feed) => ({ statement, ...feed.column })));
    if (!target) return [queryBranch(consumer, feeds.length > 0 ? undefined : readNote(consumers))];

    const filled = [...groupBy(feeds, (feed) => filledColumn(target, feed)?.key).values()].flatMap((alike) => {
      const [first] = alike as [(typeof feeds)[number]];
      const { statement, value } = first;
      const next = filledColumn(target, first);
      const usesColumn = (step: Step): boolean =>
        sourcesOf(step).some((source) => source.key === column.key && source.table.key === column.table.key);
      const steps = (): Step[] => stepsOf(alike.map((feed) => feed.value)).filter(usesColumn);
      return next ? [columnDownstream(graph, next, { steps, place: () => placeOfWritten(value, statement) })] : [];
    });
    if (filled.length > 0) return filled;
    // A table that only filters or joins on the column, or does not keep it, gets no value, so the trail ends there.
    const note = feeds.length > 0 ? 'read' : readNote(consumers);
    return [{ ...tableBranch(target, consumer.place, none), id: undefined, note }];
  });
}

function readNote(consumers: readonly ColumnConsumer[]): string {
  const roles = new Set(consumers.flatMap(({ mentions }) => mentions.map(({ reference }) => reference.role)));
  if (roles.size === 0) return 'may use it';
  if (roles.size > 1) roles.delete('value');
  return [...roles].map((role) => (role === 'value' ? 'read' : role)).join(', ');
}

/** `in the code; collected from …`, for a branch whose edge has more origins than the code. */
export function originsRemark({ isLinkOnly, supports }: Branch): string | undefined {
  return supports?.length ? describeOrigins(originsOf(!isLinkOnly, supports)) : undefined;
}
