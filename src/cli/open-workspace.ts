import { opendirSync } from 'node:fs';
import { resolve } from 'node:path';
import { FileFilter, loadConfig, readContent } from '../host';
import { causeOf } from '../host/io-error';
import { UserError } from '../model/user-error';
import { isAnalysable, LineageService } from '../service';
import type { CommonOptions } from './options';
import { printable } from './output/printable';
import { writeLines } from './output/write';

/** A service that holds every file under the root. */
export async function openWorkspace(options: CommonOptions): Promise<LineageService> {
  const root = resolve(options.root ?? '.');
  requireFolder(root);
  const config = await loadConfig(root);
  const service = new LineageService({ ...config, dialect: options.dialect ?? config.dialect });

  const paths = new FileFilter(root, config, isAnalysable).list();
  for (const path of paths) service.setFile(path, readContent(root, path));
  if (paths.length === 0) {
    const cure = 'Check --root, .gitignore, and include and exclude in lineage-lens.yml.';
    await writeLines(process.stderr, [`warning: Found no SQL files in ${printable(root)}. ${cure}`]);
  }
  return service;
}

function requireFolder(root: string): void {
  try {
    opendirSync(root).closeSync();
  } catch (error) {
    throw new UserError(`Cannot open ${root}: ${causeOf(error)}. Give --root a folder of SQL files.`);
  }
}
