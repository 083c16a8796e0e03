import { describe, expect, test } from 'vitest';
import { loadConfig, parseConfig } from '../../src/host';
import { UserError } from '../../src/model/user-error';
import { folderWith } from './temporary-folder';

async function complaint(text: string): Promise<string> {
  const error = await parseConfig(text).catch((error) => error);
  expect(error).toBeInstanceOf(UserError);
  return error.message;
}

describe('loading', () => {
  test('a folder needs no configuration', async () => {
    expect(await loadConfig(folderWith({}))).toEqual({});
  });

  test('a file of comments is an empty configuration', async () => {
    expect(await loadConfig(folderWith({ 'lineage-lens.yml': '# nothing yet\n' }))).toEqual({});
  });

  test('every key is read', async () => {
    const text = [
      'dialect: databricks',
      'defaultCatalog: prod',
      'defaultSchema: staging',
      'include: [sql/]',
      'exclude: ["*.old.sql"]',
      'layers:',
      '  gold: { tables: ["marts.*"], paths: [reports/] }',
      '  none: { tables: [gold.scratch] }',
      'rules:',
      '  gold-literal: error',
      '  gap: off',
    ].join('\n');
    expect(await loadConfig(folderWith({ 'lineage-lens.yml': text }))).toEqual({
      dialect: 'databricks',
      defaultCatalog: 'prod',
      defaultSchema: 'staging',
      include: ['sql/'],
      exclude: ['*.old.sql'],
      layers: { gold: { tables: ['marts.*'], paths: ['reports/'] }, none: { tables: ['gold.scratch'] } },
      rules: { 'gold-literal': 'error', gap: 'off' },
    });
  });

  test.each(['\r\n', '\r'])('UTF-16 with %j between the lines reads like any other file', async (newline) => {
    const bytes = Buffer.from(`\ufeffdefaultCatalog: prod${newline}defaultSchema: größe${newline}`, 'utf16le');
    expect(await loadConfig(folderWith({ 'lineage-lens.yml': bytes }))).toEqual({
      defaultCatalog: 'prod',
      defaultSchema: 'größe',
    });
  });

  test('a configuration that cannot be read is an error, not an empty one', async () => {
    const loading = loadConfig(folderWith({ 'lineage-lens.yml': new Uint8Array([0, 0, 1, 2, 0, 0, 3, 0]) }));
    await expect(loading).rejects.toThrow('lineage-lens.yml: The file holds binary data, not text.');
  });
});

describe('mistakes', () => {
  test.each([
    [
      'dialect: databricks\n\ndefaultCatalogue: prod',
      '3: Unknown key "defaultCatalogue". The nearest is "defaultCatalog".',
    ],
    ['layers:\n  gold:\n    table: [a]', '3: Unknown key "table". The nearest is "tables".'],
    ['layers:\n  sliver: {}', '2: Unknown key "sliver". The nearest is "silver".'],
    ['rules:\n  gap: off\n  gold_literals: off', '3: Unknown key "gold_literals". The nearest is "gold-literal".'],
    ['rules:\n  gap: loud', '2: "rules.gap" must be one of error, warning, information, hint, off.'],
    ['\nexclude: old/', '2: "exclude" must be a list, as in [first, second].'],
    ['include:\n  - a\n  - 2024', '3: Each item of "include" must be text.'],
    ['defaultSchema: ""', '1: "defaultSchema" must be text that is not empty.'],
    ['layers:\n  gold: [a]', '2: "layers.gold" must be a mapping, with keys among tables, paths.'],
    ['dialect: databricks\nexclude:\n  - *.sql', '3: Could not expand this alias. Quote a value that starts with *.'],
  ])('%j is explained, with its line', async (text, message) => {
    expect(await complaint(text)).toBe(`lineage-lens.yml:${message}`);
  });

  test('the first mistake in the file is the one reported', async () => {
    expect(await complaint('exclud: []\ndialect: 3')).toContain(':1: Unknown key "exclud"');
  });

  test('a file that is not a mapping says which keys it takes', async () => {
    expect(await complaint('- databricks')).toMatch(/:1: The file must be a mapping, with keys among dialect, /);
  });

  test.each([
    ['dialect: a\ndialect: b', 2],
    ['rules:\n\tgap: off', 2],
    ['dialect: a\nexclude: [a, b', 2],
  ])('broken YAML %j gives one line', async (text, line) => {
    expect(await complaint(text)).toMatch(new RegExp(`^lineage-lens.yml:${line}: This is not valid YAML: .+$`));
  });
});
