// The inputs of bench/limits.mjs. Each case makes its files for a size, and names the column that `impact` drops.
const list = (count, item, separator = ', ') =>
  Array.from({ length: count }, (_, index) => item(index)).join(separator);
const nest = (depth, opening, core, closing) => opening.repeat(depth) + core + closing.repeat(depth);

const SOURCE = 'CREATE TABLE src (a INT, b INT);\n';
const overSource = (query) => ({ 'load.sql': `${SOURCE}CREATE TABLE gold_out AS ${query};\n` });
const fileEach = (count, sql) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`t${index}.sql`, `${sql(index)};\n`]));
const before = (index, prefix) => (index === 0 ? 'src' : `${prefix}${index - 1}`);

const DIAMOND_WIDTH = 5;
const DUMP_TABLES_PER_MB = 10;
const DUMP_ROWS_PER_TABLE = 1150;
const DUMP_COLUMNS = '(a INT NOT NULL, b VARCHAR(80), c DECIMAL(9,2), d VARCHAR(20))';
const note = (row, quote) => `Order ${row}; it${quote}s paid -- in full (mostly), thank you`;
const row = (index, quote = "''") => `(${index},'${note(index, quote)}',${index}.50,'2025-01-01 00:00:00')`;
const dump = (megabytes, head, table) => ({
  'dump.sql': head + list(megabytes * DUMP_TABLES_PER_MB, (index) => table(index ? `gold_t${index}` : 'src'), '\n'),
});
const MYSQLDUMP_HEAD = '-- MySQL dump 10.13  Distrib 8.0.36, for Linux (x86_64)\n/*!40101 SET NAMES utf8mb4 */;\n';
const mysqlTable = (rows) => (name) => `DROP TABLE IF EXISTS \`${name}\`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE \`${name}\` ${DUMP_COLUMNS} ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
/*!40101 SET character_set_client = @saved_cs_client */;
LOCK TABLES \`${name}\` WRITE;
/*!40000 ALTER TABLE \`${name}\` DISABLE KEYS */;
INSERT INTO \`${name}\` VALUES ${list(rows, (i) => row(i, "\\'"), ',')};
/*!40000 ALTER TABLE \`${name}\` ENABLE KEYS */;
UNLOCK TABLES;`;
const PG_DUMP_HEAD = `--\n-- PostgreSQL database dump\n--\n\nSET client_encoding = 'UTF8';
SELECT pg_catalog.set_config('search_path', '', false);\n`;

/** A case with `dialects` runs in those alone, and the dialect is left to be detected. */
export const CASES = {
  columns: {
    size: 5000,
    files: (n) => ({
      'load.sql': `CREATE TABLE src (a INT, ${list(n, (i) => `c${i} INT`)});
        CREATE TABLE gold_out AS SELECT a, ${list(n, (i) => `c${i} + a AS d${i}`)} FROM src;
        CREATE VIEW gold_copy AS SELECT * FROM gold_out;`,
    }),
  },
  union: {
    size: 2000,
    files: (n) => overSource(list(n, (i) => `SELECT a, ${i} AS k FROM src WHERE b = ${i}`, '\nUNION ALL ')),
  },
  values: {
    size: 50_000,
    files: (n) => ({
      'load.sql': `CREATE TABLE gold_src (a INT, b VARCHAR(9));
        INSERT INTO gold_src VALUES ${list(n, (i) => `(${i}, 'r${i}')`, ',\n')};`,
    }),
    drop: 'gold_src.a',
  },
  or: { size: 10_000, files: (n) => overSource(`SELECT b FROM src WHERE ${list(n, (i) => `a = ${i}`, ' OR ')}`) },
  plus: { size: 10_000, files: (n) => overSource(`SELECT ${list(n, () => 'a', ' + ')} AS total FROM src`) },
  subqueries: { size: 200, files: (n) => overSource(nest(n, 'SELECT a, b FROM (', 'SELECT a, b FROM src', ') q')) },
  cases: {
    size: 200,
    files: (n) => overSource(`SELECT ${nest(n, 'CASE WHEN a = 1 THEN 1 ELSE ', 'b', ' END')} AS c FROM src`),
  },
  ctes: {
    size: 500,
    files: (n) => {
      const cte = (i) =>
        `c${i} AS (SELECT l.a + r.a AS a, l.b FROM ${before(i, 'c')} l JOIN ${before(i, 'c')} r ON l.b = r.b)`;
      return overSource(`WITH ${list(n, cte, ',\n')} SELECT a, b FROM c${n - 1}`);
    },
  },
  chain: {
    size: 5000,
    files: (n) => ({
      'src.sql': SOURCE,
      ...fileEach(n, (i) => `CREATE VIEW gold_t${i} AS SELECT ${i % 2 ? '*' : 'a, b'} FROM ${before(i, 'gold_t')}`),
    }),
  },
  diamonds: {
    size: 2000,
    files: (n) => ({
      'src.sql': SOURCE,
      ...fileEach(n, (i) => {
        const first = i - (i % DIAMOND_WIDTH) - DIAMOND_WIDTH;
        const branch = (k) => `SELECT a, b FROM ${first < 0 ? 'src' : `gold_t${first + k}`}`;
        return `CREATE VIEW gold_t${i} AS ${list(DIAMOND_WIDTH, branch, ' UNION ALL ')}`;
      }),
    }),
  },
  cycle: {
    size: 2000,
    files: (n) => ({
      'src.sql': `${SOURCE}INSERT INTO gold_t0 SELECT a, b FROM src;`,
      ...fileEach(n, (i) => `CREATE TABLE gold_t${i} AS SELECT a, b FROM gold_t${(i + n - 1) % n}`),
    }),
  },
  variables: {
    size: 8000,
    dialects: ['databricks'],
    files: (n) => ({
      'load.sql': `${SOURCE}${list(n, (i) => `DECLARE VARIABLE v${i} = (SELECT max(a) FROM src);`, '\n')}
        ${list(n, (i) => `INSERT INTO gold_out (c) SELECT v${i} + b FROM src;`, '\n')}`,
    }),
  },
  records: {
    size: 4000,
    dialects: ['oracle'],
    files: (n) => ({
      'load.sql': `${SOURCE}CREATE OR REPLACE PACKAGE BODY p AS
        ${list(n, (i) => `r${i} src%ROWTYPE; v${i} VARCHAR2(9);`, '\n')}
        ${list(n, (i) => `FUNCTION f${i} RETURN NUMBER IS BEGIN RETURN v${i}; END;`, '\n')}
        BEGIN ${list(n, (i) => `SELECT * INTO r${i} FROM src; r${i}.b := f${i}(); INSERT INTO gold_out (c) VALUES (r${i}.a);`, '\n')}
        END;\n/`,
    }),
  },
  dump: {
    size: 20,
    files: (n) =>
      dump(n, '', (name) => {
        const inserts = list(DUMP_ROWS_PER_TABLE * 0.8, (i) => `INSERT INTO ${name} VALUES ${row(i)};`, '\n');
        return `CREATE TABLE ${name} ${DUMP_COLUMNS};\n${inserts}`;
      }),
  },
  mysqldump: { size: 20, dialects: ['mysql'], files: (n) => dump(n, MYSQLDUMP_HEAD, mysqlTable(DUMP_ROWS_PER_TABLE)) },
  'many-tables': {
    size: 8000,
    dialects: ['mysql'],
    files: (n) => dump(n / DUMP_TABLES_PER_MB, MYSQLDUMP_HEAD, mysqlTable(1)),
  },
  pg_dump: {
    size: 20,
    dialects: ['postgres'],
    files: (n) =>
      dump(
        n,
        PG_DUMP_HEAD,
        (name) => `CREATE TABLE public.${name} ${DUMP_COLUMNS};
ALTER TABLE public.${name} OWNER TO app;
COPY public.${name} (a, b, c, d) FROM stdin;
${list(DUMP_ROWS_PER_TABLE * 1.1, (i) => `${i}\t${note(i, "'")}\t${i}.50\t2025-01-01 00:00:00`, '\n')}
\\.`,
      ),
  },
};
