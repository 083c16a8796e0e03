import { uniqueBy } from '../../model/collections';
import { NOTHING, tableColumn } from '../../model/column';
import type { Alteration, ColumnOrder } from '../../model/lineage';
import type { Schema } from '../../model/schema';
import type { Span } from '../../model/span';
import type { TableName } from '../../model/table-name';
import type {
  AlterAction,
  AlterTable,
  ColumnPosition,
  CommentOn,
  DropSchema,
  DropTable,
  Identifier,
  Mention,
  ObjectName,
} from '../../syntax/ast';
import { spell } from '../bind/naming';
import { read } from '../query/expression';
import { reportUnnamed, settledName } from '../query/find-table';
import { shapeOfSchema } from '../query/tables';
import { inputOf, type Scope } from '../scope';
import { computedIn, copyTable, defineFrom, plainDefinition } from './define';
import { noteKeys } from './keys';

// The columns named here are not checked: a migration stays in the repository after the CREATE has caught up with it.

export function resolveAlter({ table: written, actions }: AlterTable, scope: Scope): void {
  const renaming = actions.find((action) => action.kind === 'rename-table');
  const table = renaming ? renameTable(written, renaming.to, scope) : mention(written, scope);
  if (!table) return;
  // Keys and checks can name the columns that the same statement makes, wherever they stand in it.
  const isRead = ({ kind }: AlterAction): boolean => kind === 'read';
  for (const action of [...actions.filter((one) => !isRead(one)), ...actions.filter(isRead)])
    for (const alteration of alterationsOf(action, table, written, scope)) scope.run.alterations.push(alteration);
}

function alterationsOf(action: AlterAction, table: TableName, written: Span, scope: Scope): readonly Alteration[] {
  const { run } = scope;
  const about = (name: Identifier, role: 'target' | 'declaration' = 'target'): Span & { readonly table: TableName } => {
    run.referTo(tableColumn(table, name), name, role);
    return { table, start: name.start, end: name.end };
  };
  if ('position' in action && typeof action.position === 'object') about(action.position);
  switch (action.kind) {
    case 'add': {
      const { name, type, comment, generated, identity } = action.column;
      const isComputed = identity || generated !== undefined;
      const subject = about(name, 'declaration');
      return [
        {
          ...subject,
          kind: 'add',
          column: tableColumn(table, name, type),
          order: orderOf(action.position),
          isComputed,
        },
        ...(comment === undefined ? [] : [{ ...subject, kind: 'comment', key: name.key, comment } as const]),
      ];
    }
    case 'drop':
      return [{ ...about(action.column), kind: 'drop', key: action.column.key }];
    case 'rename':
      about(action.column);
      return [
        {
          ...about(action.to, 'declaration'),
          kind: 'rename',
          key: action.column.key,
          to: { text: action.to.text, key: action.to.key },
        },
      ];
    case 'change': {
      const { column, type, comment, position } = action;
      const subject = { ...about(column), key: column.key };
      return [
        { ...subject, kind: 'change', type, order: orderOf(position) },
        ...(comment === undefined ? [] : [{ ...subject, kind: 'comment', comment } as const]),
      ];
    }
    case 'change-fields':
      return [
        {
          ...about(action.column),
          kind: 'change',
          key: action.column.key,
          nested: true,
          type: undefined,
          order: undefined,
        },
      ];
    case 'replace-columns': {
      for (const { name } of action.columns) about(name, 'declaration');
      const columns = action.columns.map(({ name, type }) => tableColumn(table, name, type));
      return [{ table, start: written.start, end: written.end, kind: 'replace-columns', columns }];
    }
    case 'properties':
      return [{ table, start: written.start, end: written.end, kind: 'properties', properties: action.properties }];
    case 'read':
      read(
        action.expressions,
        scope.over(inputOf(shapeOfSchema(table, withNewColumns(table, scope)), table.parts)),
        'constraint',
      );
      noteKeys(table, action.primaryKey, action.foreignKey ? [action.foreignKey] : NOTHING, run);
      return NOTHING;
    case 'rename-table':
      return NOTHING;
  }
}

function withNewColumns(table: TableName, { run }: Scope): Schema {
  const { schema } = run.lookUp(table);
  const made = run.alterations.flatMap((change) =>
    change.kind === 'add' ? change.column : change.kind === 'rename' ? tableColumn(table, change.to) : NOTHING,
  );
  return { ...schema, columns: uniqueBy([...schema.columns, ...made], ({ key }) => key) };
}

function orderOf(position: ColumnPosition): ColumnOrder {
  return position === 'first' || position?.key;
}

/** The rows live on under the new name, so the new table is defined as a copy of the old. */
function renameTable(from: ObjectName, to: ObjectName, scope: Scope): TableName | undefined {
  const { run } = scope;
  const values = copyTable(from, 'read', scope);
  const old = settledName(from, run);
  const table = run.statement.roles[0]?.table;
  if (!old || !table) return undefined;
  run.referToTable(table, to, 'write');
  run.alterations.push({ start: from.start, end: from.end, table: old, kind: 'drop-table', renamedTo: table });
  const { schema, target } = defineFrom(values, table, to, scope, computedIn(from, scope));
  target.finish();
  run.definition = plainDefinition(table, schema, to);
  return table;
}

export function resolveDrop({ tables }: DropTable, scope: Scope): void {
  for (const name of tables) {
    const table = mention(name, scope);
    if (table)
      scope.run.alterations.push({ start: name.start, end: name.end, table, kind: 'drop-table', renamedTo: undefined });
  }
}

export function resolveDropSchema({ name }: DropSchema, { run }: Scope): void {
  const { catalog } = run.environment;
  const keys = spell(name, run.environment)?.map(({ key }) => key);
  run.droppedSchema = catalog && keys?.length === 1 ? [catalog.key, ...keys] : keys;
}

/** It carries no lineage, so a name that is only known at run time is no gap. */
export function resolveMention({ table: written, columns }: Mention, scope: Scope): void {
  const { run } = scope;
  const table = settledName(written, run);
  if (table?.kind !== 'table') return;
  run.referToTable(table, written, 'mention');
  if (columns.length > 0)
    read(columns, scope.over(inputOf(shapeOfSchema(table, run.lookUp(table).schema), table.parts)), 'ordering');
}

export function resolveComment({ table: written, column, comment }: CommentOn, scope: Scope): void {
  const table = mention(written, scope);
  if (!table) return;
  if (column) scope.run.referTo(tableColumn(table, column), column, 'target');
  const { start, end } = column ?? written;
  scope.run.alterations.push({ start, end, table, kind: 'comment', key: column?.key, comment });
}

function mention(name: ObjectName, { run }: Scope): TableName | undefined {
  const table = settledName(name, run);
  if (table) run.referToTable(table, name, 'mention');
  else reportUnnamed(name, run);
  return table;
}
