// Builds the command when npm installs this package from a git URL, which holds no dist/.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './project.mjs';

// npm also runs this after `npm ci` in a checkout, where the scripts that need a build make their own.
if (process.env.npm_command !== 'ci') {
  // A global install, which is what pre-commit makes, brings no devDependencies.
  if (!existsSync(join(projectRoot, 'node_modules', 'esbuild'))) {
    const flags = '--global=false --include=dev --ignore-scripts --no-audit --no-fund';
    execSync(`npm ci ${flags}`, { cwd: projectRoot, stdio: 'inherit' });
  }
  await import('./build.mjs');
}
