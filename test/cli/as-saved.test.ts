import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jupyter } from '../host/jupyter';
import { type Files, folderWith } from '../host/temporary-folder';
import { runJson } from './run';

const load = (name: string) => `CREATE TABLE \${layer}.${name} AS\nSELECT \`größe\` FROM raw_\${region}.item`;
const magic = (text: string) => text.replace(/^/gm, '# MAGIC ');

/** Each form writes one table, whose name needs both the bundle and the configuration. */
const CLEAN: Record<string, string> = {
  'plain.sql': load('plain'),
  'cells.sql': `-- Databricks notebook source\nSELECT 1\n\n-- COMMAND ----------\n\n${load('cells')}\n`,
  'magic.py': `# Databricks notebook source\n${magic('%md\nText')}\n\n# COMMAND ----------\n\n${magic(`%sql\n${load('magic')}`)}\n`,
  'job.py': `if True:\n    spark.sql("""${load('job')}""")\n`,
  'jupyter.ipynb': jupyter([`%sql\n${load('jupyter')}`]),
  'databricks.yml': '# Größe\nvariables:\n  layer:\n    default: silver\n',
  'lineage-lens.yml': '# Größe\nvariables:\n  region: eu\n',
};
const isYaml = (path: string) => path.endsWith('.yml');

const SAVED: Record<string, (text: string, path: string) => Files> = {
  'as they are': (text, path) => ({ [path]: text }),
  'with a byte order mark': (text, path) => ({ [path]: `\ufeff${text}` }),
  'as UTF-16': (text, path) => ({ [path]: Buffer.from(`\ufeff${text}`, 'utf16le') }),
  'as big-endian UTF-16 with no mark': (text, path) => ({ [path]: Buffer.from(text, 'utf16le').swap16() }),
  'as Windows-1252': (text, path) => ({ [path]: Buffer.from(text, 'latin1') }),
  'with CRLF': (text, path) => ({ [path]: text.replaceAll('\n', '\r\n') }),
  'with CR': (text, path) => ({ [path]: text.replaceAll('\n', '\r') }),
  'with tabs': (text, path) => ({ [path]: /yml|ipynb/.test(path) ? text : text.replace(/ +/g, '\t') }),
  'with no-break spaces': (text, path) => ({ [path]: text.replaceAll(' ', '\u00a0') }),
  'in lower case': (text, path) => ({ [path]: text.replace(/[A-Z]{2,}/g, (word) => word.toLowerCase()) }),
  'under upper-case names in other scripts': (text, path) => ({
    [isYaml(path) ? path : `售 данные/${path.toUpperCase()}`]: text,
  }),
};

test.each(Object.entries(SAVED))('every form is read when saved %s', (_, save) => {
  const root = folderWith(Object.assign({}, ...Object.entries(CLEAN).map(([path, text]) => save(text, path))));
  if (process.platform !== 'win32') symlinkSync('.', join(root, 'loop'));
  const columns = [{ name: 'größe', sources: [{ table: 'raw_eu.item', column: 'größe' }] }];
  const written = ['cells', 'job', 'jupyter', 'magic', 'plain'].map((name) => ({ name: `silver.${name}`, columns }));
  expect(runJson(root, 'graph')).toMatchObject({ tables: [{ name: 'raw_eu.item' }, ...written], gaps: [] });
});

test('an empty file of any form holds nothing, and binary junk is a gap that says so', () => {
  const paths = [...Object.keys(CLEAN), 'sales.lvdash.json'];
  expect(runJson(Object.fromEntries(paths.map((path) => [path, ''])), 'graph')).toMatchObject({ tables: [], gaps: [] });

  const junk = Uint8Array.from({ length: 256 }, (_, index) => index);
  const readable = paths.filter((path) => path !== 'lineage-lens.yml').sort();
  expect(runJson(Object.fromEntries(readable.map((path) => [path, junk])), 'graph').gaps).toMatchObject(
    readable.map((file) => ({ file, kind: 'unreadable', message: expect.stringContaining('binary') })),
  );
});
