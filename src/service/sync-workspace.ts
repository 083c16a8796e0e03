// What a sync needs of the analysis: which tables are wanted, and the lineage of the SQL that a warehouse holds.
import { sourcesOfStatement, sourcesOfValues } from '../graph/edges';
import { tableEndOf } from '../graph/evidence/names';
import type { Graph } from '../graph/graph';
import { persistentWrites, readsOf, usageOf } from '../graph/statement-facts';
import type { Dataset, TableFacts } from '../model/evidence';
import type { StatementLineage } from '../model/lineage';
import type { SqlLineage, SyncWorkspace, WarehouseSql } from '../model/sync';
import type { TableName } from '../model/table-name';
import { Workspace } from '../workspace/workspace';
import { syncScope } from './sync-scope';

const DECLARATIONS = 'declarations.sql';

/** `noted` gives what this sync has learnt of a table so far. */
export function syncWorkspace(
  workspace: Workspace,
  catalogs: readonly string[],
  noted: (table: Dataset) => TableFacts | undefined,
): SyncWorkspace {
  const { graph } = workspace;
  const columnsOf = (key: string): TableFacts['columns'] =>
    noted({ kind: 'table', parts: key.split('.') })?.columns ?? graph.synced.columnsOf(key);
  return {
    ...syncScope(workspace, catalogs),
    analyse: (statement) => analyse(statement, columnsOf),
  };
}

function analyse(
  { sql, dialect, catalog, schema, declarations }: WarehouseSql,
  columnsOf: (key: string) => TableFacts['columns'],
): SqlLineage {
  const workspace = Workspace.over(columnsOf, { dialect, defaultCatalog: catalog, defaultSchema: schema });
  if (declarations) workspace.setFile(DECLARATIONS, declarations);
  workspace.setFile('statement.sql', sql);
  const { graph } = workspace;
  const statements = workspace.statementsOf('statement.sql').filter(({ broken }) => !broken);
  return {
    edges: statements.flatMap((statement) => edgesOf(statement, graph)),
    created: statements.flatMap(({ definition }) =>
      definition?.table.kind === 'table' && !definition.ifNotExists ? tableEndOf(definition.table) : [],
    ),
    gaps: graph.gaps().flatMap(({ source, message }) => (source.path === DECLARATIONS ? [] : message)),
  };
}

function edgesOf(statement: StatementLineage, graph: Graph): SqlLineage['edges'] {
  const writes = persistentWrites(statement);
  if (writes.length === 0 && graph.isLookedThrough(statement)) return [];
  const used = [...usageOf(statement).values()].filter(
    ({ mentions, feeds }) =>
      feeds.length > 0 ||
      mentions.some(({ reference }) => reference.role !== 'target' && reference.role !== 'declaration'),
  );
  return (writes.length > 0 ? writes : [undefined]).flatMap((write) => {
    const to = write && datasetOf(write.table);
    const read = new Set(readsOf(statement, write).map(({ reference }) => reference.table.key));
    const values = (write?.columns ?? []).flatMap(({ name, value }) =>
      sourcesOfValues(graph, [value]).map((source) => ({
        from: datasetOf(source.table),
        to,
        fromColumn: source.name,
        toColumn: name,
      })),
    );
    const reads = used.filter(
      ({ column, feeds }) => read.has(column.table.key) && !(write && feeds.some(({ output }) => output === write)),
    );
    return [
      ...sourcesOfStatement(graph, statement, write).map(({ table }) => ({ from: datasetOf(table.name), to })),
      ...values,
      ...reads.map(({ column }) => ({ from: datasetOf(column.table), to, fromColumn: column.name })),
    ];
  });
}

function datasetOf(name: TableName): Dataset {
  return name.kind === 'file' ? { kind: 'path', path: name.text } : tableEndOf(name);
}
