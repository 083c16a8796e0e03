import { createServer } from 'node:net';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ORACLE_SET } from '../../../src/connectors/oracle';
import { readLineage } from '../../../src/connectors/oracle/lineage';
import { liveRows } from '../../../src/connectors/oracle/live-rows';
import { LineageService } from '../../../src/service/lineage-service';
import { CLI, run } from '../../cli/run';
import { folderWith } from '../../host/temporary-folder';
import { CODE, columns, cursor, dependency, type Rows, type Setting, source, syncWith, view } from './fixture';

function loader(number: number) {
  const name = `P${String(number).padStart(3, '0')}`;
  const text = `PROCEDURE ${name} IS BEGIN INSERT INTO t${number} (id) SELECT id FROM orders; END;`;
  return {
    source: source(`SALES.${name}`, 'PROCEDURE', text),
    on: dependency(`SALES.${name}`, 'PROCEDURE', 'SALES.ORDERS'),
  };
}

const ROWS: Rows = {
  TAB_COLUMNS: columns('SALES.ORDERS(ID, AMOUNT)'),
  VIEWS: [view('SALES.V', 'SELECT id FROM orders')],
  SOURCE: [
    ...loader(1).source,
    ...source(
      'SALES.DYN',
      'PROCEDURE',
      "PROCEDURE dyn IS BEGIN EXECUTE IMMEDIATE 'INSERT INTO t2 (id) SELECT id FROM orders'; END;",
    ),
    ...source('SALES.APART', 'PROCEDURE', 'PROCEDURE apart IS BEGIN NULL; END;'),
  ],
  DEPENDENCIES: [loader(1).on],
  GV$SQL: [cursor('SELECT id FROM orders')],
};

/** Stands in for a connection. `fails` gives the error, if any, with which a view ends. */
async function live(rows: Rows, fails: (view: string) => string | false = () => false, setting?: Setting) {
  const asked: { sql: string; binds: readonly unknown[] }[] = [];
  async function* query(sql: string, binds: readonly unknown[]) {
    asked.push({ sql, binds });
    const name = /FROM (\S+)/.exec(sql)[1];
    const error = fails(name);
    if (error) throw new Error(`${error}\nHelp: a page about it`);
    for (const row of rows[name.replace(/^(DBA|ALL)_/, '')] ?? []) {
      if (sql.includes('REGEXP_LIKE') && !new RegExp(String(binds[0]), 'i').test(String(row.text))) continue;
      if (sql.includes('(owner, name) IN') && !binds.includes(row.name)) continue;
      yield Object.fromEntries(Object.entries(row).map(([column, cell]) => [column, cell?.toString()]));
    }
  }
  const outcome = await syncWith(
    async (sync) => {
      const collection = await sync.collect(ORACLE_SET);
      await readLineage(liveRows(query, sync, collection), sync, collection, 'LENS');
    },
    undefined,
    setting,
  );
  return { ...outcome, asked };
}

const refusing = (views: RegExp) => (name: string) => views.test(name) && 'ORA-00942: table or view does not exist';
const ALL_EDGES = [
  'sales.orders > client ×5',
  'sales.orders > sales.t1',
  'sales.orders > sales.t2',
  'sales.orders > sales.v',
];

describe('grants', () => {
  test('the DBA_ views are enough, and only the code that matters is fetched', async () => {
    const { tables, warnings, asked } = await live(ROWS, refusing(/^ALL_/));
    expect([tables, warnings]).toEqual([ALL_EDGES, '']);
    expect(asked.find(({ sql }) => sql.includes('(owner, name) IN')).binds).toEqual(['SALES', 'DYN', 'SALES', 'P001']);
  });

  test('without them, the ALL_ views are read', async () => {
    const { tables, warnings } = await live(ROWS, refusing(/^DBA_/));
    expect(tables).toEqual(ALL_EDGES);
    expect(warnings).toMatch(/^A DBA_ view was refused.*SELECT_CATALOG_ROLE to see the rest\.$/);
  });

  test('without either, it goes on without stored code and says so', async () => {
    const { set, tables, warnings } = await live(ROWS, refusing(/SOURCE|GV/));
    expect(tables).toEqual(['sales.orders > sales.v']);
    expect(set.lastSync.complete).toBe(false);
    expect(warnings).toMatch(/DBA_SOURCE or ALL_SOURCE, so the sync went on without stored code/);
    expect(warnings).toMatch(/may not read GV\$SQL.*SELECT on SYS.GV_\$SQL/);
  });

  test('another error costs that view alone, and with nothing read the sync fails', async () => {
    const { tables, warnings } = await live(ROWS, (name) => name === 'DBA_VIEWS' && 'ORA-01555: snapshot too old');
    expect(tables).toEqual(ALL_EDGES.slice(0, -1));
    expect(warnings).toMatch(/^Could not read DBA_VIEWS \(ORA-01555: snapshot too old\)/);
    await expect(live(ROWS, refusing(/./))).rejects.toThrow(/No lineage could be read from Oracle. This user may not/);
  });

  test('a cancelled query is no warning, and ends the sync', async () => {
    const controller = new AbortController();
    const cancelled = () => (controller.abort(), 'ORA-01013: user requested cancel of current operation');
    await expect(live(ROWS, cancelled, { signal: controller.signal })).rejects.toThrow(/aborted/);
  });
});

test('stored code comes 200 units a sync, and a failure does not lose the place', async () => {
  const units = Array.from({ length: 230 }, (_, number) => loader(number));
  const rows = { SOURCE: units.flatMap((unit) => unit.source), DEPENDENCIES: units.map(({ on }) => on) };
  const first = await live(rows);
  expect(first.tables).toHaveLength(200);
  expect(first.warnings).toMatch(/Sync again for the other 30 units/);

  const failed = await live(rows, (name) => name === 'DBA_SOURCE' && 'NJS-123: call timeout exceeded', {
    previous: first.set,
  });
  const second = await live(rows, undefined, { previous: failed.set });
  expect(second.tables).toHaveLength(230);
  expect(second.asked.find(({ sql }) => sql.includes('(owner, name) IN')).binds).toHaveLength(60);
  expect(second.set).toMatchObject({ state: { storedCodeAfter: '' }, lastSync: { complete: true } });
});

test('every query parses as Oracle SQL, and names only views that need no Diagnostics Pack', async () => {
  const { asked } = await live(ROWS, refusing(/^DBA_/));
  const service = new LineageService({ dialect: 'oracle' });
  service.setFile('code.sql', CODE);
  const named = asked.flatMap(({ sql, binds }) => {
    expect(sql.replace(/'[^']*'/g, '').match(/:\d+/g) ?? []).toHaveLength(binds.length);
    const { edges, gaps } = service.forSync([], () => undefined).analyse({ sql, dialect: 'oracle' });
    expect(gaps, sql).toEqual([]);
    return edges.map(({ from }) => (from.kind === 'table' ? from.parts.join('.').toUpperCase() : ''));
  });
  const dictionary = ['TAB_COLUMNS', 'SYNONYMS', 'VIEWS', 'MVIEWS', 'DEPENDENCIES', 'SOURCE', 'PROCEDURES'];
  expect(new Set(named)).toEqual(
    new Set([...dictionary.flatMap((name) => [`DBA_${name}`, `ALL_${name}`]), 'ALL_USERS', 'GV$SQL']),
  );
  expect(JSON.stringify(asked)).not.toMatch(/HIST|AWR|WORKLOAD|SQL_MONITOR|SQLSET|WR[HIM]\$/i);
});

describe('the built command', () => {
  const sync = (root: string, env: Record<string, string>) =>
    spawnSync(process.execPath, [CLI, 'sync', 'oracle'], { cwd: root, env: { HOME: root, ...env }, encoding: 'utf8' });

  test('loads the driver, and says in one line that nothing listens', async () => {
    const server = createServer();
    await new Promise<void>((done) => server.listen(0, '127.0.0.1', done));
    const { port } = server.address() as { port: number };
    await new Promise((done) => server.close(done));
    const root = folderWith({ 'code.sql': CODE });
    const env = { NODE_ORACLEDB_USER: 'lens', NODE_ORACLEDB_PASSWORD: 'hush-hush' };

    const closed = sync(root, { ...env, NODE_ORACLEDB_CONNECTIONSTRING: `127.0.0.1:${port}/shop` });
    expect(closed.stderr).toMatch(/^[^\n]*Could not connect to Oracle: NJS-503[^\n]*listener is running\.\n$/);
    const pasted = sync(root, { ...env, NODE_ORACLEDB_CONNECTIONSTRING: `lens/hush-hush@127.0.0.1:${port}/shop` });
    expect(pasted.stderr).toMatch(/host:port\/service alone/);
    expect([closed.status, pasted.status]).toEqual([2, 2]);
    expect(closed.stderr + pasted.stderr).not.toContain('hush');
    expect(sync(root, env).stderr).toMatch(/Set NODE_ORACLEDB_CONNECTIONSTRING, or give exported files/);
    expect(existsSync(join(root, '.lineage-lens/oracle.json'))).toBe(false);
  });

  test('joins an export to the code', () => {
    const root = folderWith({
      'lineage-lens.yml': 'dialect: oracle\n',
      'code.sql': 'CREATE TABLE sales.orders (id NUMBER, amount NUMBER);',
      'export/ALL_VIEWS.csv':
        '"OWNER","VIEW_NAME","TEXT"\r\n"SALES","V","SELECT amount * 2 AS twice -- why\nFROM orders"\r\n',
      'export/gv$sql.csv':
        'PARSING_SCHEMA_NAME,EXECUTIONS,FIRST_LOAD_TIME,LAST_ACTIVE_TIME,SQL_FULLTEXT\nSALES,4,2024-03-01/06:00:00,2024-03-02 06:00:00,INSERT INTO t (x) SELECT twice FROM v\n',
    });
    expect(run(root, 'sync', 'oracle', '--from', 'export').status).toBe(0);
    expect(run(root, 'downstream', 'sales.orders.amount').stdout).toMatch(
      /sales\.v\.twice[^]*sales\.t\.x[^]*best effort/i,
    );
  });
});
