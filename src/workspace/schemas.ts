import { uniqueBy } from '../model/collections';
import { NO_KEYS, type TableColumn, tableColumn } from '../model/column';
import { absentFromAll } from '../model/flow';
import type { Alteration, ColumnOrder, StatementLineage } from '../model/lineage';
import { type Schema, UNKNOWN_SCHEMA } from '../model/schema';
import type { TableName } from '../model/table-name';

// How the statements that bear on a table add up to its schema.

/** A definition, if there is one, with the ALTERs after it applied. Undefined if it declares no columns. */
export function schemaOfVariant(table: TableName, statements: readonly StatementLineage[]): Schema | undefined {
  let schema: Schema | undefined;
  for (const { definition, alterations } of statements) {
    if (definition?.table.key === table.key) schema = definition.schema;
    for (const alteration of alterations) {
      if (alteration.table.key === table.key) schema = alter(schema, alteration);
    }
  }
  return schema;
}

function alter(before: Schema | undefined, alteration: Alteration): Schema | undefined {
  const schema = before ?? UNKNOWN_SCHEMA;
  const named = (key: string): TableColumn | undefined => schema.columns.find((column) => column.key === key);
  switch (alteration.kind) {
    case 'add': {
      const { column, order, isComputed } = alteration;
      const computed = isComputed ? new Set([...schema.computed, column.key]) : schema.computed;
      return named(column.key) ? schema : insert({ ...schema, computed }, column, order);
    }
    case 'drop':
      return withoutColumn(schema, alteration.key);
    case 'rename': {
      const old = named(alteration.key);
      if (named(alteration.to.key) || (!old && schema.openAt === undefined)) return schema;
      const renamed = tableColumn(alteration.table, alteration.to, old?.type);
      const computed = new Set([...schema.computed].map((key) => (key === alteration.key ? renamed.key : key)));
      return old
        ? markAbsent(replace({ ...schema, computed }, old, renamed), old.key)
        : insert(markAbsent(schema, alteration.key), renamed, undefined);
    }
    case 'change': {
      const old = named(alteration.key);
      if (!old) return before;
      const changed = { ...old, type: alteration.nested ? undefined : (alteration.type ?? old.type) };
      return alteration.order
        ? insert(withoutColumn(schema, old.key), changed, alteration.order)
        : replace(schema, old, changed);
    }
    case 'replace-columns':
      return { columns: alteration.columns, openAt: undefined, absent: NO_KEYS, computed: NO_KEYS };
    default:
      return before;
  }
}

function insert(schema: Schema, column: TableColumn, order: ColumnOrder): Schema {
  const { columns, openAt } = schema;
  const follows = columns.findIndex(({ key }) => key === order);
  const at = order === true ? 0 : follows >= 0 ? follows + 1 : columns.length;
  const isPlaced = openAt !== undefined && (order === true || (follows >= 0 && follows < openAt));
  const absent = new Set([...schema.absent].filter((key) => key !== column.key));
  return { ...schema, columns: columns.toSpliced(at, 0, column), openAt: isPlaced ? openAt + 1 : openAt, absent };
}

function replace(schema: Schema, old: TableColumn, column: TableColumn): Schema {
  return { ...schema, columns: schema.columns.map((candidate) => (candidate === old ? column : candidate)) };
}

export function withoutColumn(schema: Schema, key: string): Schema {
  const at = schema.columns.findIndex((column) => column.key === key);
  if (at < 0) return markAbsent(schema, key);
  const openAt = schema.openAt !== undefined && at < schema.openAt ? schema.openAt - 1 : schema.openAt;
  return markAbsent({ ...schema, columns: schema.columns.toSpliced(at, 1), openAt }, key);
}

function markAbsent(schema: Schema, key: string): Schema {
  return schema.openAt === undefined ? schema : { ...schema, absent: new Set([...schema.absent, key]) };
}

/** Where definitions disagree we cannot tell which one ran, so only what they share keeps its position. */
export function mergeVariants(head: Schema, rivals: readonly Schema[]): Schema {
  if (rivals.length === 0) return head;
  // A definition of which no column is known, such as a DataFrame's, disagrees with nothing. It may only have more.
  const [first = head, ...others] = [head, ...rivals].filter(({ columns }) => columns.length > 0);
  const all = [head, ...rivals];
  const differsAt = first.columns.findIndex(({ key }, index) =>
    others.some(({ columns }) => columns[index]?.key !== key),
  );
  const columns = uniqueBy(
    all.flatMap((schema) => schema.columns),
    ({ key }) => key,
  );
  const agree = differsAt < 0 && columns.length === first.columns.length;
  const limits = all
    .flatMap((schema) => (schema.columns.length > 0 ? (schema.openAt ?? []) : columns.length))
    .concat(agree ? [] : differsAt < 0 ? first.columns.length : differsAt);
  return {
    columns,
    openAt: limits.length > 0 ? limits.reduce((a, b) => Math.min(a, b)) : undefined,
    absent: new Set(
      all.flatMap(({ absent }) => [...absent]).filter((key) => all.every((schema) => lacks(schema, key))),
    ),
    computed: new Set(all.flatMap(({ computed }) => [...computed])),
  };
}

export function lacks({ columns, openAt, absent }: Schema, key: string): boolean {
  return openAt === undefined ? !columns.some((column) => column.key === key) : absent.has(key);
}

/** The columns that writes put into a table. They are `complete` if nothing else can have given it any. */
export function schemaOfWrites(table: TableName, statements: readonly StatementLineage[], complete: boolean): Schema {
  const writes = statements.flatMap((statement) => statement.writes.filter((write) => write.table.key === table.key));
  const columns = uniqueBy(
    writes.flatMap((write) => write.columns),
    ({ key }) => key,
  );
  const closed =
    complete &&
    columns.length > 0 &&
    !statements.some(({ broken }) => broken) &&
    writes.every(({ rests, unplaced }) => rests.length + unplaced.length === 0);
  const absent = complete ? absentFromAll(writes.flatMap((write) => write.rests)) : [];
  return {
    columns: columns.map(({ name, key, value }) =>
      tableColumn(table, { text: name, key }, complete ? value.type : undefined),
    ),
    openAt: closed ? undefined : 0,
    absent: new Set(absent.filter((key) => !columns.some((column) => column.key === key))),
    computed: NO_KEYS,
  };
}
