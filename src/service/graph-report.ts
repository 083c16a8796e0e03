import { isQuery, sourcesAsWritten, sourcesOfStatement, sourcesOfTable } from '../graph/edges';
import { linkedConsumers } from '../graph/evidence/neighbours';
import type { Graph } from '../graph/graph';
import { type JoinedEdge, joinedEdges } from '../graph/joined';
import { describeMember } from '../graph/property-graphs';
import { compareStatements } from '../graph/statement-facts';
import type { Table } from '../graph/table';
import { type Column, isWhole, literalsOf, nameOf, type TableColumn } from '../model/column';
import type { StatementLineage } from '../model/lineage';
import { locate } from '../model/location';
import { originsOf } from '../model/origins';
import { schemaState } from '../model/schema';
import type { TableName } from '../model/table-name';
import { compareText } from '../model/text';
import type { Named } from './find-name';
import { reportGaps } from './findings';
import { surroundingsOf } from './surroundings';
import type { ColumnReport, GraphReport, QueryReport, RecordedConsumer, TableReport } from './types';

/** The whole graph, or the tables upstream and downstream of one table or column. */
export function graphReport(graph: Graph, named: Named | undefined): GraphReport {
  const { tables, queries } = named ? around(graph, named) : everything(graph);
  return {
    tables: {
      *[Symbol.iterator]() {
        for (const table of tables) yield reportTable(graph, table);
      },
    },
    queries: queries.sort(compareStatements).map((query) => reportQuery(graph, query)),
    gaps: reportGaps(named ? graph.gapsTouching(tables) : graph.gaps()),
  };
}

interface Selection {
  readonly tables: readonly Table[];
  readonly queries: StatementLineage[];
}

function everything(graph: Graph): Selection {
  return {
    tables: graph.tables(),
    queries: [...graph.allStatements()].filter((statement) => isQuery(graph, statement)),
  };
}

function around(graph: Graph, named: Named): Selection {
  const { tables, queries } = surroundingsOf(graph, named);
  return {
    tables: [...tables].filter(({ kind }) => kind !== 'file').sort((a, b) => compareText(a.key, b.key)),
    queries: [...queries].filter(({ graphs }) => !graphs?.declared),
  };
}

function reportTable(graph: Graph, table: Table): TableReport {
  const edges = graph.evidence.isEmpty ? undefined : edgesInto(graph, table);
  const sources = edges?.map(({ source }) => source) ?? sourcesOfTable(graph, table).map((source) => source.table.name);
  const { place } = table;
  const location = place && locate(place);
  const declared = graph.propertyGraphs
    .into(table.key)
    .map((edge) => ({ source: graph.tableOf(edge.from).name.text, ...describeMember(edge) }));
  return {
    name: table.name.text,
    kind: table.kind === 'file' ? 'external' : table.kind,
    layer: table.layer.layer,
    schema: schemaState(table.schema),
    file: location?.file ?? null,
    line: location ? location.range.start.line + 1 : null,
    cell: location?.cell && location.cell.index + 1,
    sources: sources.filter(({ kind }) => kind === 'table').map(({ text }) => text),
    files: sources.filter(({ kind }) => kind === 'file').map(({ text }) => text),
    writers: table.runners,
    columns: [...graph.columnsOf(table).values()].map((column) => reportColumn(graph, table, column)),
    declared: declared.length > 0 ? declared : undefined,
    system: edges && table.name.system,
    edges: edges?.map(({ source, code, supports }) => ({
      source: source.text,
      origins: originsOf(code !== undefined, supports),
    })),
    recordedConsumers: edges && recordedConsumers(graph, table),
  };
}

function edgesInto(graph: Graph, table: Table): (Pick<JoinedEdge, 'code' | 'supports'> & { source: TableName })[] {
  return joinedEdges(graph, table, undefined, 'upstream')
    .flatMap(({ table: source, code, supports }) => (source ? { source: source.name, code, supports } : []))
    .sort((a, b) => compareText(a.source.key, b.source.key));
}

function recordedConsumers(graph: Graph, table: Table): RecordedConsumer[] {
  const others = new Set(joinedEdges(graph, table, undefined, 'downstream').map(({ runner }) => runner?.key));
  return linkedConsumers(graph, table).flatMap(({ runner, supports }) =>
    runner ? { name: runner.name, entity: runner.type, origins: originsOf(!others.has(runner.key), supports) } : [],
  );
}

function joinedSources(graph: Graph, table: Table, column: TableColumn): ColumnReport['sources'] {
  return joinedEdges(graph, table, column, 'upstream').flatMap(({ table: owner, column: source, code, supports }) =>
    source && owner?.name.kind === 'table'
      ? { table: owner.name.text, column: source.name, origins: originsOf(code !== undefined, supports) }
      : [],
  );
}

function reportColumn(graph: Graph, table: Table, column: TableColumn): ColumnReport {
  const values: Column[] = [];
  let literal = false;
  for (const { value } of table.valuesOf(nameOf(column))) {
    values.push(value);
    for (const written of literalsOf(value)) literal ||= isWhole(written);
  }
  return {
    name: column.name,
    type: column.type?.text,
    sources: graph.evidence.isEmpty ? codeSources(graph, values) : joinedSources(graph, table, column),
    literal,
  };
}

function codeSources(graph: Graph, values: readonly Column[]): ColumnReport['sources'] {
  const sources = [];
  for (const source of sourcesAsWritten(values)) {
    if (source.table.kind !== 'table') continue;
    const owner = graph.tableOf(source.table);
    sources.push({ table: owner.name.text, column: graph.asSpelled(source, owner).name });
  }
  return sources;
}

function reportQuery(graph: Graph, query: StatementLineage): QueryReport {
  const { file, range, cell } = locate(query);
  const sources = sourcesOfStatement(graph, query).filter(({ table }) => table.kind !== 'file');
  return {
    file,
    line: range.start.line + 1,
    cell: cell && cell.index + 1,
    runner: query.source.runner,
    sources: sources.map(({ table }) => table.name.text).sort(),
  };
}
