import { realpathSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Config } from '../model/config';
import { findFiles } from './find-files';
import { attempt } from './io-error';
import { type FileKinds, PathRules } from './path-rules';

/**
 * Decides which files make up a workspace. Paths are relative to the root, with `/`.
 * It remembers the ignore files that it has read, so make a new one when one of them or the configuration changes.
 */
export class FileFilter {
  private readonly root: string;
  private readonly rules: PathRules;
  private pathsByLocation = new Map<string, string>();

  constructor(root: string, config: Config, kinds: FileKinds) {
    this.root = attempt(() => realpathSync(root)) ?? resolve(root);
    this.rules = new PathRules(this.root, config, kinds);
  }

  /** Whether a file at this path belongs to the workspace. It need not exist. */
  accepts(path: string): boolean {
    return this.rules.allowsFile(path) && !this.isSecondPathToAFile(path);
  }

  /** As `accepts`, by the path alone, for a revision whose links may differ from those on the disk. */
  allows(path: string): boolean {
    return this.rules.allowsFile(path);
  }

  /**
   * Every file of the workspace, sorted. A folder that could not be listed stands among them, ending in `/`:
   * `readContent` answers `unreadable` for it, so it becomes a gap like any file that could not be read.
   */
  list(): string[] {
    this.pathsByLocation = findFiles(this.root, this.rules);
    return [...this.pathsByLocation.values()].sort();
  }

  private isSecondPathToAFile(path: string): boolean {
    const location = attempt(() => realpathSync(join(this.root, path)));
    if (location === undefined) return false;
    const first = this.pathsByLocation.get(location) ?? relative(this.root, location).replaceAll(sep, '/');
    return first !== path && !isAbsolute(first) && this.rules.allowsFile(first);
  }
}
