import { closeSync, constants, fstatSync, openSync, readdirSync, readSync } from 'node:fs';
import type { FileContent, SkippedFile } from '../model/file-content';
import { decode } from './decode';
import { causeOf } from './io-error';

const MEGABYTE = 1024 * 1024;
export const SIZE_LIMIT = 50 * MEGABYTE;

/** Without O_NONBLOCK, opening a named pipe waits for a writer. */
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NONBLOCK;

/** Nearly every file fits in this, which spares asking for its size and allocating for it. */
const smallFile = Buffer.allocUnsafe(64 * 1024);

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
  let bytes = fill(smallFile, descriptor);
  if (bytes.length === smallFile.length) {
    const { size } = fstatSync(descriptor);
    if (size > SIZE_LIMIT) return tooLarge(size);
    if (size > bytes.length) bytes = fill(Buffer.allocUnsafe(size), descriptor);
  }
  return contentOf(bytes);
}

export function contentOf(bytes: Buffer): FileContent {
  if (bytes.length > SIZE_LIMIT) return tooLarge(bytes.length);
  return decode(bytes) ?? unreadable('The file holds binary data, not text.');
}

function tooLarge(size: number): SkippedFile {
  const megabytes = Math.ceil(size / MEGABYTE);
  return { kind: 'limit', message: `The file is ${megabytes} MB, over the limit of ${SIZE_LIMIT / MEGABYTE} MB.` };
}

/** Reads from the start of the file until it or the buffer ends. */
function fill(buffer: Buffer, descriptor: number): Buffer {
  let length = 0;
  while (length < buffer.length) {
    const count = readSync(descriptor, buffer, length, buffer.length - length, length);
    if (count === 0) break;
    length += count;
  }
  return buffer.subarray(0, length);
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
