import type { Graph } from '../../graph/graph';
import { namingOrigin } from '../../graph/places';
import { persistentWrites } from '../../graph/statement-facts';
import type { Table } from '../../graph/table';
import type { Step } from '../../model/column';
import { inFile, locate, placeIn, type TextEdit } from '../../model/location';
import type { NamePart } from '../../model/table-name';
import type { Dialect } from '../../syntax/dialects';
import { parseName } from '../../syntax/parse';
import type { Workspace } from '../../workspace/workspace';
import { storedAs, type Subject, withThoseAhead } from '../subject';
import type { RenameSubject } from '../types';
import { requireClearTemporaries, requireClearView } from './clear-view';
import { type ColumnTarget, originOfWritten, renameColumn, stepTarget, storedTarget } from './column';
import { Edits, lastPartOfPath, lastWord, refuse } from './edits';
import { requireNoLeftovers } from './leftovers';
import { type Renaming, verify } from './verify';

type Target = { readonly table: Table } | ColumnTarget;

export function prepareRename(workspace: Workspace, subject: Subject | undefined): RenameSubject {
  if (!subject) refuse('put the cursor on a column or a table');
  const target = targetOf(workspace, subject);
  const placeholder = 'table' in target ? (target.table.name.text.split('.').at(-1) ?? '') : target.column.name;
  const word = lastWord(placeIn(subject.statement.source, subject.reference));
  return { ...inFile(locate(lastPartOfPath(word, placeholder.toLowerCase()) ?? word)), placeholder };
}

export function rename(workspace: Workspace, subject: Subject | undefined, newName: string): TextEdit[] {
  const { graph } = workspace;
  if (!subject) refuse('put the cursor on a column or a table');
  const target = targetOf(workspace, subject);
  const name = parseWord(workspace.dialectOf(subject.statement.source.path), newName.trim());
  const oldKey = 'table' in target ? (target.table.name.parts.at(-1) ?? '') : target.column.key;
  const edits = new Edits(({ source }) => workspace.dialectOf(source.path), oldKey, name);
  const renaming =
    'table' in target ? renameTable(graph, target.table, name, edits) : renameColumnTo(graph, target, name, edits);
  verify(workspace, edits, renaming);
  return edits.all();
}

function parseWord(dialect: Dialect, text: string): NamePart {
  const parts = parseName(text, dialect);
  if (text === '' || /[\p{Cc}]|\$\{/u.test(text) || (parts?.length ?? 1) > 1)
    refuse('give one name, with no schema or table before it');
  return parts?.[0] ?? { text, key: dialect.fold(text, true) };
}

function targetOf(workspace: Workspace, subject: Subject): Target {
  const { graph } = workspace;
  const { statement } = subject;
  if (subject.kind === 'table' && subject.reference.table.kind === 'table') {
    const table = graph.tableOf(subject.reference.table);
    if (table.definitions.length === 0) refuse(`${table.name.text} is not defined in this workspace`);
    requireClearView(graph, table, undefined);
    requireNoLeftovers(workspace, table, undefined);
    return { table };
  }
  if (subject.kind !== 'column') refuse('only columns and stored tables can be renamed');

  const { names } = subject.reference;
  const read = namingOrigin(subject.reference.column);
  // In `SELECT price FROM raw` the word is two columns' name. If the one that it reads is not ours, the other is meant.
  const origin = names && read.kind === 'table' && graph.tableOf(read.table).definitions.length === 0 ? names : read;
  // An alias is the stored column's name only if the write takes it from there.
  const stored = origin.kind === 'table' ? storedAs(graph, origin, statement) : undefined;
  const [named] = withThoseAhead(graph, statement).flatMap((writer) =>
    persistentWrites(writer).flatMap(({ table, columns }) =>
      columns.flatMap(({ name, key, value, byName }) =>
        byName && [namingOrigin(value), originOfWritten(value, writer)].includes(origin)
          ? (graph.table(table.key)?.column({ text: name, key }) ?? [])
          : [],
      ),
    ),
  );
  const column = stored ?? named;
  if (column) {
    requireClearView(graph, graph.tableOf(column.table), column.name, column.key);
    requireNoLeftovers(workspace, graph.tableOf(column.table), column.key);
  } else if (statement.broken || origin.kind === 'table')
    refuse('this statement could not be fully analysed', statement);
  const target = column ? storedTarget(graph, column) : stepTarget(graph, origin as Step, statement);
  requireClearTemporaries(graph, target);
  return target;
}

function renameTable(graph: Graph, table: Table, name: NamePart, edits: Edits): Renaming {
  const newKey = [...table.name.parts.slice(0, -1), name.key].join('.');
  const taken = newKey === table.key ? undefined : graph.table(newKey);
  if (taken) refuse(`there is already a table ${taken.name.text}`, taken.place);
  for (const { source, tables } of table.statements) {
    for (const reference of tables)
      if (reference.table.key === table.key && !reference.isIndirect) edits.replace(placeIn(source, reference));
  }
  return { table: (key) => (key === newKey ? table.key : key), column: (_, key) => key };
}

function renameColumnTo(graph: Graph, target: ColumnTarget, name: NamePart, edits: Edits): Renaming {
  const { column } = target;
  const table = column.kind === 'table' ? graph.tableOf(column.table) : undefined;
  if (table && name.key !== column.key && graph.columnsOf(table).has(name.key))
    refuse(`${table.name.text} already has a column ${name.text}`);
  renameColumn(target, edits);
  // Renaming a bare query's own output is the one case where an output's name is meant to change.
  const owner = table?.key ?? '';
  return {
    table: (key) => key,
    column: (tableKey, key) => (tableKey === owner && key === name.key ? column.key : key),
  };
}
