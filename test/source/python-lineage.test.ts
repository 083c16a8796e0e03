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
