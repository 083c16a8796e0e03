import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { copyExampleCode } from '../../example';
import { gitIn } from './git';

const QUIET_EDITOR = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.enableExperiments': false,
  'workbench.colorTheme': 'Default Dark Modern',
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'editor.minimap.enabled': false,
  'files.autoSave': 'off',
  'git.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
};

/** A temporary folder with an editor profile and a committed copy of the example, so that tests may change anything. */
export class Sandbox {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'lineage-lens-')));
  // The name holds characters that a URI or a Markdown link must escape.
  readonly warehouse = join(this.root, 'données (2) 100%', 'warehouse');
  readonly profileArguments = ['--user-data-dir', join(this.root, 'data'), '--extensions-dir', join(this.root, 'ext')];

  static async during(work: (sandbox: Sandbox) => Promise<void>): Promise<void> {
    const sandbox = new Sandbox();
    try {
      copyExampleCode('examples/warehouse', sandbox.warehouse);
      gitIn(sandbox.warehouse, 'init', '--initial-branch=main');
      gitIn(sandbox.warehouse, 'add', '.');
      gitIn(sandbox.warehouse, 'commit', '--message=Start');
      sandbox.write('data/User/settings.json', JSON.stringify(QUIET_EDITOR));
      await work(sandbox);
    } finally {
      rmSync(sandbox.root, { recursive: true, force: true, maxRetries: 5 });
    }
  }

  /** Returns the file's full path. */
  write(path: string, text: string): string {
    const file = join(this.root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
    return file;
  }
}
