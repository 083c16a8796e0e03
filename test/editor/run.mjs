// Tests the extension in a real editor: `npm run test:editor [-- host|browser [TEXT]]`.
// TEXT keeps only the tests whose names hold it.
import { execSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('../..', import.meta.url)));
execSync('npm run --silent build', { stdio: 'inherit' });

// Imported only now, because on a fresh clone the build installs it.
const { build } = await import('esbuild');
await build({
  entryPoints: { main: 'test/editor/main.ts', host: 'test/editor/host/index.ts' },
  outdir: 'out/editor',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  packages: 'external',
  sourcemap: 'inline',
});

process.setSourceMapsEnabled(true);
const { main } = createRequire(import.meta.url)('../../out/editor/main.cjs');
process.exitCode = await main(process.argv.slice(2));
