import { isUtf8 } from 'node:buffer';
import { chmodSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../model/user-error';
import { attempt, causeOf } from '../io-error';
import {
  CHAINING_HOOK,
  EARLIER_HOOK,
  EMPTY_HOOK,
  type HookCommand,
  isShellScript,
  quoted,
  withCheck,
} from './hook-script';

export interface HookInstallation {
  readonly file: string;
  /** `extended` edits a shell script in place; `chained` moves any other hook to `earlier`, and runs it from there. */
  readonly outcome: 'created' | 'extended' | 'chained' | 'unchanged';
  readonly earlier: string;
}

/** One program often serves every hook, and tells them apart by the name that it was started under. */
const READS_ITS_NAME = /basename|argv\[0\]|\$\{?0[#%]|PROGRAM_NAME/i;

/** Makes the pre-commit hook in this folder run the command, and then whatever it ran before. Throws a UserError. */
export function installHook(folder: string, command: HookCommand): HookInstallation {
  const file = join(folder, 'pre-commit');
  const earlier = join(folder, EARLIER_HOOK);
  try {
    mkdirSync(folder, { recursive: true });
    return { file, earlier, outcome: install(file, earlier, command) };
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`Could not write ${file}: ${causeOf(error)}. Check its permissions, and core.hooksPath.`);
  }
}

function install(file: string, earlier: string, command: HookCommand): HookInstallation['outcome'] {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) {
    replace(file, withCheck(EMPTY_HOOK, command), 0o755);
    return 'created';
  }

  const bytes = attempt(() => readFileSync(file)) ?? Buffer.alloc(0);
  const text = bytes.toString();
  // A link's target is someone else's file, and a hook that is not executable must stay switched off.
  const isActive = process.platform === 'win32' || (stats.mode & 0o100) !== 0;
  if (stats.isFile() && isActive && isUtf8(bytes) && isShellScript(text)) {
    const edited = withCheck(text, command);
    if (edited === text) return 'unchanged';
    replace(file, edited, stats.mode);
    return 'extended';
  }

  const cure = `Make it run this itself: lineage-lens ${command.args.map(quoted).join(' ')}`;
  if (isActive && READS_ITS_NAME.test(text)) {
    throw new UserError(`${file} seems to depend on its own name, so it cannot be moved aside. ${cure}`);
  }
  if (lstatSync(earlier, { throwIfNoEntry: false })) {
    throw new UserError(`${file} cannot be moved aside, because ${earlier} exists. ${cure}`);
  }
  replace(file, withCheck(CHAINING_HOOK, command), 0o755, earlier);
  return 'chained';
}

/** Git never sees half a script, and nothing moves until the new one is on the disk. */
function replace(file: string, text: string, mode: number, keepAs?: string): void {
  const draft = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text, { flag: 'wx' });
    chmodSync(draft, mode);
    if (keepAs !== undefined) renameSync(file, keepAs);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}
