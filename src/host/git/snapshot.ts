import type { FileContent } from '../../model/file-content';
import { contentOf, headerOf, isHeaderOnly, readContent, START_SIZE } from '../read-content';
import { readBlobs, readBlobStarts } from './blobs';
import type { Entries, Entry, Listing } from './entries';
import type { Git } from './git';
import { resolveLinks } from './links';

export interface StoredFile extends Entry {
  /** Its own path from the top. Several paths of a workspace may lead to it. */
  readonly source: string;
}

/** What one commit, or the index, holds under a root. Symbolic links are followed, as they are on the disk. */
export class Snapshot {
  /** By path from the root. A file's own path comes before those through links. */
  readonly files = new Map<string, StoredFile>();
  /** For each link to a folder, that folder's path from the top. Both end in `/`. */
  readonly linkedFolders = new Map<string, string>();
  /** Submodules, and links to what git does not hold. The disk stands in for them, in every revision alike. */
  readonly foreign = new Set<string>();

  private constructor(
    private readonly git: Git,
    private readonly prefix: string,
  ) {}

  /** @param prefix The way from the top to the root: empty, or ending in `/`. */
  static async take(git: Git, prefix: string, list: Listing): Promise<Snapshot> {
    const own = await list(prefix);
    const hasLinks = [...own.values()].some(({ kind }) => kind === 'link');
    const entries = hasLinks && prefix ? await list('') : own;
    const snapshot = new Snapshot(git, prefix);
    snapshot.collect(entries, await resolveLinks(git, entries));
    return snapshot;
  }

  private collect(entries: Entries, links: ReadonlyMap<string, string | undefined>): void {
    const folders = new Map([[this.prefix, '']]);
    for (const [folder, folderPath] of folders) {
      const linked: [path: string, source: string][] = [];
      for (const [source, entry] of entries) {
        if (!source.startsWith(folder)) continue;
        const path = folderPath + source.slice(folder.length);
        if (entry.kind === 'file') this.files.set(path, { ...entry, source });
        else if (entry.kind === 'submodule') this.foreign.add(path);
        else linked.push([path, source]);
      }
      for (const [path, source] of linked) {
        const target = links.get(source);
        const entry = entries.get(target ?? '');
        const inside = target ? `${target}/` : '';
        if (target === undefined) this.foreign.add(path);
        else if (entry?.kind === 'file') this.files.set(path, { ...entry, source: target });
        // A link to a folder above itself or the root is not followed.
        else if (source.startsWith(inside) || this.prefix.startsWith(inside) || folders.has(inside)) continue;
        else if (![...entries.keys()].some((other) => other.startsWith(inside))) this.foreign.add(path);
        else {
          folders.set(inside, `${path}/`);
          this.linkedFolders.set(`${path}/`, inside);
        }
      }
    }
  }

  /** The submodule or link that keeps this path out of git's sight, if one does. */
  foreignPart(path: string): string | undefined {
    for (const part of this.foreign) if (path === part || path.startsWith(`${part}/`)) return part;
    return undefined;
  }

  /** Undefined for a path at which there was no file. */
  async read(paths: readonly string[]): Promise<Map<string, FileContent | undefined>> {
    const idsOf = (headerOnly: boolean): string[] =>
      paths.filter((path) => isHeaderOnly(path) === headerOnly).flatMap((path) => this.files.get(path)?.id ?? []);
    const [blobs, starts] = await Promise.all([
      readBlobs(this.git, idsOf(false)),
      readBlobStarts(this.git, idsOf(true), START_SIZE),
    ]);
    const contentAt = (path: string): FileContent | undefined => {
      const bytes = (isHeaderOnly(path) ? starts : blobs).get(this.files.get(path)?.id ?? '');
      if (bytes) return isHeaderOnly(path) ? headerOf(bytes) : contentOf(bytes);
      return this.foreignPart(path) === undefined ? undefined : readContent(this.git.folder, this.prefix + path);
    };
    return new Map(paths.map((path) => [path, contentAt(path)]));
  }
}
