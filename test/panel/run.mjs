// Tests the graph page in a real browser: `npm run test:panel [-- TEXT]`. TEXT keeps only the tests whose names hold it.
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { pageBundles } from '../../scripts/bundles.mjs';

process.chdir(fileURLToPath(new URL('../..', import.meta.url)));
const [script, style] = await Promise.all(
  pageBundles.map(async (options) => {
    const { outputFiles } = await build({ ...options, write: false });
    return outputFiles.find(({ path }) => !path.endsWith('.map')).text;
  }),
);
await build({
  entryPoints: ['test/panel/main.ts'],
  outfile: 'out/panel/main.cjs',
  bundle: true,
  platform: 'node',
  packages: 'external',
  sourcemap: 'inline',
});

process.setSourceMapsEnabled(true);
const { main } = createRequire(import.meta.url)('../../out/panel/main.cjs');
process.exitCode = await main({ script, style }, process.argv[2] ?? '');
