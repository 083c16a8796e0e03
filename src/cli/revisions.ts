import {
  CONFIG_FILE,
  configIn,
  DBT_PROJECT_FILE,
  readContent,
  refuseMisnamedConfig,
  type Repository,
  type Snapshot,
  storedFiles,
} from '../host';
import type { FileFilter } from '../host/file-filter';
import type { StoredFile } from '../host/git/snapshot';
import type { FileContent } from '../model/file-content';
import { listOf } from '../model/text';
import { UserError } from '../model/user-error';
import { isDbtArtifact, type LineageService } from '../service';
import { filterFor, type OpenWorkspace, rootOf, serviceWith } from './open-workspace';
import type { WorkspaceOptions } from './options';

/** A service that holds the new revision, with the old one as its baselines. */
interface Comparison {
  readonly service: LineageService;
  /** Sentences on what git could not compare. */
  readonly limits: readonly string[];
}

export async function compareWorkingTree(
  { service, filter, files }: OpenWorkspace,
  repository: Repository,
  commit: string | undefined,
): Promise<Comparison> {
  const base = await repository.snapshot(commit);
  const stored = comparedFiles(base, filter);
  const changed = (await repository.pathsChangedSince(commit)).filter(
    (path) => (files.has(path) && !isDbtArtifact(path)) || stored.has(path),
  );
  for (const [path, content] of await base.read(changed)) {
    service.setBaseline(path, withLineEndingsOf(files.get(path), content));
  }
  return { service, limits: uncompared(base, [...files.keys()]) };
}

/** The index against HEAD. The configuration comes from the index too. */
export async function compareIndex(repository: Repository, options: WorkspaceOptions): Promise<Comparison> {
  const [index, base] = await Promise.all([
    repository.index(),
    repository.head().then((head) => repository.snapshot(head)),
  ]);
  requireMerged(index, [CONFIG_FILE]);
  if (!index.files.has(CONFIG_FILE)) refuseMisnamedConfig(index.files.keys());
  const config = await configIn((await index.read([CONFIG_FILE])).get(CONFIG_FILE));
  const root = rootOf(options);
  const filter = filterFor(root, config);
  const [staged, committed] = [comparedFiles(index, filter), comparedFiles(base, filter)];
  requireMerged(index, [...staged.keys()]);

  const foreign = index.foreign.size > 0 ? filter.list().filter((path) => index.foreignPart(path) !== undefined) : [];
  const paths = [...staged.keys(), ...foreign].sort();
  const changed = [...new Set([...staged.keys(), ...committed.keys()])].filter(
    (path) => staged.get(path)?.id !== committed.get(path)?.id,
  );
  const [contents, baselines] = await Promise.all([
    index.read(paths),
    base.read(changed.filter((path) => committed.has(path))),
  ]);

  const files = new Map([...contents].flatMap(([path, content]) => (content === undefined ? [] : [[path, content]])));
  const usesDbt = paths.some((path) => path.endsWith(DBT_PROJECT_FILE));
  for (const path of usesDbt ? filter.list().filter(isDbtArtifact) : []) files.set(path, readContent(root, path));
  const service = await serviceWith(files, config, options);
  for (const path of changed) service.setBaseline(path, baselines.get(path));
  return { service, limits: uncompared(index, foreign) };
}

/** What dbt generated belongs to no revision, even if it is committed: the disk stands in for it in both. */
function comparedFiles(snapshot: Snapshot, filter: FileFilter): Map<string, StoredFile> {
  return new Map([...storedFiles(snapshot, filter)].filter(([path]) => !isDbtArtifact(path)));
}

function requireMerged(index: Snapshot, paths: readonly string[]): void {
  const unmerged = paths.filter((path) => index.files.get(path)?.isUnmerged);
  if (unmerged.length === 0) return;
  throw new UserError(`The index has conflicts in ${listOf(unmerged, 3)}. Resolve them and "git add" the files.`);
}

function uncompared(snapshot: Snapshot, paths: readonly string[]): string[] {
  const parts = [...new Set(paths.flatMap((path) => snapshot.foreignPart(path) ?? []))];
  if (parts.length === 0) return [];
  return [`Changes inside ${listOf(parts, 3)} are not seen: this repository does not hold those files.`];
}

/** Git may convert line endings on checkout, which must not make a string of several lines look edited. */
function withLineEndingsOf(
  present: FileContent | undefined,
  earlier: FileContent | undefined,
): FileContent | undefined {
  if (typeof present !== 'string' || typeof earlier !== 'string') return earlier;
  return present.includes('\r\n') && !earlier.includes('\r') ? earlier.replaceAll('\n', '\r\n') : earlier;
}
