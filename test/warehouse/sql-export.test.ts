import { expect, onTestFinished, test } from 'vitest';
import { literal } from '../../src/exporters/graph/sql/literals';
import { exported, tangle } from '../exports/fixture';
import { expectViewsToAgree } from '../exports/views-agree';
import { startGateway } from './harness/gateway';

test('the sql export loads into Spark, and its views agree with upstream, downstream and dead-ends', async () => {
  const gateway = await startGateway();
  const use = 'USE exported';
  onTestFinished(async () => {
    await gateway.sql('DROP SCHEMA IF EXISTS exported CASCADE');
    gateway.close();
  });
  const service = tangle();
  // No value holds a semicolon, so this is where statements end.
  const statements = exported(service, 'sql').split(';').slice(0, -1);
  await gateway.sql('CREATE SCHEMA exported', use, ...statements);
  await expectViewsToAgree(service, (sql) => gateway.sql(use, sql));

  const text = "%27 ' \\ ${spark.app.name} %5c;\r\n\t%";
  expect(await gateway.sql(`SELECT ${literal(text)} AS text`)).toEqual([{ text }]);
});
