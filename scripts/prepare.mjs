// Builds the command when npm installs this package from a git URL, which holds no dist/.
import { execSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './project.mjs';

/** npm links a global git install to its temporary clone, deletes the clone, and reports success. */
function isLinkedToTemporaryClone() {
  const { _PACOTE_NO_PREPARE_: isGitInstall, npm_config_global_prefix: prefix } = process.env;
  if (!isGitInstall || !prefix) return false;
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'lineage-lens');
  return existsSync(installed) && realpathSync(installed) === projectRoot;
}

if (isLinkedToTemporaryClone()) {
  console.error('To install Lineage Lens globally from a git URL, run: npm install -g --install-links <URL>');
  process.exit(1);
}

// npm also runs this after `npm ci` in a checkout, where the scripts that need a build make their own.
if (process.env.npm_command !== 'ci') {
  // A global install, which is what pre-commit makes, brings no devDependencies.
  if (!existsSync(join(projectRoot, 'node_modules', 'esbuild'))) {
    const flags = '--global=false --include=dev --ignore-scripts --no-audit --no-fund';
    execSync(`npm ci ${flags}`, { cwd: projectRoot, stdio: 'inherit' });
  }
  await import('./build.mjs');
}
