import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { newDatabase } from './harness/database';

test('the shop example loads, and its year adds up to its purchases', async () => {
  const { client, close } = await newDatabase();
  for (const file of ['1_tables', '2_events', '3_load'])
    await client.query(readFileSync(new URL(`../../examples/shop/${file}.sql`, import.meta.url), 'utf8'));
  expect((await client.query('SELECT * FROM shop.annual_report')).rows).toEqual([{ year: 2026, revenue: '1440.80' }]);
  await close();
});
