import { isatty } from 'node:tty';

/** A command that ends sooner shows nothing. */
const QUIET_MS = 300;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\u001b[K';

/** One line on standard error that says how far the work is. It is drawn only on a terminal. */
export class Progress {
  private dueAt: number;
  private drawn = false;

  constructor(
    private readonly write = isatty(2) && process.env.TERM !== 'dumb' ? toStandardError : undefined,
    private readonly now = Date.now,
  ) {
    this.dueAt = now() + QUIET_MS;
  }

  /** Does the work for each item, and counts them: `Reading files: 120 of 4000`. */
  each<Item>(label: string, items: readonly Item[], work: (item: Item) => void): void {
    try {
      items.forEach((item, index) => {
        if (this.write && this.now() >= this.dueAt) this.draw(`${label}: ${index} of ${items.length}`);
        work(item);
      });
    } finally {
      this.clear();
    }
  }

  /** For work that cannot be counted. It is done only if the line is being shown; else it is left for whoever needs it. */
  ahead(label: string, work: () => void): void {
    if (!this.write || (!this.drawn && this.now() < this.dueAt)) return;
    this.draw(label);
    try {
      work();
    } finally {
      this.clear();
    }
  }

  private draw(line: string): void {
    this.write?.(CLEAR_LINE + line);
    this.drawn = true;
    this.dueAt = this.now() + REDRAW_MS;
  }

  private clear(): void {
    if (this.drawn) this.write?.(CLEAR_LINE);
  }
}

function toStandardError(text: string): void {
  process.stderr.write(text);
}
