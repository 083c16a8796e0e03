import { expect, test } from 'vitest';
import { run } from './run';

test('a workspace so large that the engine is tuned for it is answered whole, with nothing on standard error', () => {
  const files = Object.fromEntries(
    Array.from({ length: 1200 }, (_, at) => [`t${at}.sql`, `CREATE TABLE t${at + 1} AS SELECT id FROM t${at}`]),
  );
  const { status, stdout, stderr } = run(files, 'graph', '--format', 'json');

  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  const { tables } = JSON.parse(stdout);
  expect(tables).toHaveLength(1201);
  expect(tables).toContainEqual(expect.objectContaining({ name: 't1200', sources: ['t1199'] }));
});
