import { setImmediate as yieldToEventLoop } from 'node:timers/promises';

/** Short enough that a request which arrives meanwhile is not felt to wait. */
const SLICE_MS = 20;

export interface Progress {
  readonly report: (done: number, total: number) => void;
  readonly end: () => void;
}

/** Works through paths in slices, so that requests are answered in between. */
export class ReadQueue {
  private readonly paths = new Set<string>();
  private draining: Promise<void> | undefined;

  constructor(private readonly read: (path: string) => void) {}

  get busy(): boolean {
    return this.paths.size > 0;
  }

  /** Resolves once the queue is empty. Paths that join a run under way count towards that run's progress. */
  add(paths: Iterable<string>, onProgress: Progress['report']): Promise<void> {
    for (const path of paths) this.paths.add(path);
    return (this.draining ??= this.drain(onProgress));
  }

  clear(): void {
    this.paths.clear();
  }

  private async drain(onProgress: Progress['report']): Promise<void> {
    let done = 0;
    try {
      do {
        await yieldToEventLoop();
        done += this.readSlice();
        if (this.busy) onProgress(done, done + this.paths.size);
      } while (this.busy);
    } finally {
      this.draining = undefined;
    }
  }

  private readSlice(): number {
    const deadline = performance.now() + SLICE_MS;
    let count = 0;
    for (const path of this.paths) {
      this.paths.delete(path);
      this.read(path);
      count++;
      if (performance.now() > deadline) break;
    }
    return count;
  }
}
