// What the `sql` export must do in any engine.
import { expect } from 'vitest';
import type { LineageService } from '../../src/service';
import { AWKWARD_NAMES, quoted } from './fixture';

type Query = (sql: string) => Promise<Record<string, unknown>[]>;

export async function expectViewsToAgree(service: LineageService, query: Query) {
  const tables = [...service.graph().tables].filter(({ name }) => canBeAsked(name));
  for (const direction of ['upstream', 'downstream'] as const) {
    const inTree = (label: string, name: string) => [
      ...new Set(
        service
          .tree(name, direction)
          .nodes.filter(({ depth, kind }) => depth > 0 && kind !== 'literal')
          .map((node) => `${label} > ${node.name}`),
      ),
    ];
    const ofTables = await query(`SELECT * FROM lineage_lens_${direction}`);
    expect(
      ofTables
        .filter((row) => canBeAsked(row.table_name))
        .map((row) => `${row.table_name} > ${row[`${direction}_name`]}`)
        .sort(),
    ).toEqual(tables.flatMap(({ name }) => inTree(name, spell(name))).sort());

    const ofColumns = await query(`SELECT * FROM lineage_lens_column_${direction}`);
    const farEnd = ({ [`${direction}_name`]: name, [`${direction}_column`]: column }: Record<string, unknown>) =>
      column === null ? name : String(name).startsWith('s3:') ? `${column} in ${name}` : `${name}.${column}`;
    expect(
      ofColumns
        .filter((row) => canBeAsked(row.table_name))
        .map((row) => `${row.table_name}.${row.column_name} > ${farEnd(row)}`)
        .sort(),
    ).toEqual(
      tables
        .flatMap(({ name, columns }) =>
          columns.flatMap((column) => inTree(`${name}.${column.name}`, `${spell(name)}.${quoted(column.name)}`)),
        )
        .sort(),
    );
  }

  const unread = await query('SELECT * FROM lineage_lens_no_consumer_appears');
  const deadEnds = service.deadEnds().items.filter(({ kind }) => kind === 'no-consumer');
  expect(unread.map((row) => `${row.table_name} ${row.column_name}`).sort()).toEqual(
    deadEnds.map(({ table, column }) => `${table} ${column ?? null}`).sort(),
  );
  expect(unread[0].basis).toBe(service.basis());

  const depths = await query("SELECT * FROM lineage_lens_upstream WHERE table_name = 'dense.c16'");
  expect(depths.find((row) => row.upstream_name === 'ring.a')?.depth).toBe(18);
  const names = (await query('SELECT name FROM lineage_lens_vertices')).map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(AWKWARD_NAMES));
  const gaps = await query('SELECT message FROM lineage_lens_gaps');
  expect(gaps.map(({ message }) => message).sort()).toEqual(
    service
      .gaps()
      .map(({ message }) => message)
      .sort(),
  );
}

const spell = (name: string) => name.split('.').map(quoted).join('.');

/** `upstream` takes no path, no query, and no name of two lines. */
const canBeAsked = (name: unknown) => !/^(s3:|query at |dashboard |job |property graph )|\n/.test(String(name));
