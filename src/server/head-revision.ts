import { Repository } from '../host';
import type { FileContent } from '../model/file-content';

/** The files of the commit that HEAD named at one moment, read as they are needed. */
export class HeadRevision {
  /** Undefined for a file that is new since the commit. */
  readonly contents = new Map<string, FileContent | undefined>();

  private constructor(
    private readonly repository: Repository,
    readonly commit: string,
  ) {}

  /** Undefined outside a repository, and before its first commit. */
  static async open(directory: string): Promise<HeadRevision | undefined> {
    const repository = await Repository.open(directory);
    const commit = await repository?.head();
    return repository && commit !== undefined ? new HeadRevision(repository, commit) : undefined;
  }

  changedPaths(): Promise<string[]> {
    return this.repository.pathsChangedSince(this.commit);
  }

  /** Leaves out a file that is neither in the commit nor new to git, such as one in a submodule. */
  async load(paths: readonly string[]): Promise<void> {
    if (paths.length === 0) return;
    const contents = await this.repository.read(this.commit, [...paths]);
    const someAbsent = paths.some((path) => contents.get(path) === undefined);
    const changed = new Set(someAbsent ? await this.changedPaths() : []);
    for (const path of paths) {
      const content = contents.get(path);
      if (content !== undefined || changed.has(path)) this.contents.set(path, content);
    }
  }
}
