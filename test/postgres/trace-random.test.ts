// The compiled SQL against a plain search, on random tables and rows, with cycles in both.
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { LineageService } from '../../src/service';
import { planOf, resolveRequest } from '../../src/trace';
import { newDatabase } from './harness/database';

const TABLES = [0, 1, 2, 3];
const IDS = [0, 1, 2, 3];
const pair = fc.tuple(fc.nat(3), fc.nat(3));
const edgeTables = fc.array(fc.tuple(pair, fc.array(pair, { maxLength: 5 })), { minLength: 1, maxLength: 6 });

function reached(start: string, links: string[][]) {
  const rows = new Set([start]);
  for (const row of rows) for (const [from, to] of links) if (from === row) rows.add(to);
  return rows;
}

test('audit trails and orphans have the rows that a search finds, each once', async () => {
  const { client, close } = await newDatabase();
  onTestFinished(close);
  const vertices = TABLES.map((table) => `CREATE TABLE v${table} (id int PRIMARY KEY);`).join('');
  await client.query(vertices + TABLES.map((table) => `INSERT INTO v${table} VALUES (${IDS.join('), (')});`).join(''));

  const property = fc.asyncProperty(edgeTables, fc.nat(3), async (edges, id) => {
    const declared = edges.map(
      ([[from, to]], n) =>
        `e${n} KEY (x, y) SOURCE KEY (x) REFERENCES v${from} (id) DESTINATION KEY (y) REFERENCES v${to} (id)`,
    );
    const service = new LineageService({ dialect: 'postgres' });
    const graph = `CREATE PROPERTY GRAPH g VERTEX TABLES (v0, v1, v2, v3) EDGE TABLES (${declared.join(', ')});`;
    service.setFile('g.sql', vertices + graph);
    const rowsOf = async (request) => {
      const { parts } = planOf(resolveRequest(service.propertyGraphs(), request), 'parameters');
      const found: string[] = [];
      for (const { kind, element, query } of parts) {
        const { rows } = await client.query(query.sql, [...query.values]);
        if (kind !== 'link') found.push(...rows.map((row) => `${element.alias.exact}.${row.id}`));
      }
      return found.sort();
    };

    await client.query('BEGIN; SET LOCAL jit = off');
    try {
      for (const [n, [, rows]] of edges.entries()) {
        await client.query(`CREATE TABLE e${n} (x int, y int)`);
        for (const row of rows) await client.query(`INSERT INTO e${n} VALUES ($1, $2)`, row);
      }
      const links = edges.flatMap(([[from, to], rows]) => rows.map(([x, y]) => [`v${from}.${x}`, `v${to}.${y}`]));
      const back = links.map(([from, to]) => [to, from]);
      const [table, to] = edges[0][0].map((index) => `v${index}`);
      const chain = new Set([...reached(`${table}.${id}`, links), ...reached(`${table}.${id}`, back)]);
      expect(await rowsOf({ question: 'audit-trail', table, conditions: [`id=${id}`] })).toEqual([...chain].sort());
      if (table === to) return;
      const lost = IDS.map((n) => `${table}.${n}`).filter(
        (row) => ![...reached(row, links)].some((other) => other.startsWith(to)),
      );
      expect(await rowsOf({ question: 'orphans', table, conditions: [], to })).toEqual(lost);
    } finally {
      await client.query('ROLLBACK');
    }
  });
  await fc.assert(property, { seed: 8, numRuns: 100 });
});
