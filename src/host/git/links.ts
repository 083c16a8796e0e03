import { posix, win32 } from 'node:path';
import { readBlobs } from './blobs';
import type { Entries } from './entries';
import type { Git } from './git';

const MOST_HOPS = 40;

/** Where each symbolic link ends, as a path from the top. Undefined if it leaves the repository or never ends. */
export async function resolveLinks(git: Git, entries: Entries): Promise<Map<string, string | undefined>> {
  const links = [...entries].filter(([, { kind }]) => kind === 'link');
  const blobs = await readBlobs(
    git,
    links.map(([, { id }]) => id),
  );
  const targets = new Map(links.map(([path, { id }]) => [path, blobs.get(id)?.toString() ?? '']));
  return new Map(links.map(([path]) => [path, follow(path, targets)]));
}

function follow(path: string, targets: ReadonlyMap<string, string>): string | undefined {
  const reached: string[] = [];
  const ahead = path.split('/');
  let hops = 0;
  for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    if (name === '' || name === '.') continue;
    if (name === '..') {
      if (reached.pop() === undefined) return undefined;
      continue;
    }
    const target = targets.get(posix.join(...reached, name));
    if (target === undefined) reached.push(name);
    else if (win32.isAbsolute(target) || ++hops > MOST_HOPS) return undefined;
    else ahead.unshift(...target.split('/'));
  }
  return reached.join('/');
}
