// Builds the bytecode that src/cli/code-cache.ts loads.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './project.mjs';

const dist = join(projectRoot, 'dist');
const loader = 'src/cli/code-cache.ts';

/** The text of a module that stands for a bundle beside it, and loads that bundle through its cache. */
export function cachedModule(file) {
  const contents = `module.exports = require('./${loader}').requireCached(__dirname, '${file}');`;
  return { contents, resolveDir: projectRoot };
}

export function removeCodeCaches() {
  for (const file of existsSync(dist) ? readdirSync(dist) : []) if (file.endsWith('.cache')) rmSync(join(dist, file));
}

/** In a process of its own, since a command prints. Without a cache, the bundle only starts more slowly. */
export function writeCodeCache(file) {
  const args = [join(projectRoot, 'scripts/rehearse.mjs'), join(projectRoot, loader), dist, file];
  try {
    execFileSync(process.execPath, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  } catch {
    console.warn(`Could not run ${file} on the example, so its bytecode is not saved.`);
  }
}
