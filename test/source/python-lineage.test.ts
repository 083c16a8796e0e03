import { expect, test } from 'vitest';
import { workspace } from '../analysis/fixture';

const job = (python: string) =>
  workspace(`CREATE TABLE silver.orders (id INT, amount INT, op STRING);\n--- job.py\n${python}\n`);

test('a query that is written untouched keeps its column lineage', () => {
  const { lineage, gaps, hover } = job(`layer = "silver"
df = spark.sql(f"SELECT id, amo‸unt * 2 AS twice FROM {layer}.orders")
df.write.saveAsTable("gold.totals")`);
  expect(lineage('gold.totals')).toEqual(['id: silver.orders.id', 'twice: silver.orders.amount']);
  expect(hover()).toContain('amount');
  expect(gaps()).toEqual([]);
});

test('DataFrame code gives an edge between tables, and a gap', () => {
  const { table, gaps } = job('spark.table("silver.orders").select("id").write.saveAsTable("gold.ids")');
  expect(table('gold.ids')?.sources).toEqual(['silver.orders']);
  expect(gaps()).toEqual([expect.stringContaining('DataFrame code')]);
});

test('a name that is only known at run time is a gap, not a table', () => {
  const { service, gaps } = job(`def copy(name):
    spark.table("silver.orders").write.saveAsTable(name)
    spark.sql(f"INSERT INTO {name} SELECT * FROM {name}")`);
  expect([...service.graph().tables].map(({ name }) => name)).toEqual(['silver.orders']);
  expect(new Set(gaps())).toEqual(new Set(['unresolved: The name of this table is only known at run time.']));
});

test('a missing column is reported on its own line', () => {
  const { findings } = job('q = "SELECT id, "\nq += "total FROM silver.orders"\nspark.sql(q)');
  expect(findings('missing-column')).toEqual([expect.stringMatching(/^job.py:2 .*total/)]);
});

test('a Python comment acknowledges a literal', () => {
  const write = `q = """\nSELECT id, 'EUR' AS currency FROM silver.orders"""\nspark.sql(q).write.saveAsTable("gold.t")`;
  expect(job(write).findings()).toEqual([expect.stringContaining('EUR')]);
  expect(job(`# lineage-lens: allow gold-literal one currency\n${write}`).findings()).toEqual([]);
});

test.each(['day = today()', 'dbutils.widgets.text("day", "2020-01-01")\nday = dbutils.widgets.get("day")'])(
  'a value that comes with the run is not a literal: %s',
  (python) => {
    const { findings } = job(
      `${python}\nspark.sql(f"CREATE TABLE gold.t AS SELECT id, '{day}' AS day FROM silver.orders")`,
    );
    expect(findings('gold-literal')).toEqual([]);
  },
);

test('a DeltaTable merge is followed to its columns', () => {
  const { lineage, gaps } = job(`spark.sql("CREATE TABLE gold.t (id INT, total INT)")
(DeltaTable.forName(spark, "gold.t").alias("t")
  .merge(spark.table("silver.orders").alias("s"), "t.id = s.id")
  .whenMatchedUpdate(condition="s.op = 'u'", set={"total": F.col("s.amount")})
  .whenNotMatchedInsert(values={"id": "s.id"})
  .execute())`);
  expect(lineage('gold.t')).toEqual(['id: silver.orders.id', 'total: silver.orders.amount']);
  expect(gaps()).toEqual([]);
});

test('a pipeline is followed through views, flows and change feeds', () => {
  const { lineage, gaps, findings } = job(`from pyspark import pipelines as p
@p.temporary_view
def changes():
    return spark.readStream.table("silver.orders")

@p.table(name="checked", comment="It's checked", table_properties={"quality": "silver"})
@p.expect_all({"positive": "amount > 0"})
def anything():
    return p.read_stream("changes")

p.create_streaming_table("history")
p.create_auto_cdc_flow(target="history", source="changes", keys=["id"], sequence_by=col("amount"),
    apply_as_deletes=expr("op = 'd'"), except_column_list=["op"], stored_as_scd_type=2)

p.create_streaming_table("everything")
@p.append_flow(target="everything")
def more():
    return spark.sql("SELECT id FROM STREAM(checked)")`);
  expect(lineage('checked')).toEqual(['id: silver.orders.id', 'amount: silver.orders.amount', 'op: silver.orders.op']);
  expect(lineage('history')?.map((column) => column.split(':')[0])).toEqual(['id', 'amount', '__START_AT', '__END_AT']);
  expect(lineage('everything')).toEqual(['id: checked.id']);
  expect([gaps(), findings()]).toEqual([[], []]);
});

/** The effects of dropping silver.orders.amount. */
function effectsOfDrop(files: string): string[] {
  const table = 'CREATE TABLE silver.orders (id INT, amount INT)';
  const { service } = workspace(`--- ddl.sql\n${table}\n${files}\n`);
  service.setBaseline('ddl.sql', table);
  service.setFile('ddl.sql', 'CREATE TABLE silver.orders (id INT)');
  return service.impact().consumers.map(({ effect }) => effect);
}

test('a bundle variable fills a global, but no parameter, loop item or computed value', () => {
  const { table } = job(`spark.sql(f"CREATE TABLE gold.a AS SELECT id FROM {db}.orders")
def load(db): spark.sql(f"CREATE TABLE gold.b AS SELECT id FROM {db}.orders")
for db in databases(): spark.sql(f"CREATE TABLE gold.c AS SELECT id FROM {db}.orders")
db = pick()
spark.sql(f"CREATE TABLE gold.d AS SELECT id FROM {db}.orders")
--- databricks.yml
bundle: { name: shop }
variables: { db: { default: silver } }`);
  expect([...'acdb'].flatMap((name) => table(`gold.${name}`)?.sources)).toEqual([
    'silver.orders',
    '${db@job}.orders',
    '${db@job#2}.orders',
    '${db@job#3}.orders',
  ]);
});

test('no missing column rests on a computed name, though its edges stay', () => {
  const { findings, table } = job(`db = pick()
spark.sql(f"CREATE TABLE {db}.t AS SELECT id FROM silver.orders")
spark.sql(f"CREATE TABLE gold.t AS SELECT total FROM {db}.t")`);
  expect([table('gold.t')?.sources, table('${db@job}.t')?.sources]).toEqual([['${db@job}.t'], ['silver.orders']]);
  expect(findings('missing-column')).toEqual([]);
});

test.each([
  'q = "SELECT id, amount FROM silver.orders"\nif recent: q += " WHERE id > 9"\ndf = spark.sql(q)',
  'names = ["id"]\nif wide: names.append("amount")\ndf = spark.sql(f"SELECT {\',\'.join(names)} FROM silver.orders")',
  'run = spark.sql\ndf = run("SELECT id, amount FROM silver.orders")',
])('keeps the columns of %s', (python) => {
  const { lineage, gaps } = job(`${python}\ndf.write.saveAsTable("gold.t")`);
  expect([lineage('gold.t'), gaps()]).toEqual([['id: silver.orders.id', 'amount: silver.orders.amount'], []]);
});

test('a table that two branches make has the columns of either', () => {
  const { findings } = job(`if wide: spark.sql("CREATE TABLE gold.t AS SELECT id, amount FROM silver.orders")
else: spark.sql("CREATE TABLE gold.t AS SELECT id FROM silver.orders")
spark.sql("SELECT amount, total FROM gold.t")`);
  expect(findings('missing-column').filter((finding) => finding.includes('column amount'))).toEqual([]);
});

test.each([
  [
    'if x: spark.sql("USE silver")\nelse: spark.sql("USE scratch")\nspark.sql("SELECT amount FROM orders")',
    ['possible'],
  ],
  ['cursor.execute("SELECT amount FROM silver.orders")', ['possible']],
  ['cursor.execute("SELECT id FROM silver.orders")', []],
  ['copy(spark, "silver.orders", "gold.t")', ['possible']],
  ['pool.map(spark.sql, ["SELECT amount FROM silver.orders"])', ['breaks']],
  ['q = "SELECT amount FROM silver.orders"\nif x: q += " LIMIT 1"\nspark.sql(q)', ['breaks']],
  ['import pyspark.pandas as ps\nps.read_table("silver.orders").to_table("gold.t")', ['changes']],
])('a dropped column reaches %s', (python, effects) => {
  expect(effectsOfDrop(`--- job.py\n${python}`)).toEqual(effects);
});

test('prose, logs and file names are no gaps', () => {
  const python = 'ask("Select a file from the list below")\nlog.info("DELETE FROM t")\nload(spark, "orders.csv")';
  expect(job(python).gaps()).toEqual([]);
});

test('_sqldf is the result of the SQL cell before it', () => {
  const { lineage } = job(`# Databricks notebook source
# MAGIC %sql
# MAGIC USE silver; SELECT amount FROM orders;

# COMMAND ----------

_sqldf.write.saveAsTable("gold.t")`);
  expect(lineage('gold.t')).toEqual(['amount: silver.orders.amount']);
});

test('a hover shows no generated name', () => {
  const view = 'spark.sql("SELECT id FROM silver.orders").createOrReplaceTempView("v")\nspark.sql("SELECT i‸d FROM v")';
  expect(job(view).hover()).toContain('v.id');
  expect(job('def f(t): spark.sql(f"CREATE TABLE gold.t AS SELECT i‸d FROM {t}")').hover()).toContain(
    'named at run time',
  );
});

test('a literal that starts with an escape can be acknowledged', () => {
  const { service } = job('spark.sql("CREATE TABLE gold.t AS SELECT id, \\"EUR\\" c FROM silver.orders")');
  expect(service.findings().map((finding) => service.acknowledge(finding, 'euros')?.newText)).toEqual([
    ' /* lineage-lens: allow gold-literal euros */',
  ]);
});
