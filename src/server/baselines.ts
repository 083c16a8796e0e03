import { gitState, type GitState, NO_GIT } from '../host';
import type { FileContent } from '../model/file-content';
import type { LineageService } from '../service';
import { HeadRevision } from './head-revision';

const POLL_MS = 500;

export interface BaselineOwner {
  service(): LineageService;
  accepts(path: string): boolean;
  mayRunGit(): boolean;
  /** Reads these files from the disk again, without waiting for a watcher to name them. */
  reread(paths: string[]): Promise<void>;
  settled(): void;
  failed(error: unknown): void;
}

/** Tells a folder's service what each changed file was: at HEAD, or where git has no say, when it was first opened. */
export class Baselines {
  private head: HeadRevision | undefined;
  /** The state of git in which `head` was read. Undefined if it must be read again. */
  private stamp: string | undefined;
  private readonly firstOpened = new Map<string, FileContent | undefined>();
  private readonly suspended = new Set<string>();
  private readonly wanted = new Set<string>();
  private loading: Promise<void> | undefined;
  private poll: NodeJS.Timeout | undefined;
  /** Someone was told that it is not settled, and waits to hear when it is. */
  private awaited = false;

  constructor(
    private readonly directory: string,
    private readonly owner: BaselineOwner,
  ) {}

  /** False while the service may compare the wrong pair of revisions. */
  isSettled(): boolean {
    const { stamp, busy } = this.gitState();
    const settled = !this.loading && !busy && stamp === this.stamp;
    this.awaited ||= !settled;
    return settled;
  }

  /** Gives a new service every baseline, and follows HEAD from then on. */
  restart(): Promise<void> {
    this.poll ??= setInterval(() => this.check(), POLL_MS).unref();
    this.stamp = undefined;
    return this.catchUp();
  }

  /** Resolves once the baselines are those of the present HEAD. */
  catchUp(): Promise<void> {
    if (!this.loading && !this.isBehind()) return Promise.resolve();
    return (this.loading ??= this.load().finally(() => {
      this.loading = undefined;
      this.awaited = true;
      this.check();
    }));
  }

  opened(path: string, onDisk: FileContent | undefined): void {
    if (!this.firstOpened.has(path)) this.firstOpened.set(path, onDisk);
    this.track([path]);
  }

  forgetOpened(): void {
    this.firstOpened.clear();
  }

  /** These files may now differ from HEAD. */
  track(paths: readonly string[]): void {
    for (const path of paths) this.wanted.add(path);
    void this.catchUp();
  }

  /** A suspended file counts as unchanged, whatever it holds. */
  setSuspended(path: string, suspended: boolean): void {
    if (suspended === this.suspended.has(path)) return;
    if (suspended) this.suspended.add(path);
    else this.suspended.delete(path);
    this.apply(path);
  }

  dispose(): void {
    clearInterval(this.poll);
    this.poll = undefined;
  }

  private gitState(): GitState {
    return this.owner.mayRunGit() ? gitState(this.directory) : NO_GIT;
  }

  private isBehind(): boolean {
    return this.poll !== undefined && (this.wanted.size > 0 || this.gitState().stamp !== this.stamp);
  }

  private check(): void {
    void this.catchUp();
    if (!this.awaited || !this.isSettled()) return;
    this.awaited = false;
    this.owner.settled();
  }

  private async load(): Promise<void> {
    while (this.isBehind()) {
      try {
        const { stamp } = this.gitState();
        if (stamp !== this.stamp) await this.followHead(stamp);
        await this.loadWanted();
      } catch (error) {
        this.owner.failed(error);
        this.head = undefined;
        this.wanted.clear();
        this.applyAll();
      }
    }
  }

  private async followHead(stamp: string): Promise<void> {
    this.stamp = stamp;
    const previous = this.head;
    const head = stamp === NO_GIT.stamp ? undefined : await HeadRevision.open(this.directory);
    const changed = (await head?.changedPaths()) ?? [];
    if (previous && head && previous.commit !== head.commit) {
      // The old commit may be gone, as when the repository is made anew. The watcher then names the files.
      const moved = await previous.changedPaths().catch(() => []);
      await this.owner.reread([...new Set([...moved, ...changed, ...previous.contents.keys()])]);
    }
    this.head = head;
    for (const path of [...changed, ...this.firstOpened.keys()]) this.wanted.add(path);
    this.applyAll();
  }

  private async loadWanted(): Promise<void> {
    const paths = [...this.wanted].filter((path) => this.owner.accepts(path) && !this.head?.contents.has(path));
    this.wanted.clear();
    await this.head?.load(paths);
    for (const path of paths) this.apply(path);
  }

  private applyAll(): void {
    this.owner.service().clearBaseline();
    if (!this.head) for (const path of this.firstOpened.keys()) this.apply(path);
  }

  private apply(path: string): void {
    const source = this.head?.contents.has(path) ? this.head.contents : this.firstOpened;
    const counts = source.has(path) && !this.suspended.has(path) && this.owner.accepts(path);
    if (counts) this.owner.service().setBaseline(path, source.get(path));
    else this.owner.service().clearBaseline(path);
  }
}
