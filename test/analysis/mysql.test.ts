import { describe, expect, test } from 'vitest';
import { workspace } from './fixture';

const TABLES = `
  CREATE TABLE sale (id INT AUTO_INCREMENT PRIMARY KEY, shop INT, qty INT, price INT, sold DATE, doc JSON);
  CREATE TABLE shop (id INT, name TEXT, rate INT);
  CREATE TABLE total (shop INT, amount INT, note TEXT);`;

const analyse = (sql: string) => workspace(`${TABLES}\n${sql}`, { dialect: 'mysql' });

/** The lineage of a table, in a workspace of which nothing is amiss. */
function lineage(sql: string, table = 'total') {
  const analysed = analyse(sql);
  expect([...analysed.gaps(), ...analysed.findings()]).toEqual([]);
  return analysed.lineage(table);
}

describe('writes', () => {
  test('an UPDATE of a join gives each column to its own table', () => {
    const sql = `UPDATE total t JOIN sale s USING (shop), shop SET amount = s.qty * rate, shop.name = t.note WHERE shop.id = s.shop`;
    expect(lineage(sql)).toEqual(['shop:', 'amount: sale.qty shop.rate', 'note:']);
    expect(lineage(sql, 'shop')).toEqual(['id:', 'name: total.note', 'rate:']);
  });

  test.each([
    'DELETE t FROM total t JOIN shop s ON s.gone = t.shop',
    'DELETE FROM total.* USING total, shop s WHERE s.gone = 1',
    'DELETE FROM shop ORDER BY gone LIMIT 1',
    'UPDATE shop SET rate = 1 ORDER BY gone LIMIT 1',
    'CREATE INDEX i ON shop ((gone + 1))',
  ])('%s reads its columns', (sql) => {
    expect(analyse(sql).findings('missing-column')).toEqual([expect.stringContaining('no column gone in shop')]);
  });

  test('ON DUPLICATE KEY sees the row that is there, the new one, and the source', () => {
    expect(
      lineage(`INSERT INTO total (shop, amount) SELECT shop, qty FROM sale s
        ON DUPLICATE KEY UPDATE amount = amount + VALUES(amount), note = CONCAT(VALUES(shop), s.sold)`),
    ).toEqual(['shop: sale.shop', 'amount: sale.qty total.amount', 'note: sale.shop sale.sold']);
  });

  test('INSERT … SET may name its row and that row’s columns', () => {
    expect(
      lineage(
        `INSERT total SET amount = (SELECT MAX(qty) FROM sale) AS n (m) ON DUPLICATE KEY UPDATE note = n.m, shop = m`,
      ),
    ).toEqual(['shop: sale.qty', 'amount: sale.qty', 'note: sale.qty']);
  });

  test('REPLACE fills by position, an automatic key included', () => {
    expect(lineage('CREATE TABLE t (id INT AUTO_INCREMENT, a INT); REPLACE t SELECT id, rate FROM shop', 't')).toEqual([
      'id: shop.id',
      'a: shop.rate',
    ]);
  });

  test('LOAD DATA takes its variables from the file, and not from the session', () => {
    expect(
      lineage(`SELECT qty INTO @n FROM sale;
        LOAD DATA INFILE 'totals.csv' INTO TABLE total (shop, @n) SET amount = @n * 2, note = (SELECT name FROM shop WHERE id = @n)`),
    ).toEqual(['shop:', 'amount:', 'note: shop.name']);
  });

  test('a URL loses its secrets', () => {
    const gaps = analyse(`SELECT id FROM shop INTO OUTFILE 's3://me:secret@bucket/out?token=secret'`).gaps();
    expect(gaps).toEqual([expect.stringContaining('s3://bucket/out.')]);
  });

  test('constants are literals, and counters, settings and clocks are not', () => {
    const { literals } = analyse(`SET @n = 0;
      CREATE TABLE gold.t SELECT id, _utf8mb4"EUR" AS unit, @n := @n + 1 AS n, @@hostname AS host, SYSDATE(3) AS at FROM shop`);
    expect(literals()).toEqual(['constant unit = _utf8mb4"EUR"']);
  });
});

describe('queries', () => {
  test('units, types and character sets are not columns', () => {
    expect(
      lineage(
        `CREATE VIEW v AS SELECT sold + INTERVAL qty DAY a, TIMESTAMPDIFF(MONTH, sold, UTC_DATE) b, CONVERT(price, SIGNED) c,
          CONVERT(doc->>'$.k' USING latin1) 'D d', DATE_FORMAT(sold, GET_FORMAT(DATE, "EUR")) e, NEXTVAL(ids) f, BINARY _rowid g FROM sale`,
        'v',
      ),
    ).toEqual(['a: sale.qty sale.sold', 'b: sale.sold', 'c: sale.price', 'D d: sale.doc', 'e: sale.sold', 'f:', 'g:']);
  });

  test('a subquery sees the aliases before it, and a cast is named by its text', () => {
    expect(
      lineage('CREATE VIEW v AS SELECT qty AS k, (SELECT k + 1) AS next, CAST(id AS CHAR) FROM sale', 'v'),
    ).toEqual(['k: sale.qty', 'next: sale.qty', 'CAST(id AS CHAR): sale.id']);
  });

  test('JSON_TABLE gives its columns from the document', () => {
    expect(
      lineage(
        `CREATE VIEW v AS SELECT j.* FROM sale, JSON_TABLE(doc, '$[*]' COLUMNS (sku TEXT PATH '$.s', NESTED '$.t' COLUMNS (tag TEXT PATH '$'))) j`,
        'v',
      ),
    ).toEqual(['sku: sale.doc', 'tag: sale.doc']);
  });

  test('DUAL is no table, and VALUES counts from zero', () => {
    expect(analyse('SELECT 1 FROM dual').table('dual')).toBeUndefined();
    expect(lineage('CREATE TABLE t VALUES ROW(1, 2)', 't')).toEqual(['column_0:', 'column_1:']);
  });
});

describe('definitions', () => {
  test('a query fills the listed columns by name, and adds its others', () => {
    expect(lineage('CREATE TABLE t (k SERIAL, rate BIGINT, KEY (name(5))) SELECT name, rate FROM shop', 't')).toEqual([
      'k:',
      'name: shop.name',
      'rate: shop.rate',
    ]);
  });

  test('keys and formulas see the columns that the same ALTER makes', () => {
    expect(
      lineage(
        'ALTER TABLE total ADD INDEX (net, tax), ADD tax INT FIRST, CHANGE amount net INT, MODIFY note TEXT AS (net + tax)',
      ),
    ).toEqual(['tax:', 'shop:', 'net:', 'note: total.net total.tax']);
  });

  test('a later migration may drop a column that has an index', () => {
    expect(
      lineage(`CREATE INDEX i ON total (note(3)); ALTER TABLE total ADD KEY (amount);
        --- v2.sql
        ALTER TABLE total DROP note, DROP amount`),
    ).toEqual(['shop:']);
  });

  test('RENAME TABLE goes from left to right', () => {
    expect(lineage('RENAME TABLE shop TO parked, parked TO store', 'store')?.[0]).toBe('id: parked.id');
  });

  test('a MERGE table reads its parts', () => {
    expect(lineage('CREATE TABLE t (a INT, b INT, c TEXT) ENGINE=MERGE UNION=(total, shop)', 't')?.[0]).toBe(
      'a: shop.id total.shop',
    );
  });

  test('an exchanged partition is a gap', () => {
    expect(analyse('ALTER TABLE total EXCHANGE PARTITION p WITH TABLE shop').gaps()).toEqual([
      expect.stringMatching(/^unresolved: .*partition/),
    ]);
  });
});

describe('variables', () => {
  test('a user variable carries its sources, and is not the column of its name', () => {
    expect(
      lineage(`SET @Rate = (SELECT MAX(price) FROM sale); SELECT @a := MIN(qty), @b := MIN(sold) FROM sale;
        INSERT INTO total SELECT @rate, rate + @a, @b FROM shop`),
    ).toEqual(['shop: sale.price', 'amount: sale.qty shop.rate', 'note: sale.sold']);
  });

  test('one that is carried from row to row is a gap', () => {
    expect(
      analyse(`SET @last = 0; INSERT INTO total (amount, shop) SELECT @last, @last := id FROM shop`).gaps(),
    ).toEqual([expect.stringMatching(/^unresolved: @last is set inside a statement/)]);
  });

  test('a prepared statement is followed when its text is constant', () => {
    expect(
      lineage(`SET @from = 'shop'; SET @sql = CONCAT('INSERT INTO total (note) SELECT name FROM ', @from);
        PREPARE name FROM @sql; SET @sql = 'DO 1'; EXECUTE name; DEALLOCATE PREPARE name`),
    ).toEqual(['shop:', 'amount:', 'note: shop.name']);
    expect(analyse('SELECT name INTO @sql FROM shop; PREPARE s FROM @sql; EXECUTE s').gaps()).toEqual([
      expect.stringMatching(/^unresolved: This SQL is built at run time/),
    ]);
  });
});

describe('routines', () => {
  test('a cursor feeds variables, which win over columns', () => {
    expect(
      lineage(`DELIMITER $$
        CREATE PROCEDURE roll(IN name TEXT) BEGIN
          DECLARE done, rate INT;
          DECLARE id CURSOR FOR SELECT qty * price FROM sale;
          DECLARE CONTINUE HANDLER FOR NOT FOUND SET done = 1;
          OPEN id;
          again: LOOP
            FETCH id INTO rate;
            IF done THEN LEAVE again; END IF;
            INSERT INTO total SELECT id, rate, name FROM shop;
          END LOOP;
        END$$`),
    ).toEqual(['shop: shop.id', 'amount: sale.price sale.qty', 'note:']);
  });

  test('a function gives what it returns', () => {
    expect(
      lineage(`CREATE FUNCTION rate_of(k INT) RETURNS INT BEGIN
          DECLARE r INT; SELECT rate INTO r FROM shop WHERE id = k; RETURN r;
        END;
        INSERT INTO total (amount) SELECT rate_of(shop) FROM sale`)?.[1],
    ).toBe('amount: sale.shop shop.rate');
  });

  test('a trigger reads and changes the rows of its table', () => {
    const sql = `CREATE TRIGGER g BEFORE UPDATE ON sale FOR EACH ROW BEGIN
        SET NEW.price = NEW.qty * 2, @n = 1;
        INSERT INTO total (shop, amount) VALUES (OLD.shop, NEW.qty - OLD.qty);
      END`;
    expect(lineage(sql)).toEqual(['shop: sale.shop', 'amount: sale.qty', 'note:']);
    expect(lineage(sql, 'sale')).toContain('price: sale.qty');
  });

  test('an event runs in its own database', () => {
    const sql = `CREATE TABLE ops.a (x INT); CREATE TABLE ops.b (x INT);
      CREATE EVENT ops.e ON SCHEDULE EVERY 1 DAY DO INSERT INTO b SELECT x FROM a`;
    expect(lineage(sql, 'ops.b')).toEqual(['x: ops.a.x']);
  });

  test('a broken statement in a body costs only itself', () => {
    const analysed = analyse(
      'CREATE PROCEDURE p() BEGIN UPDATE SET; INSERT INTO total (note) SELECT name FROM shop; END',
    );
    expect(analysed.gaps()).toEqual([expect.stringMatching(/^syntax: /)]);
    expect(analysed.lineage('total')).toContain('note: shop.name');
  });

  test('a procedure in another language is a gap', () => {
    expect(analyse('CREATE PROCEDURE p() LANGUAGE JAVASCRIPT AS $$ run(); $$').gaps()).toEqual([
      expect.stringMatching(/^unresolved: .*javascript/i),
    ]);
  });
});

test('a dump gives its real views and triggers, and not their stand-ins', () => {
  const analysed = workspace(
    `/*!40101 SET @OLD_SQL_MODE=@@SQL_MODE, SQL_MODE='NO_AUTO_VALUE_ON_ZERO' */;
    CREATE DATABASE /*!32312 IF NOT EXISTS*/ \`gold\` /*!40100 DEFAULT CHARACTER SET utf8mb4 */;
    USE \`gold\`;
    /*!50001 CREATE VIEW \`busy\` AS SELECT 1 AS \`who\` */;
    DROP TABLE IF EXISTS \`visit\`;
    CREATE TABLE \`visit\` (\`guest\` text, \`tag\` text) ENGINE=InnoDB /*!50100 PARTITION BY KEY (guest) */;
    /*!40000 ALTER TABLE \`visit\` DISABLE KEYS */;
    DELIMITER ;;
    /*!50003 CREATE*/ /*!50017 DEFINER=\`me\`@\`%\`*/ /*!50003 TRIGGER g BEFORE INSERT ON visit FOR EACH ROW BEGIN SET NEW.tag = NEW.guest; END */;;
    DELIMITER ;
    /*!50001 DROP VIEW IF EXISTS \`busy\`*/;
    /*!50001 CREATE ALGORITHM=UNDEFINED */
    /*!50013 DEFINER=\`me\`@\`%\` SQL SECURITY DEFINER */
    /*!50001 VIEW \`busy\` AS select \`gold\`.\`visit\`.\`guest\` AS \`who\` from \`visit\` */;`,
    { dialect: 'mysql' },
  );
  expect([...analysed.gaps(), ...analysed.findings(), ...analysed.literals()]).toEqual([]);
  expect(analysed.lineage('gold.busy')).toEqual(['who: gold.visit.guest']);
  expect(analysed.lineage('gold.visit')).toEqual(['guest:', 'tag: gold.visit.guest']);
});

describe('a user variable that is set out of sight', () => {
  test.each([
    ['a condition', 'IF (SELECT @v := max(qty) FROM sale) > 1 THEN SET n = 1; END IF', 'inside a statement'],
    ['a loop', 'WHILE (@v := (SELECT qty FROM sale)) DO SET n = 1; END WHILE', 'inside a statement'],
    ['a cursor', 'DECLARE c CURSOR FOR SELECT @v := qty FROM sale; SET @v = 0; FETCH c INTO n', 'inside a statement'],
    ['a call', 'CALL fill(@v)', 'by a procedure'],
  ])('by %s is a gap', (_, statement, how) => {
    const body = `DECLARE n INT; ${statement}; INSERT INTO total (amount) VALUES (@v);`;
    expect(analyse(`CREATE PROCEDURE p() BEGIN ${body} END`).gaps()).toEqual([
      expect.stringContaining(`@v is set ${how}`),
    ]);
  });
});
