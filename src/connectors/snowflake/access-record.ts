// What one row of ACCESS_HISTORY says.
import { z } from 'zod';
import type { Dataset, TableEnd } from '../../model/evidence';
import type { SqlLineage } from '../../model/sync';

export const ACCESS_COLUMNS = ['direct_objects_accessed', 'objects_modified', 'object_modified_by_ddl'] as const;

export interface AccessRecord {
  readonly edges: SqlLineage['edges'];
  readonly written: readonly TableEnd[];
  /** The table or view that it made, if it is DDL that did. */
  readonly made?: { readonly table: TableEnd; readonly isReplaced: boolean };
  /** Whether some of it was cut off, or is not of the documented shape. */
  readonly isPartial: boolean;
}

/** Stands for what an oversized row has lost. */
export const PLACEHOLDER = 'TRUNCATED';
const TABLE_DOMAINS = /(table|view|stream)$/i;

const name = z.string().nullish();
const OBJECT = z.object({
  objectDomain: name,
  objectName: name,
  columnName: name,
  location: name,
  operationType: name,
});
const listOf = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z
    .array(z.unknown())
    .transform((items) => items.flatMap((one) => item.safeParse(one).data ?? []))
    .catch([]);
const OBJECTS = listOf(
  OBJECT.extend({ columns: listOf(z.object({ columnName: name, directSources: listOf(OBJECT) })) }),
);

/** `cells` are those of ACCESS_COLUMNS, parsed where they are JSON. */
export function accessRecordOf(cells: readonly unknown[]): AccessRecord {
  const [accessed, modified, ddl] = cells;
  const reads = OBJECTS.parse(accessed).flatMap((object) => {
    const from = datasetOf(object);
    return from ? { from, columns: object.columns.flatMap(({ columnName }) => known(columnName) ?? []) } : [];
  });
  const writes = OBJECTS.parse(modified).flatMap((object) => {
    const to = datasetOf(object);
    const values = object.columns.flatMap(({ columnName, directSources }) =>
      directSources.flatMap((source) => {
        const from = datasetOf(source);
        const fromColumn = known(source.columnName);
        return from ? { from, to, fromColumn, toColumn: fromColumn && known(columnName) } : [];
      }),
    );
    return to ? { to, values } : [];
  });
  const definition = OBJECT.safeParse(ddl).data;
  const defined = definition && datasetOf(definition);
  const operation = definition?.operationType?.toUpperCase() ?? '';
  const isMade = defined?.kind === 'table' && ['CREATE', 'REPLACE'].includes(operation);
  // DDL that writes no rows is no consumer of the tables that it names.
  const targets = writes.length > 0 || definition?.operationType ? writes : [{ to: undefined, values: [] }];
  return {
    edges: targets.flatMap(({ to, values }) => {
      const feeding = new Set(values.map(({ from, fromColumn }) => JSON.stringify([from, fromColumn])));
      const onlyRead = reads.flatMap(({ from, columns }) =>
        columns.flatMap((fromColumn) =>
          feeding.has(JSON.stringify([from, fromColumn])) ? [] : { from, to, fromColumn },
        ),
      );
      return [...[...reads, ...values].map(({ from }) => ({ from, to })), ...values, ...onlyRead];
    }),
    written: writes.flatMap(({ to }) => (to.kind === 'table' ? to : [])),
    made: isMade ? { table: defined, isReplaced: operation === 'REPLACE' } : undefined,
    isPartial:
      JSON.stringify(cells).includes(`"${PLACEHOLDER}"`) ||
      [accessed, modified].some((cell) => cell !== undefined && cell !== null && !Array.isArray(cell)),
  };
}

function known(text: string | null | undefined): string | undefined {
  return text && text !== PLACEHOLDER ? text : undefined;
}

/** Functions and procedures hold no data. */
function datasetOf({ objectDomain, objectName, location }: z.infer<typeof OBJECT>): Dataset | undefined {
  const path = known(location);
  if (path) return { kind: 'path', path };
  const parts = [...(objectName ?? '').matchAll(/"((?:[^"]|"")*)"|[^.]+/g)].map(
    ([bare, inQuotes]) => inQuotes?.replaceAll('""', '"') ?? bare,
  );
  return datasetNamed(objectDomain ?? '', parts);
}

export function datasetNamed(domain: string, parts: readonly string[]): Dataset | undefined {
  if (parts.length !== 3) return undefined;
  if (/^stage$/i.test(domain)) return { kind: 'path', path: `@${parts.join('.')}` };
  return TABLE_DOMAINS.test(domain) ? { kind: 'table', parts } : undefined;
}
