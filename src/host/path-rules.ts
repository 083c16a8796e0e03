import { existsSync } from 'node:fs';
import { join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import type { Config } from '../model/config';
import { GitIgnores } from './git-ignores';

/** What the analysis wants. The host itself knows no kinds of file. */
export interface FileKinds {
  readonly isAnalysable: (path: string) => boolean;
  /** Says how code is to be read, so `include` does not cut it off. */
  readonly isSupport: (path: string) => boolean;
  /** Wanted from a dbt project's target folder, even though git ignores it. */
  readonly isDbtArtifact: (path: string) => boolean;
}

export const DBT_PROJECT_FILE = 'dbt_project.yml';

const NEVER_ENTERED = new Set([
  '..',
  '.git',
  'node_modules',
  '.venv',
  'site-packages',
  'dbt_packages',
  '.databricks',
  '.ipynb_checkpoints',
]);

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
    private readonly kinds: FileKinds,
  ) {
    this.include = compile(config.include);
    this.exclude = compile(config.exclude);
    this.ignoresByFolder.set('', GitIgnores.atRoot(root));
  }

  allowsFolder(folder: string): boolean {
    if (!this.isDbtTarget(folder)) return this.ignoresIn(folder) !== undefined;
    return !this.exclude?.ignores(folder) && this.allowsFolder(splitOffName(folder.slice(0, -1))[0]);
  }

  allowsFile(path: string): boolean {
    const { isAnalysable, isSupport, isDbtArtifact } = this.kinds;
    if (!isAnalysable(path) || this.exclude?.ignores(path)) return false;
    if (this.include?.ignores(path) === false && !isSupport(path)) return false;
    const [folder, name] = splitOffName(path);
    if (isDbtArtifact(path)) return this.isDbtTarget(folder) && this.allowsFolder(folder);
    return this.ignoresIn(folder)?.ignores(name) === false;
  }

  /** It holds a compiled copy of every model. */
  private isDbtTarget(folder: string): boolean {
    const [parent, name] = splitOffName(folder.slice(0, -1));
    return name === 'target' && existsSync(join(this.root, parent, DBT_PROJECT_FILE));
  }

  private ignoresIn(folder: string): GitIgnores | undefined {
    if (!this.ignoresByFolder.has(folder)) this.ignoresByFolder.set(folder, this.enter(folder));
    return this.ignoresByFolder.get(folder);
  }

  private enter(folder: string): GitIgnores | undefined {
    const [parent, name] = splitOffName(folder.slice(0, -1));
    if (name === '' || NEVER_ENTERED.has(name) || this.exclude?.ignores(folder) || this.isDbtTarget(folder))
      return undefined;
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
