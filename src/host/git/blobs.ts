import { UserError } from '../../model/user-error';
import type { Git } from './git';

/** The bytes of these objects, through one `git cat-file`. Asking by id keeps file names out of its line protocol. */
export async function readBlobs(git: Git, ids: Iterable<string>): Promise<Map<string, Buffer>> {
  const wanted = [...new Set(ids)];
  const blobs = new Map<string, Buffer>();
  if (wanted.length === 0) return blobs;

  const { output } = await git.attempt(['cat-file', '--batch', '--buffer'], `${wanted.join('\n')}\n`);
  let offset = 0;
  for (const id of wanted) {
    const start = output.indexOf('\n', offset) + 1;
    const [, type, size] = output.toString('latin1', offset, start).split(' ');
    const end = start + Number(size);
    if (type !== 'blob' || end >= output.length) {
      const cure = 'If it is a partial clone, clone again without --filter; otherwise run "git fsck".';
      throw new UserError(`The repository lacks the contents of a file (object ${id}). ${cure}`);
    }
    blobs.set(id, output.subarray(start, end));
    offset = end + 1;
  }
  return blobs;
}

/** Up to this size, reading a blob whole costs less than a process of its own. */
const SMALL_BLOB = 2 * 1024 * 1024;

/** As `readBlobs`, but a large object is cut off somewhere after `length` bytes. */
export async function readBlobStarts(git: Git, ids: readonly string[], length: number): Promise<Map<string, Buffer>> {
  const starts = new Map<string, Buffer>();
  if (ids.length === 0) return starts;
  const sizes = await git.attempt(['cat-file', '--batch-check'], `${ids.join('\n')}\n`);
  for (const line of sizes.output.toString().split('\n')) {
    const [id = '', , size] = line.split(' ');
    const start = Number(size) > SMALL_BLOB ? await git.attempt(['cat-file', 'blob', id], '', length) : undefined;
    if (start?.succeeded) starts.set(id, start.output);
  }
  const rest = ids.filter((id) => !starts.has(id));
  return new Map([...starts, ...(await readBlobs(git, rest))]);
}
