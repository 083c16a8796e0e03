import { expect, it } from 'vitest';
import { impactBody, impactPage } from '../../src/extension/impact-html';

it("the impact report's page shows the workspace's text as text", () => {
  const text = '"><a href="x">';
  const start = { line: 0, character: 0 };
  const location = { file: text, range: { start, end: start } };
  const named = { table: text, column: text, layer: null, location, reason: text };
  const body = impactBody(
    {
      changes: [{ ...named, kind: 'column-dropped', description: text, feeds: [text] }],
      consumers: [
        { ...named, name: text, effect: 'breaks', places: [location], causes: [0], via: [], acknowledged: text },
      ],
      literals: [{ ...named, text, kind: 'constant', acknowledged: true }],
      gaps: [{ kind: 'syntax', message: text, location }],
      basis: text,
    },
    { root: text },
  );
  const page = impactPage(text, body, 'nonce');
  expect(page).toContain('&#34;&#62;&#60;a href=&#34;x&#34;&#62;');
  expect(page).not.toContain('href="x"');
});
