import { realpathSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import type { FileContent } from '../../model/file-content';
import { UserError } from '../../model/user-error';
import { attempt } from '../io-error';
import { commitListing, indexListing } from './entries';
import type { Git } from './git';
import { gitAtTop } from './locate';
import { commitNamed, mergeBase } from './merge-base';
import { Snapshot } from './snapshot';
import { workingChanges } from './working-changes';

/**
 * The git repository around a root, read only. Paths are relative to the root, with `/`. An undefined commit is the
 * empty revision before the first. A method rejects with a UserError if git fails.
 */
export class Repository {
  private latest: { readonly commit: string; readonly snapshot: Snapshot } | undefined;

  /** @param prefix The way from the top of the work tree to the root: empty, or ending in `/`. */
  private constructor(
    private readonly git: Git,
    readonly prefix: string,
  ) {}

  /** Undefined if there is no git, or the root is in no repository. */
  static async open(root: string): Promise<Repository | undefined> {
    try {
      return await Repository.require(root);
    } catch (error) {
      if (error instanceof UserError) return undefined;
      throw error;
    }
  }

  /** As `open`, but rejects with the reason. */
  static async require(root: string): Promise<Repository> {
    const location = attempt(() => realpathSync.native(root)) ?? resolve(root);
    const git = await gitAtTop(location);
    const way = relative(git.folder, location).replaceAll(sep, '/');
    return new Repository(git, way && `${way}/`);
  }

  get top(): string {
    return this.git.folder;
  }

  /** Undefined before the first commit. */
  head(): Promise<string | undefined> {
    return this.git.lookUp('rev-parse', '--verify', '--quiet', 'HEAD');
  }

  /** When the last commit was made, in seconds since 1970. */
  async headTime(): Promise<number | undefined> {
    const head = await this.head();
    const commit = head && (await this.git.lookUp('cat-file', 'commit', head));
    const [, seconds] = /^committer .* (\d{1,11}) \S+$/m.exec(commit ?? '') ?? [];
    return seconds === undefined ? undefined : Number(seconds);
  }

  mergeBase(ref: string): Promise<string | undefined> {
    return mergeBase(this.git, ref);
  }

  async isMerging(): Promise<boolean> {
    return (await commitNamed(this.git, 'MERGE_HEAD')) !== undefined;
  }

  /** The working tree against a commit, with added, untracked and deleted files. Sorted. */
  async pathsChangedSince(commit: string | undefined): Promise<string[]> {
    return workingChanges(this.git, this.prefix, commit, await this.snapshot(commit));
  }

  /** Decoded as `readContent` does. Undefined for a path at which the commit has no file. */
  async read(commit: string | undefined, paths: readonly string[]): Promise<Map<string, FileContent | undefined>> {
    return (await this.snapshot(commit)).read(paths);
  }

  async snapshot(commit: string | undefined): Promise<Snapshot> {
    if (this.latest && this.latest.commit === commit) return this.latest.snapshot;
    const snapshot = await Snapshot.take(this.git, this.prefix, commitListing(this.git, commit));
    // A name such as HEAD may move; an id cannot.
    if (commit !== undefined && /^[0-9a-f]{40,}$/.test(commit)) this.latest = { commit, snapshot };
    return snapshot;
  }

  /** What would be committed now. */
  index(): Promise<Snapshot> {
    return Snapshot.take(this.git, this.prefix, indexListing(this.git));
  }

  /** Follows core.hooksPath. Linked work trees share the folder. */
  async hooksFolder(): Promise<string> {
    const folder = await this.git.lookUp('rev-parse', '--git-path', 'hooks');
    if (folder === undefined) throw new UserError('Git cannot say where its hooks are. Check core.hooksPath.');
    return resolve(this.top, folder);
  }
}
