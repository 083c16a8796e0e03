import { statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../io-error';
import { readContent } from '../read-content';
import { findCommonGitFolder, findGitFolder, findRepositoryTop } from '../repository';

/** A lock older than this was left by a crash, or waits for a commit message. */
const LOCK_MS = 10_000;
/** Git writes the files, then the index, and only then moves HEAD. */
const INDEX_TO_HEAD_MS = 250;

export interface GitState {
  /** Differs whenever HEAD may have moved. */
  readonly stamp: string;
  /** Git may be half-way through a switch, a merge or a reset. */
  readonly busy: boolean;
}

export const NO_GIT: GitState = { stamp: '', busy: false };

/** Editors do not report changes inside .git. This looks at a few files and starts no process, so it can be polled. */
export function gitState(directory: string): GitState {
  const top = findRepositoryTop(directory);
  if (top === undefined) return NO_GIT;
  const own = findGitFolder(top);
  const common = findCommonGitFolder(top);
  const head = textOf(own, 'HEAD');
  const branch = head?.startsWith('ref: refs/') ? textOf(common, head.slice('ref: '.length)) : undefined;
  const tables = [join(common, 'packed-refs'), ...[own, common].map((git) => join(git, 'reftable', 'tables.list'))];
  const writtenWithin = (file: string, milliseconds: number): boolean =>
    Math.abs(Date.now() - (writtenAt(join(own, file)) ?? 0)) < milliseconds;
  return {
    stamp: JSON.stringify([own, head, branch, ...tables.map(writtenAt)]),
    busy:
      writtenWithin('index.lock', LOCK_MS) ||
      writtenWithin('index', INDEX_TO_HEAD_MS) ||
      writtenWithin('HEAD.lock', LOCK_MS),
  };
}

function textOf(folder: string, file: string): string | undefined {
  const content = readContent(folder, file);
  return typeof content === 'string' ? content.trim() : undefined;
}

function writtenAt(file: string): number | undefined {
  return attempt(() => statSync(file, { throwIfNoEntry: false }))?.mtimeMs;
}
