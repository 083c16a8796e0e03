import { type Difference, differenceBetween } from '../impact';
import type { FileContent } from '../model/file-content';
import type { Workspace } from '../workspace/workspace';

/** The revision that a workspace is compared with. It is a fork, made anew once no file differs. */
export class Baseline {
  private readonly contents = new Map<string, FileContent | undefined>();
  private base: Workspace | undefined;
  private readonly unsynced = new Set<string>();
  private known: { readonly difference: Difference | undefined } | undefined;

  constructor(private readonly present: Workspace) {}

  set(path: string, content: FileContent | undefined): void {
    if (this.contents.has(path) && this.contents.get(path) === content) return;
    this.contents.set(path, content);
    this.noteChange(path);
  }

  clear(path?: string): void {
    for (const cleared of path === undefined ? [...this.contents.keys()] : [path]) {
      if (this.contents.delete(cleared)) this.noteChange(cleared);
    }
  }

  noteChange(path: string): void {
    this.known = undefined;
    if (this.base) this.unsynced.add(path);
  }

  /** Undefined when no file differs. It is the same object until something changes. */
  difference(): Difference | undefined {
    return (this.known ??= { difference: this.compare(this.differingPaths()) }).difference;
  }

  /** Leaves out the files that the workspace is behind with, so none of those may be one that differs. */
  differenceSoFar(): Difference | undefined | 'not yet' {
    const differing = this.differingPaths();
    if (differing.size === 0) return undefined;
    return this.base && ![...differing].some((path) => this.present.isBehind(path))
      ? this.compare(differing)
      : 'not yet';
  }

  /** A fork that is made before an edit has nothing to put back, and so none of the edit's readers to resolve again. */
  prepare(): void {
    if (this.contents.size > 0 && !this.difference()) this.base ??= this.present.fork();
  }

  private differingPaths(): Set<string> {
    return new Set(
      [...this.contents]
        .filter(([path, content]) => !isSame(content, this.present.file(path)?.content))
        .map(([path]) => path),
    );
  }

  private compare(differing: ReadonlySet<string>): Difference | undefined {
    const base = differing.size > 0 ? (this.base ?? this.present.fork()) : undefined;
    const paths = [...this.unsynced, ...differing];
    this.unsynced.clear();
    this.base = base;
    if (!base) return undefined;

    base.graph.showHistory(this.present.graph.showsHistory);
    for (const path of paths) {
      const content = this.contents.get(path);
      if (!differing.has(path)) base.shareFile(path, this.present);
      else if (content === undefined) base.removeFile(path);
      else base.setFile(path, content);
    }
    return differenceBetween({ before: base, after: this.present });
  }
}

function isSame(a: FileContent | undefined, b: FileContent | undefined): boolean {
  return typeof a === 'object' && typeof b === 'object' ? a.kind === b.kind : a === b;
}
