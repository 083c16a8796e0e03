/** A made-up warehouse: three layers, one table a file, and a hub that a third of gold joins. */
export interface Warehouse {
  readonly files: ReadonlyMap<string, string>;
  readonly hub: string;
  /** Silver tables from all over the layer, each with a source and at least one consumer. */
  readonly ordinary: readonly string[];
}

const HUB = 'silver.calendar';
const MEASURES = Array.from({ length: 10 }, (_, index) => `m${index}`);

export function makeWarehouse(tables: number, seed: number): Warehouse {
  const below = randomBelow(seed);
  const perLayer = Math.floor(tables * 0.3);
  const files = new Map<string, string>();
  const add = (name: string, sql: string): void => void files.set(`${name.replace('.', '/')}.sql`, `${sql};\n`);
  const used = new Set<string>();

  for (let index = 0; index < perLayer; index++) {
    const columns = MEASURES.map((measure) => `${measure} DOUBLE`).join(', ');
    add(`bronze.raw_${index}`, `CREATE TABLE bronze.raw_${index} (id BIGINT, day DATE, ${columns})`);
    const name = `silver.clean_${index}`;
    add(name, joinOf(name, `bronze.raw_${index}`, `bronze.raw_${below(perLayer)}`));
  }
  add(HUB, `CREATE TABLE ${HUB} AS SELECT * FROM bronze.raw_0`);
  for (let index = 0; files.size < tables; index++) {
    const name = `gold.fact_${index}`;
    const source = `silver.clean_${below(perLayer)}`;
    used.add(source);
    add(name, joinOf(name, source, below(3) === 0 ? HUB : `silver.clean_${below(perLayer)}`, below(50) === 0));
  }
  return { files, hub: HUB, ordinary: [...used] };
}

function joinOf(name: string, left: string, right: string, hasLiteral = false): string {
  const values = MEASURES.map((measure, index) =>
    index % 3 === 0 ? `round(a.${measure} * b.${measure}, 2) AS ${measure}` : `a.${measure}`,
  );
  return `CREATE TABLE ${name} AS
WITH recent AS (SELECT * FROM ${left} WHERE day > '2020-01-01')
SELECT a.id, a.day, ${values.join(', ')}${hasLiteral ? ", 'EUR' AS currency" : ''}
FROM recent a JOIN ${right} b ON a.id = b.id`;
}

/** Park and Miller's generator: the same seed gives the same warehouse on every machine. */
function randomBelow(seed: number): (limit: number) => number {
  let state = seed;
  return (limit) => (state = (state * 48_271) % 2_147_483_647) % limit;
}
