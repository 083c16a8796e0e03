import { describe, expect, it } from 'vitest';
import { workspace } from './fixture';

const SCHEMA = `CREATE TABLE ride (
  id INT8 NOT NULL DEFAULT unique_rowid(), city STRING NULL DEFAULT 'Oban':::STRING, fare DECIMAL(8, 2), family STRING(9),
  tax DECIMAL AS (fare * 0.2) STORED, seen TIMESTAMPTZ NOT VISIBLE ON UPDATE now(),
  CONSTRAINT ride_pkey PRIMARY KEY (id ASC) USING HASH, INDEX by_city (city DESC) STORING (fare) WHERE fare > 0,
  UNIQUE INDEX (lower(city)), FAMILY "primary" (id, city, fare)
) LOCALITY REGIONAL BY TABLE IN PRIMARY REGION;
CREATE TABLE total (city STRING PRIMARY KEY, fare DECIMAL);
`;

function analysed(sql: string) {
  const analysis = workspace(SCHEMA + sql, { dialect: 'cockroachdb' });
  expect(analysis.gaps()).toEqual([]);
  return analysis;
}

describe('CockroachDB', () => {
  it('takes no index or family for a column', () => {
    const { lineage, findings } = analysed('');
    expect(lineage('ride')).toEqual(['id:', 'city:', 'fare:', 'family:', 'tax: ride.fare', 'seen:']);
    expect(findings()).toEqual([]);
  });

  it.each([
    `UPSERT INTO total SELECT city, sum(fare) FROM ride@by_city AS OF SYSTEM TIME '-10s' GROUP BY city RETURNING NOTHING`,
    `WITH u AS (UPSERT INTO total (city, fare) SELECT r.city, r.fare:::DECIMAL FROM ride@{FORCE_INDEX=by_city} r
      INNER LOOKUP JOIN ride o ON o.id = r.id AS OF SYSTEM TIME follower_read_timestamp() RETURNING city) SELECT * FROM u`,
    'INSERT INTO total SELECT * FROM [DELETE FROM ride WHERE rowid > 0 ORDER BY seen LIMIT 5 RETURNING city, fare]',
  ])('follows %s', (sql) => {
    const { lineage, findings } = analysed(sql);
    expect(lineage('total')).toEqual(['city: ride.city', 'fare: ride.fare']);
    expect(findings()).toEqual([]);
  });

  it('checks the columns of indexes, feeds and exports', () => {
    const { findings } = workspace(
      `${SCHEMA} CREATE INDEX ON ride (city) STORING (tip);
      CREATE CHANGEFEED INTO 'kafka://broker' WITH updated, resolved = '1s' AS SELECT toll FROM ride;
      EXPORT INTO CSV 'nodelocal://1/out' FROM SELECT levy FROM ride;
      CREATE CHANGEFEED FOR TABLE ride, total INTO 'null://'; SELECT table_name FROM [SHOW TABLES]`,
      { dialect: 'cockroachdb' },
    );
    expect(findings('missing-column')).toEqual(
      ['tip', 'toll', 'levy'].map((name) => expect.stringContaining(name) as string),
    );
  });

  it('imports from a file, without its credentials', () => {
    const { table } = analysed(
      `IMPORT INTO total (city) CSV DATA ('s3://me:hunter2@bucket/t.csv?AWS_SECRET_ACCESS_KEY=hunter2') WITH skip = '1'`,
    );
    expect(table('total')?.files).toEqual(['s3://bucket/t.csv']);
  });

  it('passes over upkeep', () => {
    const { findings } = analysed(`SET CLUSTER SETTING kv.rangefeed.enabled = true; BACKUP INTO 'nodelocal://1/b';
      ALTER TABLE ride CONFIGURE ZONE USING gc.ttlseconds = 600, num_replicas = 5; DROP INDEX ride@by_city;
      ALTER TABLE ride ALTER PRIMARY KEY USING COLUMNS (city, id); ALTER TABLE ride SET LOCALITY GLOBAL`);
    expect(findings()).toEqual([]);
  });
});
