import { expect, it } from 'vitest';
import { addEdge, parseConfig } from '../../src/host';

const EDGE = {
  from: { system: 'SAP', name: 'VBAP: items, #1' },
  to: '`raw data`.orders',
  columns: [{ from: 'NETPR', to: 'true' }],
  note: 'nightly: by file',
};

it.each([
  undefined,
  '# only a comment',
  'edges: [] # none yet\ndialect: databricks # ours\n',
  'edges: []\r\n# kept\r\n',
  '{ dialect: databricks } # kept\n',
  'edges:\n- from: a # why\n  to: b\n# kept\nfreshnessDays: 5\n',
  'edges: [{ from: a, to: b }] # kept\n',
])('adds an edge to %j once, and keeps its comments and line endings', async (text) => {
  const edited = await addEdge(text, EDGE);
  expect((await parseConfig(edited)).edges?.at(-1)).toMatchObject(EDGE);
  for (const comment of text?.match(/#[^\r\n]*/g) ?? []) expect(edited).toContain(comment);
  expect(/(?<!\r)\n/.test(edited)).toBe(!text?.includes('\r'));
  expect(await addEdge(edited, EDGE)).toBe(edited);
});

it('leaves out what is empty', async () => {
  expect(await addEdge('', { from: 'a', to: 'b', columns: [], note: '' })).toBe('edges:\n  - from: a\n    to: b\n');
});

it('refuses a configuration with a mistake in it', async () => {
  await expect(addEdge('edgs: []', EDGE)).rejects.toThrow('The nearest is "edges"');
});
