import { describe, expect, it } from 'vitest';
import { workspace } from './fixture';

/** The text of all the files after the rename. */
function renamed(text: string, newName = 'cost') {
  const { service, cursor, files } = workspace(text);
  const edits = service.rename(cursor.path, cursor.position, newName);
  return [...files].map(([path, content]) => {
    const lines = content.split('\n');
    for (const { range, newText } of edits.filter(({ file }) => file === path).reverse()) {
      const line = lines[range.start.line] ?? '';
      lines[range.start.line] = line.slice(0, range.start.character) + newText + line.slice(range.end.character);
    }
    return lines.join('\n').trim();
  });
}

const DEFINITION = 'CREATE TABLE s AS SELECT id, net / 100 AS ‸price FROM raw\n--- use.sql\n';

describe('a column', () => {
  it.each([
    ['SELECT price FROM s', 'SELECT cost AS price FROM s'],
    [
      'SELECT s.`PRICE`, CAST(price AS INT) + 1 p FROM s ORDER BY price',
      'SELECT s.cost AS `PRICE`, CAST(cost AS INT) + 1 p FROM s ORDER BY price',
    ],
    [
      'CREATE VIEW v AS SELECT CAST(price AS INT) FROM s WHERE price > 0',
      'CREATE VIEW v AS SELECT CAST(cost AS INT) AS price FROM s WHERE cost > 0',
    ],
    [
      'WITH c AS (SELECT * FROM s), d AS (SELECT price FROM c) SELECT price FROM d',
      'WITH c AS (SELECT * FROM s), d AS (SELECT cost AS price FROM c) SELECT price FROM d',
    ],
    [
      'CREATE TEMP VIEW v AS TABLE s; SELECT sum(price) FROM v',
      'CREATE TEMP VIEW v AS TABLE s; SELECT sum(cost) FROM v',
    ],
    [
      'SELECT * EXCEPT (price) FROM s; SELECT price FROM other',
      'SELECT * EXCEPT (cost) FROM s; SELECT price FROM other',
    ],
    [
      'INSERT INTO s (price) SELECT price FROM old; UPDATE s SET price = price + 1',
      'INSERT INTO s (cost) SELECT price FROM old; UPDATE s SET cost = cost + 1',
    ],
    ['INSERT INTO s BY NAME SELECT id, price FROM old', 'INSERT INTO s BY NAME SELECT id, price AS cost FROM old'],
    [
      'MERGE INTO s USING (SELECT id, x AS price FROM old) o ON s.id = o.id WHEN MATCHED AND o.price > 0 THEN UPDATE SET *',
      'MERGE INTO s USING (SELECT id, x AS cost FROM old) o ON s.id = o.id WHEN MATCHED AND o.cost > 0 THEN UPDATE SET *',
    ],
    ['SELECT to_json(struct(id, price)) j FROM s', 'SELECT to_json(struct(id, cost AS price)) j FROM s'],
    ['SELECT struct(s.*) j FROM s', 'SELECT struct(s.id, s.cost AS price) j FROM s'],
    [
      'SELECT (id, price) j, hash(*) h FROM s WHERE (id, price) = (1, 2)',
      'SELECT (id, cost AS price) j, hash(*) h FROM s WHERE (id, cost) = (1, 2)',
    ],
    ['SELECT k FROM s UNPIVOT (v FOR k IN (price, id))', 'SELECT k FROM s UNPIVOT (v FOR k IN (cost AS price, id))'],
    ['SELECT k FROM s UNPIVOT (v FOR k IN (price AS p))', 'SELECT k FROM s UNPIVOT (v FOR k IN (cost AS p))'],
    [
      'CREATE TABLE g AS SELECT * FROM s WHERE price > 0 ORDER BY price; SELECT price FROM g',
      'CREATE TABLE g AS SELECT id, cost AS price FROM s WHERE cost > 0 ORDER BY price; SELECT price FROM g',
    ],
    [
      'OPTIMIZE s ZORDER BY (price); ANALYZE TABLE s COMPUTE STATISTICS FOR COLUMNS id, price; ALTER TABLE s ADD COLUMN z INT AFTER price',
      'OPTIMIZE s ZORDER BY (cost); ANALYZE TABLE s COMPUTE STATISTICS FOR COLUMNS id, cost; ALTER TABLE s ADD COLUMN z INT AFTER cost',
    ],
  ])('is renamed in %s', (before, after) => {
    expect(renamed(DEFINITION + before)).toEqual(['CREATE TABLE s AS SELECT id, net / 100 AS cost FROM raw', after]);
  });

  it.each([
    [
      'CREATE TABLE s (price INT, tax INT GENERATED ALWAYS AS (price * 2)); SELECT ‸price p FROM s',
      'CREATE TABLE s (cost INT, tax INT GENERATED ALWAYS AS (cost * 2)); SELECT cost p FROM s',
    ],
    ['CREATE TABLE s (‸price INT DEFAULT 0)', 'CREATE TABLE s (cost INT DEFAULT 0)'],
    [
      'CREATE TABLE s AS SELECT price FROM raw; SELECT ‸price p FROM s',
      'CREATE TABLE s AS SELECT price AS cost FROM raw; SELECT cost p FROM s',
    ],
    [
      'CREATE TABLE s AS SELECT id, ‸price FROM raw; SELECT price p FROM s',
      'CREATE TABLE s AS SELECT id, price AS cost FROM raw; SELECT cost p FROM s',
    ],
    [
      'CREATE TABLE s AS WITH c AS (SELECT 1 + x AS ‸price FROM raw) SELECT * FROM c WHERE price > 0; SELECT price p FROM s',
      'CREATE TABLE s AS WITH c AS (SELECT 1 + x AS cost FROM raw) SELECT * FROM c WHERE cost > 0; SELECT cost p FROM s',
    ],
    [
      'CREATE VIEW s (‸price) AS SELECT x FROM raw; SELECT price p FROM s',
      'CREATE VIEW s (cost) AS SELECT x FROM raw; SELECT cost p FROM s',
    ],
    [
      'CREATE TABLE s AS WITH c AS (SELECT x AS ‸price FROM raw) SELECT price FROM c',
      'CREATE TABLE s AS WITH c AS (SELECT x AS cost FROM raw) SELECT cost AS price FROM c',
    ],
    [
      'CREATE TABLE s (price INT); CREATE TEMP VIEW v AS SELECT x AS ‸price FROM raw; INSERT INTO s BY NAME TABLE v',
      'CREATE TABLE s (cost INT); CREATE TEMP VIEW v AS SELECT x AS cost FROM raw; INSERT INTO s BY NAME TABLE v',
    ],
    [
      'CREATE STREAMING TABLE s; CREATE LIVE VIEW v AS SELECT id, x AS ‸price FROM raw; APPLY CHANGES INTO s FROM v KEYS (id) SEQUENCE BY id COLUMNS id, price',
      'CREATE STREAMING TABLE s; CREATE LIVE VIEW v AS SELECT id, x AS cost FROM raw; APPLY CHANGES INTO s FROM v KEYS (id) SEQUENCE BY id COLUMNS id, cost',
    ],
  ])('is renamed from %s', (before, after) => {
    expect(renamed(before)).toEqual([after]);
  });

  it('is quoted where the new name needs it', () => {
    expect(renamed(`${DEFINITION}SELECT price p FROM s`, 'Net Price')[1]).toBe('SELECT `Net Price` p FROM s');
  });

  it.each([
    ['CREATE TABLE g AS SELECT * FROM s, other', 'g would get the new name through *'],
    ['SELECT struct(*) j FROM s, other', 'a struct takes its field names from *'],
    ['SELECT arrays_zip(id, price) j FROM s', 'becomes data'],
    ['SELECT round(price) AS cost FROM s GROUP BY cost', 'another column'],
    ['DECLARE cost INT; SELECT id FROM s WHERE price > cost', 'another column'],
    ['CREATE FUNCTION f(cost INT) RETURN (SELECT max(id) FROM s WHERE price > cost)', 'another column'],
    ['SELECT id FROM s WHERE EXISTS (SELECT 1 FROM other o WHERE o.p = price)', 'may be this column'],
    ['OPTIMIZE s WHERE price > 0', 'not followed'],
    ['SET TAG ON COLUMN s.price pii', 'not followed'],
    ['SELECT price FROM ${db}.s', 'may be the same table'],
    ['APPLY CHANGES INTO t FROM s KEYS (id) SEQUENCE BY id COLUMNS id, price', 'APPLY CHANGES takes no alias'],
    ['SELECT id FROM s JOIN other USING (price)', 'USING'],
    ['CREATE TABLE d (cost INT); SELECT cost FROM s, d', 'cost is ambiguous'],
    ['SELECT id AS cost, cost + 1 AS b FROM s', 'would then mean another column'],
    ['SELEC price FROM s', 'could not be analysed'],
    ["SELECT IDENTIFIER('pri' || 'ce') FROM s", 'built from other text'],
    ['INSERT INTO s BY NAME SELECT * FROM old', 'takes its name from old through *'],
  ])('is refused because of %s', (consumer, reason) => {
    expect(() => renamed(DEFINITION + consumer)).toThrow(reason);
  });

  it('is refused when the name is taken or the table is not ours', () => {
    expect(() => renamed(DEFINITION, 'ID')).toThrow('s already has a column ID');
    expect(() => renamed('SELECT ‸x + 1 FROM raw')).toThrow('raw is not defined in this workspace');
  });
});

describe('a table', () => {
  it('is renamed however it is spelled, qualifiers included', () => {
    expect(
      renamed(
        "CREATE TABLE silver.‸item (a INT)\n--- b.sql\nUSE silver; SELECT item.a, silver.item.* FROM item; UPDATE `item` SET item.a = 1; SELECT i.a FROM IDENTIFIER('silver.item') i",
        'line',
      ),
    ).toEqual([
      'CREATE TABLE silver.line (a INT)',
      "USE silver; SELECT line.a, silver.line.* FROM line; UPDATE line SET line.a = 1; SELECT i.a FROM IDENTIFIER('silver.line') i",
    ]);
  });

  it('is renamed in the statements that maintain it', () => {
    const upkeep = (name: string) =>
      `VACUUM ${name} RETAIN 1 HOURS; GRANT SELECT ON TABLE ${name} TO u; GRANT SELECT ON ${name} TO u; REFRESH TABLE ${name}; RESTORE ${name} TO VERSION AS OF 1; ALTER TABLE ${name} OWNER TO u; CREATE SCHEMA a`;
    expect(renamed(`CREATE TABLE x.‸a (i INT)\n--- b.sql\n${upkeep('x.a')}`, 'b')[1]).toBe(upkeep('x.b'));
    expect(() => renamed('CREATE TABLE ‸a (i INT); EXPLAIN SELECT i FROM a', 'b')).toThrow('not followed');
  });

  it('is refused when an alias would capture its qualifier', () => {
    expect(() => renamed('CREATE TABLE ‸a (i INT); SELECT 1 FROM a JOIN o b ON a.i = b.i', 'b')).toThrow(
      'another column',
    );
  });

  it('is refused when the name is taken, by a table or by a CTE', () => {
    expect(() => renamed('CREATE TABLE ‸a (x INT); SELECT * FROM b', 'b')).toThrow('already a table b');
    expect(() => renamed('CREATE TABLE ‸a (x INT); WITH b AS (SELECT 1 x) SELECT x FROM a', 'b')).toThrow(
      'another column',
    );
  });
});

describe("a temporary view's column", () => {
  it.each([
    ['CREATE TABLE s (‸a INT); CREATE TEMP VIEW v AS SELECT * FROM s; SELEKT a FROM v', 'could not be analysed'],
    ['CREATE TEMP VIEW v AS SELECT x AS ‸a FROM s; SELEKT a FROM v', 'could not be analysed'],
    ['CREATE TEMP VIEW v AS SELECT x AS ‸a FROM s; EXPLAIN SELECT a FROM v', 'not followed'],
    [
      '--- n.py\nspark.sql("CREATE TEMP VIEW v AS SELECT x AS ‸a FROM s")\nspark.table("v").select("a").write.saveAsTable("o")',
      'not followed',
    ],
  ])('is not renamed past a use that cannot be edited: %s', (code, reason) => {
    expect(() => renamed(code)).toThrow(reason);
  });

  it('is renamed past a broken statement about something else', () => {
    expect(renamed('CREATE TEMP VIEW v AS SELECT x AS ‸a FROM s; SELEKT a FROM other')).toEqual([
      'CREATE TEMP VIEW v AS SELECT x AS cost FROM s; SELEKT a FROM other',
    ]);
  });
});
