import { expect, it } from 'vitest';
import manifest from '../../package.json';
import { SEVERITIES } from '../../src/model/finding';
import { SQL_ENDINGS } from '../../src/model/sql-endings';
import { describeRules } from '../../src/service';

it("package.json has a severity setting for each rule, with the rule's own default", () => {
  const settings = Object.entries(manifest.contributes.configuration.properties).filter(([key]) =>
    key.startsWith('lineageLens.rules.'),
  );
  const expected = describeRules().map(({ name, severity }) => [
    `lineageLens.rules.${name}`,
    expect.objectContaining({ default: severity, enum: [...SEVERITIES, 'off'] }),
  ]);
  expect(Object.fromEntries(settings)).toEqual(Object.fromEntries(expected));
});

it('package.json activates the extension and its menus for every ending of a SQL file', () => {
  const endings = [...SQL_ENDINGS.keys()];
  expect(manifest.activationEvents.join()).toContain(endings.slice(1).join());
  for (const { when } of manifest.contributes.menus['editor/context']) expect(when).toContain(endings.join('|'));
});

it('package.json describes every setting', () => {
  for (const [key, setting] of Object.entries(manifest.contributes.configuration.properties))
    expect('description' in setting ? setting.description : setting.markdownDescription, key).toMatch(/\w\.$/);
});

it("the walkthrough's buttons run commands that package.json declares", () => {
  const { commands, views, walkthroughs } = manifest.contributes;
  const declared = [...commands.map(({ command }) => command), ...views.lineageLens.map(({ id }) => `${id}.focus`)];
  const linked = [...JSON.stringify(walkthroughs).matchAll(/command:([\w.]+)/gi)].map(([, command]) => command);
  expect(linked).not.toEqual([]);
  expect(declared).toEqual(expect.arrayContaining(linked));
});
