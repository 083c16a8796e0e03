import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FileFilter, loadConfig, readContent } from '../../src/host';
import * as kinds from '../../src/source/file-kinds';
import { folderWith } from './temporary-folder';

test("dbt's two artifacts are read though git ignores them, and nothing else that a tool generated", () => {
  const wanted = ['dbt/dbt_project.yml', 'dbt/target/catalog.json', 'dbt/target/manifest.json', 'other/target/a.sql'];
  const generated = [
    'dbt/target/a.sql',
    'dbt/target/compiled/a.sql',
    'dbt/dbt_packages/utils/a.sql',
    'other/target/manifest.json',
    '.databricks/bundle/a.sql',
    '.ipynb_checkpoints/a.ipynb',
  ];
  for (const ignored of ['', 'dbt/target/', '*.json']) {
    const all = [...wanted, ...generated];
    const root = folderWith({ ...Object.fromEntries(all.map((path) => [path, ''])), '.gitignore': ignored });
    expect(new FileFilter(root, {}, kinds).list()).toEqual(wanted);
    expect(all.filter((path) => new FileFilter(root, {}, kinds).accepts(path))).toEqual(wanted);
    expect(new FileFilter(root, { exclude: ['dbt/'] }, kinds).list()).toEqual(['other/target/a.sql']);
  }
});

test('of a seed only the first record is read, whatever its size', () => {
  const root = folderWith({
    'huge.csv': `id,größe\r\n${'1,ö\r\n'.repeat(20_000)}`,
    'wide.csv': Buffer.from('\ufeffid,"two\nlines"\n1,2\n', 'utf16le'),
  });
  truncateSync(join(root, 'huge.csv'), 60 * 1024 * 1024);
  expect(readContent(root, 'huge.csv')).toBe('id,größe');
  expect(readContent(root, 'wide.csv')).toBe('id,"two\nlines"');
});

test('a configuration under a near name is not passed over in silence', async () => {
  await expect(loadConfig(folderWith({ 'lineage-lens.yaml': '' }))).rejects.toThrow('Rename it to lineage-lens.yml');
});
