import { sourcesOfStatement } from '../../graph/edges';
import type { Graph } from '../../graph/graph';
import { groupLiterals, literalsWrittenBy } from '../../graph/literals';
import { placeOfColumn } from '../../graph/places';
import { tablesBehind } from '../../graph/statement-facts';
import type { Table } from '../../graph/table';
import { uniqueBy } from '../../model/collections';
import type { Column, Rest, Step, TableColumn } from '../../model/column';
import { sourcesOf } from '../../model/flow';
import type { CteReference, StarReference, StatementLineage } from '../../model/lineage';
import { inFile, locate, type Place, placeIn } from '../../model/location';
import { schemaState } from '../../model/schema';
import { encloses } from '../../model/span';
import { isPersistent, type TableName } from '../../model/table-name';
import { count, listOf, shorten } from '../../model/text';
import type { Workspace } from '../../workspace/workspace';
import { allSearched, basisOf, blindSpots } from '../basis';
import {
  type Branch,
  columnDownstream,
  columnName,
  columnUpstream,
  originsRemark,
  queryName,
  sourceBranches,
  tableDownstream,
  tableUpstream,
  valueBranches,
} from '../branches';
import { stepsOf } from '../computing-steps';
import { focusOfStatement } from '../focus';
import { readersOf } from '../lenses';
import { definersOf } from '../navigation';
import { fedBy, storedAs, type Subject, withThoseAhead } from '../subject';
import type { Hover, HoverLinks } from '../types';
import { code, escaped, Linker } from './markdown';
import { isWholeLiteral, originsInBrief, summariseUpstream } from './upstream';

const MAX_CONSUMERS = 4;
const MAX_COLUMNS = 12;

export function hoverOver(workspace: Workspace, subject: Subject, links: HoverLinks): Hover {
  const paragraphs = new HoverWriter(workspace, subject.statement, new Linker(links)).describe(subject);
  return {
    ...inFile(locate(placeIn(subject.statement.source, subject.reference))),
    markdown: paragraphs.join('\n\n'),
  };
}

class HoverWriter {
  private readonly graph: Graph;

  constructor(
    private readonly workspace: Workspace,
    private readonly statement: StatementLineage,
    private readonly link: Linker,
  ) {
    this.graph = workspace.graph;
  }

  describe(subject: Subject): string[] {
    switch (subject.kind) {
      case 'column': {
        const origin = passedOn(subject.reference.column);
        const stored = storedAs(this.graph, origin, this.statement);
        return stored ? this.column(stored) : this.step(origin as Step);
      }
      case 'table': {
        const { table } = subject.reference;
        return isPersistent(table) ? this.table(this.graph.tableOf(table)) : this.temporary(table);
      }
      case 'star':
        return [`**\\*** stands for ${this.columnList(subject.reference)}`, ...this.upstreamOfAll(subject.reference)];
      case 'cte':
        return this.cte(subject.reference);
    }
  }

  private column(column: TableColumn): string[] {
    const { graph, link } = this;
    const table = graph.tableOf(column.table);
    const branch = columnUpstream(graph, column);
    const upstream = summariseUpstream(branch.steps(), branch.children(), link);
    const consumers = columnDownstream(graph, column).children();
    return [
      heading(link.to(columnName(graph, column), placeOfColumn(graph, column)), [
        column.type && code(column.type.text),
        layerNote(table),
      ]),
      ...comment(table.comment(column.key)),
      ...(upstream.paragraphs.length > 0
        ? upstream.paragraphs
        : [noSource(table, table.valuesOf({ text: column.name, key: column.key }).length > 0)]),
      ...this.consumers(consumers),
      this.footer(
        basisOf(this.workspace, 'downstream', consumers.length > 0, [...new Set([table, ...upstream.tables])]),
        { node: table.key, column: column.key },
      ),
    ];
  }

  /** A column of a CTE, subquery, temporary view or bare query. */
  private step(step: Step): string[] {
    const { graph, link } = this;
    const { kind, name } = step.dataset;
    const upstream = summariseUpstream(stepsOf([step]), valueBranches(graph, [step]), link);
    const fed = uniqueBy(
      withThoseAhead(graph, this.statement).flatMap((statement) => fedBy(graph, step, statement)),
      (column) => columnName(graph, column),
    );
    const title = name === undefined || kind === 'variable' ? step.name : `${name}.${step.name}`;
    const gaps = [...this.statement.gaps, ...this.statement.problems].filter((gap) => encloses(step, gap));
    return [
      heading(link.to(title, placeIn(step.dataset.source, step)), [
        step.type && code(step.type.text),
        DATASET_NOTES[kind],
      ]),
      ...upstream.paragraphs,
      ...[...new Set(gaps.map(({ message }) => `⚠ ${escaped(message)}`))].slice(0, 2),
      ...(fed.length > 0
        ? [
            `**Feeds** ${listOf(
              fed.map((column) => link.to(columnName(graph, column), placeOfColumn(graph, column))),
              MAX_CONSUMERS,
            )}`,
          ]
        : []),
      this.footer(this.searched(upstream.tables), focusOfStatement(this.workspace, this.statement)),
    ];
  }

  private table(table: Table): string[] {
    const { graph, link } = this;
    const upstream = summariseUpstream([], tableUpstream(graph, table).children(), link);
    const consumers = tableDownstream(graph, table).children();
    const statements = [...new Set(table.writes.map(({ statement }) => statement))];
    const { runners } = table;
    const literals = statements.flatMap((statement) =>
      groupLiterals(literalsWrittenBy(graph, statement).filter((entry) => entry.table === table)),
    );
    const places = literals.flatMap(([first]) =>
      first ? [placeIn(first.literal.source, first.literal.row ?? first.literal)] : [],
    );
    return [
      heading(link.to(table.name.text, table.place), [kindNote(table), layerNote(table), columnNote(graph, table)]),
      ...comment(table.comment()),
      ...this.memberships(table),
      ...(statements.length > 1 || runners.length > 0
        ? [
            `**Written**${runners.length > 0 ? ` by ${listOf(runners.map(escaped), 3)}` : ''} at ${this.lines(statements)}`,
          ]
        : []),
      ...upstream.paragraphs,
      ...(places.length > 0 ? [`⚠ Some of its values are hard-coded at ${this.lines(places)}.`] : []),
      ...this.consumers(consumers),
      this.footer(basisOf(this.workspace, 'downstream', consumers.length > 0, [table]), { node: table.key }),
    ];
  }

  private memberships({ key }: Table): string[] {
    const parts = this.graph.propertyGraphs.membershipsOf(key).map(({ graph, element }) => {
      const labels = element.labels.map(({ name }) => code(name.text)).join(', ');
      const ends = element.ends?.map(({ vertex }) => escaped(vertex.text)).join(' → ');
      return `${this.link.to(graph.name.text, element)} as ${ends === undefined ? `vertex ${labels}` : `edge ${labels} (${ends})`}`;
    });
    return parts.length > 0 ? [`**In property graph** ${listOf(parts, MAX_CONSUMERS)}`] : [];
  }

  private temporary(name: TableName): string[] {
    const { graph, link } = this;
    const [definer] = definersOf(name, this.statement);
    if (!definer?.definition) return [heading(escaped(name.text), ['temporary'])];
    const upstream = summariseUpstream([], sourceBranches(graph, sourcesOfStatement(graph, definer)), link);
    const kind =
      name.kind === 'function'
        ? 'SQL function'
        : `${name.parts.length > 1 ? 'temporary' : name.kind} ${definer.definition.object}`;
    return [
      heading(link.to(name.text, placeIn(definer.source, definer.definition)), [kind]),
      ...comment(definer.definition.comment),
      ...upstream.paragraphs,
      ...this.usedBy(
        readersOf(graph, definer).map(
          (reader) => () => link.to(reader.target?.name.text ?? queryName(reader), reader.place),
        ),
      ),
      this.footer(this.searched(upstream.tables), focusOfStatement(this.workspace, definer)),
    ];
  }

  private cte(cte: CteReference): string[] {
    return [
      `${heading(this.link.to(cte.dataset.name ?? '', cte.dataset), ['CTE'])} · ${this.columnList(cte)}`,
      ...this.upstreamOfAll(cte),
    ];
  }

  private columnList({ columns, rests }: StarReference): string {
    const open = [...new Set(rests.map(restName))];
    const names =
      columns.length > 0
        ? [
            `${count(columns.length, 'column')}: ${listOf(
              columns.map(({ name }) => code(name)),
              MAX_COLUMNS,
            )}`,
          ]
        : [];
    const unknown = open.length > 0 ? [`the columns of ${listOf(open.map(escaped), 3)}, which are not known`] : [];
    return `${[...names, ...unknown].join('; and ') || 'no columns'}.`;
  }

  /** The tables that any of the columns come from. */
  private upstreamOfAll({ columns, rests }: StarReference): string[] {
    const { graph, link } = this;
    const names = [...columns.flatMap(sourcesOf).map(({ table }) => table), ...rests.flatMap(tablesBehind)];
    const tables = uniqueBy(names, ({ key }) => key).map((name) => tableUpstream(graph, graph.tableOf(name)));
    const literals = valueBranches(graph, columns).filter(isWholeLiteral);
    const upstream = summariseUpstream([], [...tables, ...literals], link);
    return [
      ...upstream.paragraphs,
      this.footer(this.searched(upstream.tables), focusOfStatement(this.workspace, this.statement)),
    ];
  }

  /** Those that the code lacks get lines of their own, so that a long list of the code's cannot crowd them out. */
  private consumers(all: readonly Branch[]): string[] {
    const name = (branch: Branch): string =>
      this.link.to(branch.name, branch.place()) + (branch.note ? ` (${escaped(branch.note)})` : '');
    const linked = all.filter(({ isLinkOnly }) => isLinkOnly);
    const rows = linked
      .slice(0, MAX_CONSUMERS)
      .map((branch) => `- ${name(branch)} · _${escaped(originsRemark(branch) ?? '')}_`);
    if (linked.length > rows.length) rows.push(`- and ${linked.length - rows.length} more`);
    return [
      ...this.usedBy(
        all.filter(({ isLinkOnly }) => !isLinkOnly).map((branch) => () => name(branch) + originsInBrief(branch)),
      ),
      ...(rows.length > 0 ? [`**Used outside this code by**\n${rows.join('\n')}`] : []),
    ];
  }

  /** Only the consumers that are shown get their places looked up. */
  private usedBy(consumers: readonly (() => string)[]): string[] {
    const items = consumers.map((describe, index) => (index < MAX_CONSUMERS ? describe() : ''));
    return items.length > 0 ? [`**Used by** ${listOf(items, MAX_CONSUMERS)}`] : [];
  }

  private lines(places: readonly Place[]): string {
    return listOf(
      places.map((place, index) => (index < 3 ? this.link.line(place) : '')),
      3,
    );
  }

  private searched(tables: readonly Table[]): string {
    return [`Based on ${allSearched(this.workspace)}.`, ...blindSpots(this.workspace, tables)].join(' ');
  }

  private footer(basis: string, focus: Parameters<Linker['graph']>[0]): string {
    return [`_${escaped(basis)}_`, ...this.link.graph(focus)].join(' ');
  }
}

const DATASET_NOTES: Readonly<Record<Step['dataset']['kind'], string>> = {
  result: 'output column',
  cte: 'column of a CTE',
  subquery: 'column of a subquery',
  'temporary view': 'temporary column',
  function: 'result of a function',
  variable: 'variable',
};

/** A star adds nothing to a column, so the hover is that of the column behind it. */
function passedOn(column: Column): Column {
  let current = column;
  while (current.kind === 'step' && current.derivation === 'star' && current.inputs.length === 1) {
    const input = current.inputs[0] as Column;
    // A DataFrame has only a number, so the view that is made of it is the better name.
    const isNumbered = input.kind === 'step' && /^DataFrame \d+$/.test(input.dataset.name ?? '');
    if (isNumbered && current.dataset.kind === 'temporary view') break;
    current = input;
  }
  return current;
}

function heading(title: string, notes: readonly (string | undefined)[]): string {
  return [`**${title}**`, ...notes].filter(Boolean).join(' · ');
}

function comment(text: string | undefined): string[] {
  return text ? [escaped(shorten(text, 300))] : [];
}

function layerNote({ layer: { layer, reason } }: Table): string | undefined {
  return reason && `${layer ?? 'no layer'}, by ${escaped(reason)}`;
}

function kindNote({ kind }: Table): string {
  return kind === 'external' ? 'not defined in this workspace' : kind === 'file' ? 'storage path' : kind;
}

function columnNote(graph: Graph, table: Table): string {
  const { size } = graph.columnsOf(table);
  if (schemaState(table.schema) === 'known') return count(size, 'column');
  return size > 0 ? `at least ${count(size, 'column')}` : 'columns not known';
}

function noSource(table: Table, written: boolean): string {
  if (written) return 'No source column could be traced for it.';
  return table.kind === 'external' || table.kind === 'file'
    ? 'It comes from outside this workspace, so its path ends here.'
    : 'No statement that could be traced fills it, so its path ends here.';
}

function restName(rest: Rest): string {
  return (
    listOf(
      tablesBehind(rest).map(({ text }) => text),
      3,
    ) || 'an expression'
  );
}
