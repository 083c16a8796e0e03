// Builds dist/. With --watch, builds again on every change.
import { buildAll, watchAll } from './bundles.mjs';
import { isBuilt } from './project.mjs';

if (process.argv.includes('--watch')) {
  await watchAll();
} else if (!isBuilt) {
  const failed = await buildAll();
  if (failed.length > 0) {
    console.error(`Could not build ${failed.join(', ')}.`);
    process.exitCode = 1;
  }
}
