// Lets `npm start`, `npm test` and `npm run build` work on a fresh clone.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './project.mjs';

if (!existsSync(join(projectRoot, 'node_modules', 'esbuild'))) {
  console.error('Installing the dependencies. This happens once.');
  // It sets its own log level, or it would inherit `npm run --silent` and fail without saying why.
  execSync('npm ci --include=dev --no-audit --no-fund --loglevel=error', { cwd: projectRoot, stdio: 'inherit' });
}
