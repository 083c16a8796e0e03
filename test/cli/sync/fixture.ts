import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Files, folderWith } from '../../host/temporary-folder';
import { run } from '../run';

export const STORE = '.lineage-lens/databricks.json';
export const SYNC = ['sync', 'databricks', '--from', 'export'];

export const CODE = {
  'lineage-lens.yml': 'defaultCatalog: prod\n',
  'gold.sql': 'CREATE TABLE gold.fact AS SELECT amount AS total FROM silver.sale;\n',
};

export const HEADER = 'source_table_full_name,target_table_full_name,event_time';

export function csv(...lines: string[]) {
  return `${lines.join('\n')}\n`;
}

export function jsonl(...rows: object[]) {
  return csv(...rows.map((row) => JSON.stringify(row)));
}

export function workspaceWith(exported: Files, files: Files = {}) {
  const inFolder = Object.entries(exported).map(([name, content]) => [`export/${name}`, content]);
  return folderWith({ ...CODE, ...Object.fromEntries(inFolder), ...files });
}

export function storedText(root: string) {
  return readFileSync(join(root, STORE), 'utf8');
}

export function stored(root: string) {
  return JSON.parse(storedText(root));
}

/** `prod.silver.sale.amount > prod.gold.fact.total ×2` */
export function edgesIn(root: string): string[] {
  const spell = (end, column) =>
    [end.parts?.join('.') ?? end.path ?? `${end.type} ${end.id}`.trim(), column].filter(Boolean).join('.');
  return stored(root).edges.map(
    ({ from, to, fromColumn, toColumn, runs }) =>
      `${spell(from, fromColumn)} > ${spell(to, toColumn)}${runs ? ` ×${runs.count}` : ''}`,
  );
}

export function synced(exported: Files, files: Files = {}) {
  const root = workspaceWith(exported, files);
  return { root, ...run(root, ...SYNC) };
}
