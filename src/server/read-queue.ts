import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { runSlice } from './slice';

export interface Progress {
  readonly report: (done: number, total: number) => void;
  readonly end: () => void;
}

/** Reads paths and then analyses them, in slices, so that requests are answered in between. */
export class ReadQueue {
  private readonly paths = new Set<string>();
  private draining: Promise<void> | undefined;

  private isAnalysing = false;

  /** @param advance Does a little analysis, and returns false when none is left. */
  constructor(
    private readonly read: (path: string) => void,
    private readonly advance: () => boolean,
  ) {}

  get busy(): boolean {
    return this.paths.size > 0 || this.isAnalysing;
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
    // A set's iterator also visits what is added later, and a new one would pass over every deleted entry again.
    const waiting = this.paths.values();
    const step = (): boolean => {
      if (this.paths.size === 0) return this.advance();
      const path = waiting.next().value as string;
      this.paths.delete(path);
      this.read(path);
      done++;
      return true;
    };
    try {
      do {
        await yieldToEventLoop();
        this.isAnalysing = runSlice(step);
        if (this.paths.size > 0) onProgress(done, done + this.paths.size);
      } while (this.busy);
    } finally {
      this.isAnalysing = false;
      this.draining = undefined;
    }
  }
}
