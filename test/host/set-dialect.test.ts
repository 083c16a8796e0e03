import { expect, test } from 'vitest';
import { setDialect } from '../../src/host';

test.each([
  [undefined, undefined, 'dialect: mysql\n'],
  ['# ours', '/a/', '# ours\ndialects:\n  /a/: mysql\n'],
  ["dialect:  'oracle' # why\r\n", undefined, 'dialect:  mysql # why\r\n'],
  ['dialects:\n  b/: pg # kept\ntarget: x\n', '/a/', 'dialects:\n  b/: pg # kept\n  /a/: mysql\ntarget: x\n'],
  ['dialects: { /a/: pg }', '/a/', 'dialects: { /a/: mysql }'],
  ['dialects: {}', '/a, b/', 'dialects: {"/a, b/": mysql}'],
  ['{ target: x }', '/a/', '{ target: x, dialects: {/a/: mysql} }'],
  ['exclude:\n  - old/', '/a: #b/', 'exclude:\n  - old/\ndialects:\n  "/a: #b/": mysql\n'],
])('%j gets a dialect for %s, and keeps the rest', async (text, pattern, expected) => {
  expect(await setDialect(text, 'mysql', pattern)).toBe(expected);
});

test('an edit that would show elsewhere is refused', async () => {
  await expect(setDialect('dialect: &d pg\ntarget: *d', 'mysql', undefined)).rejects.toThrow('Could not set');
});
