import { closeSync, constants, fstatSync, openSync, readdirSync, readSync } from 'node:fs';
import type { FileContent, SkippedFile } from '../model/file-content';
import { decode } from './decode';
import { causeOf } from './io-error';

const MEGABYTE = 1024 * 1024;
const SIZE_LIMIT = 50 * MEGABYTE;

/** Without O_NONBLOCK, opening a named pipe waits for a writer. */
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NONBLOCK;

/** Never throws. `path` may be a folder that `FileFilter.list` could not list, which ends in `/`. */
export function readContent(root: string, path: string): FileContent {
  const location = `${root}/${path}`;
  if (path.endsWith('/')) return explainUnlistedFolder(location);
  try {
    const descriptor = openSync(location, OPEN_FLAGS);
    try {
      return readOpenFile(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    return unreadable(`The file could not be read: ${causeOf(error)}.`);
  }
}

function readOpenFile(descriptor: number): FileContent {
  const stats = fstatSync(descriptor);
  if (!stats.isFile()) return unreadable('This is not a regular file.');
  if (stats.size > SIZE_LIMIT) {
    const size = Math.ceil(stats.size / MEGABYTE);
    return { kind: 'limit', message: `The file is ${size} MB, over the limit of ${SIZE_LIMIT / MEGABYTE} MB.` };
  }
  return decode(readBytes(descriptor, stats.size)) ?? unreadable('The file holds binary data, not text.');
}

function readBytes(descriptor: number, size: number): Buffer {
  const bytes = Buffer.allocUnsafe(size);
  let length = 0;
  while (length < size) {
    const count = readSync(descriptor, bytes, length, size - length, length);
    if (count === 0) return bytes.subarray(0, length);
    length += count;
  }
  return bytes;
}

function explainUnlistedFolder(location: string): SkippedFile {
  try {
    readdirSync(location);
    return unreadable('The folder could not be listed when the analysis began.');
  } catch (error) {
    return unreadable(`The folder could not be listed: ${causeOf(error)}.`);
  }
}

function unreadable(message: string): SkippedFile {
  return { kind: 'unreadable', message };
}
