import { isAbsolute, relative, resolve, sep } from 'node:path';
import { UserError } from '../../model/user-error';
import { Git } from './git';

/** What git sets for a hook. These describe the repository that the hook runs in, which need not hold the root. */
const HOOK_VARIABLES = [
  'GIT_DIR',
  'GIT_WORK_TREE',
  'GIT_INDEX_FILE',
  'GIT_COMMON_DIR',
  'GIT_OBJECT_DIRECTORY',
  'GIT_ALTERNATE_OBJECT_DIRECTORIES',
];

interface WorkTree {
  readonly top: string;
  readonly gitFolder: string;
}

/** Git at the top of the work tree that holds `root`, which must be a real location. Rejects with a UserError. */
export async function gitAtTop(root: string): Promise<Git> {
  const plain = Object.fromEntries(Object.entries(process.env).filter(([name]) => !HOOK_VARIABLES.includes(name)));
  const isInHook = HOOK_VARIABLES.some((name) => process.env[name]);
  const [found, given] = await Promise.all([
    findWorkTree(new Git(root, plain)),
    isInHook ? findWorkTree(new Git(process.cwd(), process.env)) : '',
  ]);

  // GIT_DIR alone makes git take the current folder for the top, so the top found from the root is the better one.
  if (typeof found !== 'string') {
    if (typeof given === 'string' || given.gitFolder === found.gitFolder) return pinned(found, process.env);
    const isElsewhere = !isWithin(given.top, root) || (found.top !== given.top && isWithin(given.top, found.top));
    if (isElsewhere) return pinned(found, plain);
  }
  if (typeof given !== 'string' && isWithin(given.top, root)) return pinned(given, process.env);
  throw new UserError(explain(root, typeof found === 'string' ? found : ''));
}

/** The work tree, or git's complaint. */
async function findWorkTree(git: Git): Promise<WorkTree | string> {
  const [top, gitFolder] = await Promise.all([
    git.attempt(['rev-parse', '--show-toplevel']),
    git.lookUp('rev-parse', '--absolute-git-dir'),
  ]);
  if (!top.succeeded || gitFolder === undefined) return top.complaint;
  return { top: resolve(top.output.toString().replace(/\n$/, '')), gitFolder: resolve(gitFolder) };
}

/** A relative GIT_INDEX_FILE counts from the top, which is where this git runs. */
function pinned({ top, gitFolder }: WorkTree, environment: NodeJS.ProcessEnv): Git {
  return new Git(top, { ...environment, GIT_DIR: gitFolder, GIT_WORK_TREE: top });
}

function isWithin(folder: string, location: string): boolean {
  const way = relative(folder, location);
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}

function explain(root: string, complaint: string): string {
  return complaint.startsWith('not a git repository')
    ? `${root} is not in a git repository. Give --root a folder in one, or run "git init".`
    : `Git cannot open ${root}: ${complaint}. Run "git status" there to see the cure.`;
}
