import { SetMap } from '../model/collections';
import { isCode } from '../source/file-kinds';
import { notebookKey, resolveFrom } from '../source/paths';

/** Which notebooks run which. Immutable. */
export class RunGraph {
  private readonly notebooks: ReadonlyMap<string, string>;
  private readonly callers = new SetMap<string, string>();

  /** @param runs The targets of each file that has a `%run`, as it names them. */
  constructor(paths: Iterable<string>, runs: ReadonlyMap<string, readonly string[]>) {
    const code = runs.size > 0 ? [...paths].filter(isCode).sort() : [];
    this.notebooks = new Map(code.map((path) => [notebookKey(path), path]));
    for (const caller of runs.keys()) {
      const reached = new Set([caller]);
      for (const from of reached) {
        for (const path of (runs.get(from) ?? []).flatMap((target) => this.find(from, target) ?? [])) {
          reached.add(path);
          this.callers.add(path, caller);
        }
      }
    }
  }

  /** The notebooks that something runs. */
  called(): Iterable<string> {
    return this.callers.keys();
  }

  /** Those that run it, directly or not. */
  callersOf(path: string): string[] {
    return [...this.callers.get(path)].sort();
  }

  /** No notebook in a loop of runs is followed, so the outcome does not depend on which is read first. */
  follow(from: string, target: string): string | undefined {
    const path = this.find(from, target);
    return path === undefined || this.callers.get(from).has(path) ? undefined : path;
  }

  /** An absolute path starts somewhere above the root, so the longest ending of it that is a notebook is meant. */
  private find(from: string, target: string): string | undefined {
    if (!target.startsWith('/')) return this.notebooks.get(notebookKey(resolveFrom(from, target)));
    const parts = notebookKey(target).split('/');
    return parts.map((_, index) => this.notebooks.get(parts.slice(index).join('/'))).find((path) => path !== undefined);
  }
}
