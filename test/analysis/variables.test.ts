import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bind, type Chain, lookUp, visibleIn } from '../../src/resolve/bind/environment';
import { workspace } from './fixture';

test('a chain gives the newest binding of each key, newest first', () => {
  const key = fc.string({ unit: fc.constantFrom('a', 'b', '.'), maxLength: 4 });
  const bindings = fc.array(fc.tuple(key, fc.option(fc.nat(), { nil: undefined })), { maxLength: 80, size: 'max' });
  fc.assert(
    fc.property(bindings, key, (pairs, sought) => {
      const chain = pairs.reduce<Chain<number>>((older, [name, value]) => bind(older, name, value), undefined);
      const newest = pairs.filter(([name], index) => pairs.findLastIndex(([other]) => other === name) === index);
      const visible = newest.filter(([name, value]) => value !== undefined && name.startsWith(sought)).reverse();
      expect([...visibleIn(chain, sought)]).toEqual(visible);
      expect(lookUp(chain, sought)).toBe(new Map(pairs).get(sought));
    }),
  );
});

test.each([
  ['a name', 'databricks', 'DECLARE v = (SELECT a FROM s); CREATE TABLE t AS SELECT v AS c'],
  ['IDENTIFIER', 'databricks', "DECLARE v = (SELECT a FROM s); CREATE TABLE t AS SELECT IDENTIFIER('v') AS c"],
  [
    "a loop's column",
    'databricks',
    'BEGIN FOR r AS SELECT a FROM s DO FOR q AS SELECT b FROM u DO INSERT INTO t (c) VALUES (a); END FOR; END FOR; END',
  ],
  [
    'a field that was assigned',
    'oracle',
    'DECLARE r u%ROWTYPE; BEGIN SELECT a INTO r.c FROM s; INSERT INTO t (c) VALUES (r.c); END;',
  ],
])('a statement reaches a variable through %s', (_, dialect, sql) => {
  expect(workspace(sql, { dialect }).lineage('t')).toEqual(['c: s.a']);
});
