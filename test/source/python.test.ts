import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MappedText } from '../../src/source/mapped-text';
import { mayUseSpark, PythonReader, type PythonExports } from '../../src/source/python';
import { SqlWriter } from '../../src/source/sql-writer';

function read(python: string, values: Record<string, string> = {}, included?: PythonExports) {
  const out = new SqlWriter();
  const reader = new PythonReader(out, (name) => new Map(Object.entries(values)).get(name), 'jobs/job.py');
  if (included) reader.include(included);
  reader.read(MappedText.of(python));
  const exports = reader.finish();
  const text = out.finish();
  return {
    out,
    text,
    exports,
    sql: out.blocks.map(({ start, end }) => text.text.slice(start, end).replace(/\s+/g, ' ')),
    gaps: out.gaps.map(({ kind }) => kind),
  };
}

const sqlOf = (python: string) => read(python).sql;
const unfollowed = (...tables: string[]) =>
  `SELECT * FROM _unfollowed('DataFrame code'${tables.map((table) => `, TABLE(${table})`).join('')})`;

describe('strings', () => {
  test.each([
    'q = "SELECT a " + "FROM t"',
    'q = "SELECT a"\nq += " FROM t"',
    'q = ("SELECT a "  # why\n  "FROM t")',
    'q = "SELECT a " \\\r\n  "FROM t"',
    'q = "SELECT a FROM {}".format("t")',
    'q = "SELECT a FROM {name}".format(**{"name": "t"})',
    'q = "SELECT a FROM %s" % "t"',
    'q = "SELECT a FROM %(name)s" % {"name": "t"}',
    'q = " ".join(["SELECT a", "FROM t"])',
    'q = " ".join(part for part in ("SELECT a", "", "FROM t") if part)',
    'parts = ["SELECT a"]\nparts.append("FROM t")\nq = " ".join(parts)',
    'q = textwrap.dedent("""\n    SELECT a\n    FROM t;\n""").strip().rstrip(";")',
    'q = "SELECT a FROM <name>".replace("<name>", "t")',
    'q = "SELECT\\ta\\nFROM\\x20t"',
    'name = "T"; q = f"SELECT a FROM {name.lower()}"',
  ])('follows %s, and keeps its words copied', (python) => {
    const { sql, text } = read(`${python}\nspark.sql(q)`);
    expect(sql).toEqual(['SELECT a FROM t']);
    const start = text.text.indexOf('a');
    expect(text.isCopied({ start, end: start + 1 })).toBe(true);
  });

  test('what an f-string puts in points at its placeholder', () => {
    const python = 'name = "orders"\nspark.sql(f"SELECT \'{{x}}\' FROM {name}")';
    const { sql, text } = read(python);
    expect(sql).toEqual(["SELECT '{x}' FROM orders"]);
    const { start, end } = text.origin({ start: text.text.indexOf('orders'), end: text.text.indexOf('orders') + 6 });
    expect(python.slice(start, end)).toBe('{name}');
  });

  test('a list that is changed through another name is no longer known', () => {
    const python = 'a = ["x"]\nb = a\nb.append("y")\ncolumns = ",".join(a)\nspark.sql(f"SELECT {columns} FROM t")';
    expect(sqlOf(python)).toEqual(['SELECT ${columns@job} FROM t']);
  });
});

describe('unknown values', () => {
  test.each(['catalog', 'dbutils.widgets.get("catalog")', 'spark.conf.get("catalog")', 'os.environ["catalog"]'])(
    '%s keeps its name',
    (source) =>
      expect(sqlOf(`c = ${source}\nspark.sql(f"TRUNCATE TABLE {c}.s.t")`)).toEqual(['TRUNCATE TABLE ${catalog}.s.t']),
  );

  test('a widget has the value that it is given, else its default', () => {
    const python = 'dbutils.widgets.text("db", "dev")\nspark.sql("USE " + dbutils.widgets.get("db"))';
    expect(sqlOf(python)).toEqual(["CREATE WIDGET TEXT db DEFAULT 'dev'", 'USE dev']);
    expect(read(python, { db: 'prod' }).sql.at(-1)).toBe('USE prod');
  });

  test('SQL that is not known is a gap, which mentions what it may be', () => {
    const { sql, gaps, text } = read('queries = ["DELETE FROM one", "DELETE FROM two"]\nspark.sql(queries[n])');
    expect([sql, gaps]).toEqual([[], ['unresolved']]);
    expect(text.text).toMatch(/one.*two/);
  });

  test('a table whose whole name is worked out at run time has no name', () => {
    expect(
      sqlOf('def clear(db, table):\n  spark.sql(f"DELETE FROM {db}.{table}")\n  spark.sql(f"DELETE FROM {db}.t")'),
    ).toEqual(['DELETE FROM IDENTIFIER(_run_time())', 'DELETE FROM ${db@job}.t']);
  });

  test('a name that differs between branches mentions what it may be', () => {
    expect(sqlOf('name = "a" if x else "b"\ndisplay(spark.table(name))')).toEqual([
      "SELECT * FROM IDENTIFIER(_run_time('a', 'b'))",
    ]);
  });

  test('a setting with a fallback keeps its name', () => {
    const python = 'try: name = spark.conf.get("name")\nexcept: name = "raw"\ndisplay(spark.table(name))';
    expect(sqlOf(python)).toEqual(['SELECT * FROM ${name}']);
  });

  test('an option of the command line is a setting', () => {
    expect(sqlOf('options = parser.parse_args()\nspark.sql(f"DELETE FROM {options.db}.t")')).toEqual([
      'DELETE FROM ${db}.t',
    ]);
  });

  test('a computed value is one placeholder until it is computed otherwise', () => {
    const clear = (table: string) => `spark.sql(f"DELETE FROM {db}.${table}")`;
    expect(sqlOf(`db = one()\n${clear('a')}\n${clear('b')}\ndb = two()\n${clear('a')}`)).toEqual([
      'DELETE FROM ${db@job}.a',
      'DELETE FROM ${db@job}.b',
      'DELETE FROM ${db@job#2}.a',
    ]);
  });

  test('a notebook hands on its variables', () => {
    const { exports } = read('db = "sales"\nnames = {"a": ["orders"]}');
    expect(read('spark.sql(f"DELETE FROM {db}.{names[\'a\'][0]}")', {}, exports).sql).toEqual([
      'DELETE FROM sales.orders',
    ]);
  });
});

describe('control flow', () => {
  const drop = 'spark.sql(f"DELETE FROM {db}.t")';
  test.each([
    [`db = "a"\nif x:\n  db = "b"\n${drop}`, ['${db@job}']],
    [`if x: db = "a"\nelif y: db = "a"\n${drop}`, ['a']],
    [`db = "a"\ntry:\n  db = "b"\nexcept Exception:\n  pass\n${drop}`, ['${db@job}']],
    [`db = "a"\nwhile x:\n  db = "b"\n${drop}`, ['${db@job}']],
    [`for db in ["a", "b", "a"]:\n  ${drop}`, ['a', 'b']],
    [`for key, db in {"x": "a", "y": "b"}.items():\n  if key == "x":\n    continue\n  ${drop}`, ['b']],
    [`for db in ["a", "b"]:\n  if found(db):\n    break\n${drop}`, ['${db@job}']],
    [`def clear(db="a"):\n  ${drop}\nclear()\nclear(db="b")\nclear("a")`, ['a', 'b']],
    [`def clear(db):\n  ${drop}\ndef main():\n  clear("a")`, ['a']],
    [`def pick():\n  global db\n  db = "b"\ndb = "a"\npick()\n${drop}`, ['b']],
    [`def pick():\n  if x:\n    return "a"\n  return "b"\ndb = pick()\n${drop}`, ['${db@job}']],
    [`db = "a"\nreset = False\nif reset:\n  ${drop}`, ['a']],
    [`mode = spark.conf.get("mode", "x")\ndb = "a" if mode == "x" else "b"\n${drop}`, ['${db@job}']],
    [`class Job:\n  def __init__(self):\n    self.db = "a"\n  def run(self):\n    db = self.db\n    ${drop}`, ['a']],
    [`def again(db):\n  ${drop}\n  again(db + "x")\nagain("a")`, ['a']],
  ])('%s', (python, schemas) => {
    expect(sqlOf(python)).toEqual(schemas.map((schema) => `DELETE FROM ${schema}.t`));
  });

  test('parts that depend on one condition stay together', () => {
    const python = `q = "DELETE FROM t"
if recent: q += " WHERE a"
tail = " AND b" if recent else ""
spark.sql(q + tail)`;
    expect(sqlOf(python)).toEqual(['DELETE FROM t', 'DELETE FROM t WHERE a AND b']);
  });

  test('a query with too many forms is a gap', () => {
    const filters = [...'abcdef'].map((name) => `if ${name}: q += " AND ${name}"`).join('\n');
    const { sql, gaps } = read(`q = "DELETE FROM t WHERE true"\n${filters}\nspark.sql(q)`);
    expect([sql, gaps]).toEqual([[], ['unresolved']]);
  });

  test('a USE does not reach the other branch, and is no gap if both agree', () => {
    const python = 'spark.sql("USE a")\nif x: spark.sql("USE b")\nelse: spark.sql("DELETE FROM t"); spark.sql("USE b")';
    const { sql, gaps } = read(python);
    expect([sql, gaps]).toEqual([['USE a', 'USE b', 'USE a', 'DELETE FROM t', 'USE b'], []]);
  });

  test.each([
    ['names = ["a", "b"]\ndel names[0]', 'b'],
    ['names = {"a": 1, "b": 2}\ndel names["b"]', 'a'],
    ['names = ["a", "b"]\nnames.pop()', 'a'],
    ['names = ["a", "b"]\nnames.remove("a")', 'b'],
    ['names = ["a", "b"]\nprint(names)', 'a,b'],
    ['names = ["a", "b"]\ndel names[n:]', '${list@job}'],
    ['names = ["a", "b"]\nenrich(names)', '${list@job}'],
  ])('follows a change in place: %s', (python, list) => {
    expect(sqlOf(`${python}\nlist = ",".join(names)\nspark.sql(f"SELECT {list} FROM t")`)).toEqual([
      `SELECT ${list} FROM t`,
    ]);
  });

  test('the same SQL is written again once a view that it reads has changed', () => {
    const python = `def load(name):
  spark.table(name).createOrReplaceTempView("v")
  spark.sql("INSERT INTO t SELECT * FROM v")
load("a"); load("b"); load("b")`;
    expect(sqlOf(python).filter((sql) => sql.startsWith('INSERT'))).toHaveLength(2);
  });

  test('a view that two branches define is a gap', () => {
    const view = (table: string) => `spark.table("${table}").createOrReplaceTempView("v")`;
    expect(read(`if x:\n  ${view('a')}\nelse:\n  ${view('b')}`).gaps).toEqual(['unresolved']);
  });

  test('queries in two branches are not one view', () => {
    expect(read('if x:\n  df = spark.sql("SELECT 1")\nelse:\n  df = spark.sql("SELECT 2")').gaps).toEqual([]);
  });

  test('code that expands without end costs only itself', () => {
    const { sql, gaps } = read(`q = "x"\nfor i in [${'1,'.repeat(99)}]:\n  q += q\nspark.sql("DELETE FROM t")`);
    expect([sql, gaps]).toEqual([['DELETE FROM t'], ['limit']]);
  });
});

describe('DataFrames', () => {
  test.each([
    ['write.mode("overwrite").saveAsTable("t")', 'CREATE OR REPLACE TABLE t AS'],
    ['write.saveAsTable("t", mode="append")', 'INSERT INTO t BY NAME'],
    [
      'write.mode("append").option("mergeSchema", "true").saveAsTable("t")',
      'INSERT WITH SCHEMA EVOLUTION INTO t BY NAME',
    ],
    ['write.insertInto("my-catalog.s.t")', 'INSERT INTO `my-catalog`.s.t'],
    ['writeTo("t").using("delta").createOrReplace()', 'CREATE OR REPLACE TABLE t AS'],
    ['writeTo("t").append()', 'INSERT INTO t BY NAME'],
    ['writeStream.trigger(once=True).toTable("t")', 'INSERT INTO t BY NAME'],
    ['write.format("delta").save("/p")', 'INSERT INTO delta.`/p` BY NAME'],
    ['cache().createOrReplaceTempView("v")', 'CREATE OR REPLACE TEMP VIEW v AS'],
    ['writeStream.foreachBatch(lambda rows, n: rows.write.insertInto("t")).start()', 'INSERT INTO t'],
  ])('%s', (write, sql) => expect(sqlOf(`spark.read.table("a").${write}`)).toEqual([`${sql} SELECT * FROM a`]));

  test('transformations gather their inputs', () => {
    const python = 'df = clean(spark.table("a")).join(spark.read.csv("/p"), "id")\ndf.write.insertInto("t")';
    expect(sqlOf(python)).toEqual([`INSERT INTO t ${unfollowed('a', "SELECT * FROM read_files('/p')")}`]);
  });

  test('one that is never written is still a consumer', () => {
    expect(sqlOf('display(spark.table("a"))\ndf = spark.table("b")\ndf.select("x").show()')).toEqual([
      'SELECT * FROM a',
      unfollowed('b'),
    ]);
  });

  test('one keeps the table that it read before a USE', () => {
    expect(sqlOf('df = spark.table("a")\nspark.catalog.setCurrentDatabase("s")\ndf.write.insertInto("t")')).toEqual([
      'CREATE OR REPLACE TEMP VIEW `DataFrame 1` AS SELECT * FROM a',
      'USE SCHEMA s',
      'INSERT INTO t SELECT * FROM `DataFrame 1`',
    ]);
  });

  test('spark.sql takes arguments', () => {
    expect(sqlOf('spark.sql("INSERT INTO t SELECT {n} FROM {df}", df=spark.table("a"), n=1)')).toEqual([
      'INSERT INTO t SELECT 1 FROM a',
    ]);
    expect(sqlOf('spark.sql("DELETE FROM IDENTIFIER(:t) WHERE a = :a", args={"t": "s.t", "a": 1})')).toEqual([
      "DELETE FROM IDENTIFIER('s.t') WHERE a = :a",
    ]);
  });

  test('other libraries are left alone', () => {
    expect(sqlOf('duckdb.sql("SELECT 1")\nmodel.save("/p")\nopen("f").write("x")\nplt.table("t")')).toEqual([]);
    expect(mayUseSpark('import os\nprint(os.name)')).toBe(false);
  });
});

describe('faults', () => {
  test('a line that does not parse costs only itself', () => {
    const python =
      '%pip install x\n!ls\nx = = 1\ndef f():\n  spark.sql("DELETE FROM a"\n  spark.sql("DELETE FROM b")\n';
    const { sql, gaps } = read(python);
    expect([sql, gaps]).toEqual([['DELETE FROM b'], ['syntax']]);
  });

  const sample = `import dlt # 😀
db = dbutils.widgets.get("db")
# lineage-lens: allow gold-literal a test
q = f"""SELECT '😀', a\\n FROM {db}.t""" + " WHERE %s" % "b"
def load(name, *rest, **more):
    for t in ["a", "b"]:
        if t == name: continue
        spark.sql(q.strip()).filter("a") \\
            .write.saveAsTable("{}.x_{}".format(db, t))
@dlt.table(comment="it's")
@dlt.expect("ok", "a > 0")
def silver(): return dlt.read_stream("bronze")
DeltaTable.forName(spark, "t").merge(spark.table("s"), "1 = 1").whenMatchedUpdate(set={"a": "b"}).execute()
load("a")
`;

  test('any mutation is read without a fault, and maps back exactly', () => {
    const edit = fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom(...'"\'()[]{}\\\n\t#:,.@=*', '"""', '😀', ''));
    const mutated = fc.tuple(fc.boolean(), fc.array(edit, { maxLength: 4 }), fc.nat(sample.length * 3));
    const holds = fc.property(mutated, ([crlf, edits, length]) => {
      const whole = edits.reduce(
        (text, [at, cut, added]) => text.slice(0, at % text.length) + added + text.slice((at % text.length) + cut),
        crlf ? sample.replaceAll('\n', '\r\n') : sample,
      );
      const python = whole.slice(0, length);
      const { text, out } = read(python);
      expect(out.gaps.filter(({ message }) => message.includes('Error'))).toEqual([]);
      const wrong = [...text.text.matchAll(/\w+|[^]/g)].filter(({ 0: word, index }) => {
        const span = { start: index, end: index + word.length };
        const { start, end } = text.origin(span);
        return (
          start < 0 || end < start || end > python.length || (text.isCopied(span) && python.slice(start, end) !== word)
        );
      });
      expect(wrong).toEqual([]);
    });
    fc.assert(holds, { seed: 4, numRuns: 300 });
  });
});

describe('a value that has changed is not taken for the old one', () => {
  const BASE = 'class A:\n  t = "old"\n  def __init__(self, t):\n    self.t = t\n';

  test.each([
    `${BASE}class B(A):\n  def __init__(self):\n    super().__init__("new")\nname = B().t`,
    `${BASE}a = A("old")\nsetattr(a, "t", "new")\nname = a.t`,
  ])('%s', (python) => {
    expect(sqlOf(`${python}\nspark.sql(f"TABLE {name}")`)).toEqual(['TABLE new']);
  });

  test.each([
    'a = ["old"]\nb = a\nb += ["new"]\nname = a[-1]',
    'a = {"t": "old"}\nb = a\nb |= {"t": "new"}\nname = a["t"]',
    `${BASE}a = A("old")\nsetattr(a, key(), "new")\nname = a.t`,
  ])('%s', (python) => {
    expect(sqlOf(`${python}\nspark.sql(f"DROP TABLE {name}")`)).toEqual([expect.stringContaining('IDENTIFIER(')]);
  });

  test.each([
    'q = "SELECT "\nfor c in names():\n  q += f"max(a) AS m_{c} "',
    'parts = []\nfor c in names():\n  parts.append(f"max(a) AS m_{c} ")\nq = "SELECT " + ", ".join(parts)',
  ])('SQL that an unknown loop builds up has its part once: %s', (python) => {
    expect(sqlOf(`${python}\nspark.sql(q + "FROM t")`)).toEqual(['SELECT max(a) AS m_${c@job} FROM t']);
  });

  test('the top of a loop sees what its bottom did', () => {
    const python = 'last = "first"\nfor t in tables():\n  spark.sql(f"DROP TABLE {last}")\n  last = t';
    expect(sqlOf(python)).toEqual(['DROP TABLE first', expect.stringContaining('IDENTIFIER(')]);
  });
});

describe('options that are set apart from the call', () => {
  test.each([
    ['if parts:\n  w = w.partitionBy("a")', 'CREATE OR REPLACE TABLE t AS SELECT * FROM s'],
    ['if more:\n  w = w.mode("append")', 'INSERT INTO t BY NAME SELECT * FROM s'],
    ['w.format("delta").mode("append")', 'INSERT INTO t BY NAME SELECT * FROM s'],
  ])('%s', (python, sql) => {
    expect(sqlOf(`w = spark.table("s").write\n${python}\nw.saveAsTable("t")`)).toEqual([sql]);
  });

  test('a reader', () => {
    const python = 'r = spark.read\nif at:\n  r = r.option("versionAsOf", at)\nr.table("s").write.insertInto("t")';
    expect(sqlOf(python)).toEqual(['INSERT INTO t SELECT * FROM s']);
  });
});
