// One script that both PostgreSQL and Databricks run. Running it again replaces the rows, and keeps what depends on them.
import type { GraphExport, StepKind } from '../../../model/graph-export';
import { edgeRows } from '../rows';
import { withoutSecrets } from '../without-secrets';
import { Depths } from './depths';
import { literal, TEXT, type Value } from './literals';
import { type EdgeGroup, groupName, propertyGraph } from './property-graph';
import { viewsOf } from './views';

const FORMAT_VERSION = 1;
const ROWS_PER_INSERT = 500;

const TABLES = {
  export: { version: 'INT', basis: TEXT },
  gaps: { kind: TEXT, file: TEXT, line: 'INT', message: TEXT },
  vertices: { name: TEXT, kind: TEXT, layer: TEXT, file: TEXT, line: 'INT', is_cut: 'BOOLEAN' },
  columns: { table_name: TEXT, column_name: TEXT, ordinal: 'INT', data_type: TEXT },
  edges: { source_name: TEXT, target_name: TEXT, step: TEXT, declaration: TEXT, origins: TEXT },
  column_edges: {
    source_name: TEXT,
    source_column: TEXT,
    target_name: TEXT,
    target_column: TEXT,
    kind: TEXT,
    expression: TEXT,
    origins: TEXT,
  },
} as const;

type TableName = keyof typeof TABLES;
type Row = readonly [table: TableName, ...values: Value[]];

export function* sqlLines(graph: GraphExport, groups = new Map<string, EdgeGroup>()): Generator<string> {
  yield '-- Lineage from Lineage Lens. lineage_lens_export says what was searched, and lineage_lens_gaps what was missed.';
  for (const [name, columns] of Object.entries(TABLES)) {
    const declarations = Object.entries(columns).map(([column, type]) => `  ${column} ${type}`);
    yield `CREATE TABLE IF NOT EXISTS lineage_lens_${name} (\n${declarations.join(',\n')}\n);`;
    yield `TRUNCATE TABLE lineage_lens_${name};\n`;
  }
  const depths = new Depths();
  yield* inserts(rowsOf(graph, depths, groups));
  for (const view of viewsOf(depths)) yield `${view}\n`;
}

export function* pgqLines(graph: GraphExport): Generator<string> {
  const groups = new Map<string, EdgeGroup>();
  yield* sqlLines(graph, groups);
  yield* propertyGraph(groups.values());
}

function* rowsOf(graph: GraphExport, depths: Depths, groups: Map<string, EdgeGroup>): Generator<Row> {
  yield ['export', FORMAT_VERSION, graph.basis];
  for (const { kind, location, message } of graph.gaps)
    yield ['gaps', kind, location.file, location.range.start.line + 1, message];
  for (const node of graph.nodes) {
    const { name, kind, layer, location } = node;
    yield ['vertices', name, kind, layer, location?.file, location && location.range.start.line + 1, graph.isCut(node)];
    for (const [index, column] of node.columns().entries())
      yield ['columns', name, column.name, index + 1, column.type];
  }
  for (const row of edgeRows(graph)) {
    const { source, sourceColumn, target, targetColumn, kind, origins } = row;
    const expression = row.expression && withoutSecrets(row.expression);
    depths.add(row);
    if (sourceColumn !== undefined || targetColumn !== undefined) {
      yield ['column_edges', source.name, sourceColumn, target.name, targetColumn, kind, expression, origins];
      continue;
    }
    const group = { from: source.layer, step: kind as StepKind, to: target.layer };
    groups.set(groupName(group), group);
    yield ['edges', source.name, target.name, kind, expression, origins];
  }
}

function* inserts(rows: Iterable<Row>): Generator<string> {
  const batches = new Map<TableName, string[]>();
  const insert = (table: TableName, batch: readonly string[]): string =>
    `INSERT INTO lineage_lens_${table} VALUES\n${batch.join(',\n')};\n`;
  for (const [table, ...values] of rows) {
    const batch = batches.get(table) ?? [];
    batches.set(table, batch);
    if (batch.push(`  (${values.map(literal).join(', ')})`) === ROWS_PER_INSERT) yield insert(table, batch.splice(0));
  }
  for (const [table, batch] of batches) if (batch.length > 0) yield insert(table, batch);
}
