import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE, Repository, storedFiles } from '../host';
import type { Revision } from '../model/exhibit';
import { UserError } from '../model/user-error';
import type { OpenWorkspace } from './open-workspace';
import { warn } from './output/write';

/** Only the files that bear on the exhibit count, so writing it into the repository is no difference. */
export async function revisionOf(root: string, { files, filter }: OpenWorkspace): Promise<Revision> {
  const none = (cause: string): Revision => ({
    kind: 'none',
    reason: `${cause}, so this exhibit is not tied to a version of the code.`,
  });
  try {
    const repository = await Repository.open(root);
    if (!repository) return none('The folder is in no git repository, or git could not be run');
    const id = await repository.head();
    if (id === undefined) return none('The git repository has no commit yet');
    const snapshot = await repository.snapshot(id);
    const committed = storedFiles(snapshot, filter);
    const changed = (await repository.pathsChangedSince(id)).filter(
      (path) => path === CONFIG_FILE || files.has(path) || committed.has(path),
    );
    // Git reports no change to what it ignores, or to what a submodule holds.
    const read = [...files.keys(), ...(existsSync(join(root, CONFIG_FILE)) ? [CONFIG_FILE] : [])];
    const uncommitted = read.filter((path) => !snapshot.files.has(path));
    return { kind: 'commit', id, differing: [...new Set([...changed, ...uncommitted])].sort() };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    await warn(error.message);
    return none('Git failed to read the repository');
  }
}
