import { expect, it } from 'vitest';
import manifest from '../../package.json';
import { SEVERITIES } from '../../src/model/finding';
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
