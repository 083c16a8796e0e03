import { expect, test } from 'vitest';
import { addExpectation, parseConfig } from '../../src/host';

const ENTRY = { column: 'g.t.c', rule: 'Why: so', sources: ['s.t.a', 's.t.b'] };
const item = (indent: string) =>
  `${indent}- column: g.t.c\n${indent}  rule: "Why: so"\n${indent}  sources: [s.t.a, s.t.b]\n`;
const FLOW = '{column: g.t.c, rule: "Why: so", sources: [s.t.a, s.t.b]}';

test('each rule knows its line, and needs no words', async () => {
  const text = '# Rules\r\nexpect:\r\n  - column: a.b\r\n    sources: []\r\n\r\n  - { column: c.d, sources: [a.b] }';
  expect((await parseConfig(text)).expect).toEqual([
    { column: 'a.b', sources: [], line: 2 },
    { column: 'c.d', sources: ['a.b'], line: 5 },
  ]);
});

test('a rule without sources is an error on its line', async () => {
  await expect(parseConfig('expect:\n  - column: a.b')).rejects.toThrow(':2: "expect.sources" must be a list');
});

test.each([
  ['no file', undefined, `expect:\n${item('  ')}`],
  ['no rules', "dialect:   'x'  # why", `dialect:   'x'  # why\nexpect:\n${item('  ')}`],
  ['CRLF', '# a\r\n', `# a\nexpect:\n${item('  ')}`.replaceAll('\n', '\r\n')],
  ['an empty list', 'expect: [] # none\ndialect: x\n', `expect: # none\n${item('  ')}dialect: x\n`],
  ['a flow mapping', '{ dialect: x }', `{ dialect: x, expect: [${FLOW}] }`],
  ['a flow list', 'expect: [{column: a.b, sources: []}]', `expect: [{column: a.b, sources: []}, ${FLOW}]`],
  [
    'other rules',
    'expect:\n- column: a.b\n  sources: [] # kept\n\n# next\ndialect: x\n',
    `expect:\n- column: a.b\n  sources: [] # kept\n${item('')}\n# next\ndialect: x\n`,
  ],
  [
    'a rule for the column',
    'expect:\n  - column: G.T.`c`\n    sources: [x.y] # kept\n    rule: Mine\n',
    'expect:\n  - column: G.T.`c`\n    sources: [s.t.a, s.t.b] # kept\n    rule: Mine\n',
  ],
  [
    'sources on lines of their own',
    'expect:\n  - column: g.t.c\n    sources:\n      - x.y\n      - s.t.a # kept\n    rule: Mine\n',
    'expect:\n  - column: g.t.c\n    sources:\n      - s.t.a # kept\n      - s.t.b\n    rule: Mine\n',
  ],
])('records a rule in a configuration with %s', async (_, before, after) => {
  expect(await addExpectation(before, ENTRY)).toBe(after);
});

test('long and quoted names survive', async () => {
  const entry = { column: '`a b`.c', rule: 'One\ntwo', sources: ['`x, y`.z', 'long.'.repeat(30)] };
  expect((await parseConfig(await addExpectation('', entry))).expect).toMatchObject([entry]);
});

test('refuses a broken file, and an edit that would change another rule', async () => {
  await expect(addExpectation('a: [', ENTRY)).rejects.toThrow('not valid YAML');
  const shared = 'expect:\n  - { column: g.t.c, sources: &s [a.b] }\n  - { column: d.e, sources: *s }';
  await expect(addExpectation(shared, ENTRY)).rejects.toThrow('without changing the rest');
});
