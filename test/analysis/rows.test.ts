import { expect, test } from 'vitest';
import { workspace } from './fixture';

test('a whole row that is picked from a group gives each column its own source', () => {
  const { lineage } = workspace(
    `CREATE TABLE d.events (id INT64, seen TIMESTAMP);
     CREATE TABLE d.latest AS
     SELECT u.* FROM (SELECT ARRAY_AGG(e ORDER BY seen DESC LIMIT 1)[OFFSET(0)] u FROM d.events e GROUP BY id)`,
    { dialect: 'bigquery' },
  );
  expect(lineage('d.latest')).toEqual(['id: d.events.id', 'seen: d.events.seen']);
});

test('dropping a column that a trigger reads breaks the trigger', () => {
  const { service } = workspace(
    `CREATE TABLE orders (id INT, total INT);
     CREATE TABLE audit (total INT);
     CREATE TRIGGER logged AFTER INSERT ON orders FOR EACH ROW INSERT INTO audit VALUES (NEW.total);`,
    { dialect: 'mysql' },
  );
  const effects = (name: string) =>
    service.impactOfDropping(name).consumers.map(({ table, effect }) => [table, effect]);
  expect(effects('orders.total')).toEqual([['audit', 'breaks']]);
  expect(effects('orders.id')).toEqual([]);
});

test('a table that starts to match a wildcard, or a synonym that is pointed elsewhere, reaches its readers', () => {
  const shards = workspace('CREATE TABLE d.total AS SELECT n FROM `d.day_*`', { dialect: 'bigquery' });
  expect(shards.lineage('d.total')).toEqual(['n: d.day_*.n']);
  shards.service.setFile('day.sql', 'CREATE TABLE d.day_1 (n INT64)');
  expect(shards.lineage('d.total')).toEqual(['n: d.day_1.n']);

  const synonyms = workspace(
    `CREATE VIEW v AS SELECT * FROM outer_name;
     --- names.sql
     CREATE SYNONYM outer_name FOR inner_name;
     --- inner.sql
     CREATE SYNONYM inner_name FOR a;
     --- tables.sql
     CREATE TABLE a (x NUMBER); CREATE TABLE b (y NUMBER);`,
    { dialect: 'oracle' },
  );
  expect(synonyms.lineage('v')).toEqual(['x: a.x']);
  synonyms.service.setFile('inner.sql', 'CREATE SYNONYM inner_name FOR b;');
  expect(synonyms.lineage('v')).toEqual(['y: b.y']);
  synonyms.service.setFile('tables.sql', 'CREATE TABLE b (y NUMBER); ALTER TABLE b ADD z NUMBER;');
  expect(synonyms.lineage('v')).toEqual(['y: b.y', 'z: b.z']);
});
