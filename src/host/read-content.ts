import { closeSync, constants, fstatSync, openSync, readdirSync, readSync } from 'node:fs';
import type { FileContent, SkippedFile } from '../model/file-content';
import { decode } from './decode';
import { causeOf } from './io-error';

const MEGABYTE = 1024 * 1024;
export const SIZE_LIMIT = 50 * MEGABYTE;
/** How much is read of a file whose first line is all that counts. */
export const START_SIZE = 64 * 1024;

/** Without O_NONBLOCK, opening a named pipe waits for a writer. */
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NONBLOCK;

/** Nearly every file fits in this, which spares asking for its size and allocating for it. */
const smallFile = Buffer.allocUnsafe(START_SIZE);

/** Never throws. `path` may be a folder that `FileFilter.list` could not list, which ends in `/`. */
export function readContent(root: string, path: string): FileContent {
  const location = `${root}/${path}`;
  if (path.endsWith('/')) return explainUnlistedFolder(location);
  try {
    const descriptor = openSync(location, OPEN_FLAGS);
    try {
      return isHeaderOnly(path) ? headerOf(fill(smallFile, descriptor)) : readOpenFile(descriptor);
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

/** A seed's rows say nothing about lineage. */
export function isHeaderOnly(path: string): boolean {
  return /\.csv$/i.test(path);
}

/** The part of a file's text that `readContent` gives. */
export function neededText(path: string, text: string): string {
  return isHeaderOnly(path) ? firstRecord(text) : text;
}

export function headerOf(bytes: Buffer): FileContent {
  const start = bytes.subarray(0, START_SIZE);
  // Half a character at the end would make UTF-8 look like another encoding.
  const end = start.length < START_SIZE ? start.length : Math.max(start.lastIndexOf('\n'), start.lastIndexOf('\r')) + 1;
  if (end === 0 && start.length > 0) {
    return { kind: 'limit', message: `The first line is over the limit of ${START_SIZE / 1024} kB.` };
  }
  const content = contentOf(start.subarray(0, end));
  return typeof content === 'string' ? firstRecord(content) : content;
}

/** A quoted name may hold a line break. */
function firstRecord(text: string): string {
  return /^\s*(?:"[^"]*"|[^\r\n])*/.exec(text.slice(0, START_SIZE))?.[0] ?? '';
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
