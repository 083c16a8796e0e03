// Runs `graph` on the example, and saves the bytecode of what it called.
//   node scripts/rehearse.mjs LOADER FOLDER BUNDLE
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import v8 from 'node:v8';
import { transformSync } from 'esbuild';
import { projectRoot } from './project.mjs';

const [loader, folder, bundle] = process.argv.slice(2);
const { code } = transformSync(readFileSync(loader, 'utf8'), { loader: 'ts' });
const { writeCodeCache } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

// V8 takes a cache only under the flags that it was made with, and a command sets its own after that.
v8.setFlagsFromString = () => undefined;

await writeCodeCache(folder, bundle, ({ printGraph }) =>
  printGraph(undefined, { root: join(projectRoot, 'examples/warehouse'), format: 'json' }),
);
