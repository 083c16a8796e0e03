// Builds the bytecode that src/cli/code-cache.ts loads.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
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

export async function writeCodeCache(file) {
  const { code } = transformSync(readFileSync(join(projectRoot, loader), 'utf8'), { loader: 'ts' });
  const module = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  module.writeCodeCache(dist, file);
}
