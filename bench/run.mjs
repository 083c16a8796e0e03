// Builds the product, then runs one benchmark (`node bench/run.mjs graph`), or with no name those of `npm run bench`.
import { execSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const [chosen] = process.argv.slice(2);
process.chdir(fileURLToPath(new URL('..', import.meta.url)));
execSync('npm run --silent build', { stdio: 'inherit' });

// Imported only now, because on a fresh clone the build installs it.
const { build } = await import('esbuild');
for (const name of chosen ? [chosen] : ['cold', 'editor']) {
  const outfile = `out/bench/${name}.cjs`;
  await build({ entryPoints: [`bench/${name}.ts`], outfile, bundle: true, platform: 'node', packages: 'external' });
  await createRequire(import.meta.url)(`../${outfile}`).main();
}
