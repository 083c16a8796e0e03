import { UserError } from '../../model/user-error';
import type { Git } from './git';

const DEEPEN = 'Run "git fetch --unshallow", or check out with the whole history (fetch-depth: 0 in GitHub Actions).';

export async function commitNamed(git: Git, ref: string): Promise<string | undefined> {
  // In two steps, because a suffix would become part of a name such as ":/text".
  const object = await git.lookUp('rev-parse', '--verify', '--quiet', '--end-of-options', ref);
  if (object === undefined || !/^[0-9a-f]+$/.test(object)) return undefined;
  return git.lookUp('rev-parse', '--verify', '--quiet', `${object}^{commit}`);
}

/** Where the work in hand left `ref`. Undefined before the first commit. Rejects with a UserError. */
export async function mergeBase(git: Git, ref: string): Promise<string | undefined> {
  const [commit, head, merging] = await Promise.all([ref, 'HEAD', 'MERGE_HEAD'].map((name) => commitNamed(git, name)));
  if (commit !== undefined) {
    if (head === undefined) return undefined;
    // During a merge, the working tree already holds the other side's commits.
    const base = await git.lookUp('merge-base', commit, head, ...(merging === undefined ? [] : [merging]));
    if (base !== undefined) return base;
  }

  const isShallow = (await git.lookUp('rev-parse', '--is-shallow-repository')) === 'true';
  if (commit === undefined) {
    throw new UserError(
      isShallow
        ? `This shallow clone has no commit "${ref}". ${DEEPEN} Fetch that branch too.`
        : `Git knows no commit "${ref}". Check the spelling, or fetch it; a remote branch is named as in origin/main.`,
    );
  }
  throw new UserError(
    isShallow
      ? `This shallow clone does not reach back to where HEAD left "${ref}". ${DEEPEN}`
      : `"${ref}" and HEAD have no commit in common. Give --base the branch that this one will be merged into.`,
  );
}
