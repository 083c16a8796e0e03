import { existsSync } from 'node:fs';
import { join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import type { Config } from '../model/config';
import { GitIgnores } from './git-ignores';

const NEVER_ENTERED = new Set(['..', '.git', 'node_modules', '.venv', 'site-packages']);

/** Virtual environments go by many names, so they are known by what they hold. */
const ENVIRONMENT_MARKERS = ['pyvenv.cfg', 'conda-meta'];

/** Which paths belong to the workspace, whether or not they exist. A folder's path is empty or ends in `/`. */
export class PathRules {
  private readonly include: Ignore | undefined;
  private readonly exclude: Ignore | undefined;
  /** Undefined for a folder that is left out. */
  private readonly ignoresByFolder = new Map<string, GitIgnores | undefined>();

  constructor(
    private readonly root: string,
    config: Config,
    private readonly isAnalysable: (path: string) => boolean,
  ) {
    this.include = compile(config.include);
    this.exclude = compile(config.exclude);
    this.ignoresByFolder.set('', GitIgnores.atRoot(root));
  }

  allowsFolder(folder: string): boolean {
    return this.ignoresIn(folder) !== undefined;
  }

  allowsFile(path: string): boolean {
    if (!this.isAnalysable(path) || this.exclude?.ignores(path) || this.include?.ignores(path) === false) return false;
    const [folder, name] = splitOffName(path);
    return this.ignoresIn(folder)?.ignores(name) === false;
  }

  private ignoresIn(folder: string): GitIgnores | undefined {
    if (!this.ignoresByFolder.has(folder)) this.ignoresByFolder.set(folder, this.enter(folder));
    return this.ignoresByFolder.get(folder);
  }

  private enter(folder: string): GitIgnores | undefined {
    const [parent, name] = splitOffName(folder.slice(0, -1));
    if (name === '' || NEVER_ENTERED.has(name) || this.exclude?.ignores(folder)) return undefined;
    const outer = this.ignoresIn(parent);
    if (!outer || outer.ignores(`${name}/`)) return undefined;
    if (ENVIRONMENT_MARKERS.some((marker) => existsSync(join(this.root, folder, marker)))) return undefined;
    return outer.enter(name);
  }
}

function compile(patterns: readonly string[] | undefined): Ignore | undefined {
  return patterns?.length ? ignore({ allowRelativePaths: true }).add(patterns) : undefined;
}

function splitOffName(path: string): [folder: string, name: string] {
  const nameStart = path.lastIndexOf('/') + 1;
  return [path.slice(0, nameStart), path.slice(nameStart)];
}
