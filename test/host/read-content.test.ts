import { execFileSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readContent } from '../../src/host';
import { folderWith } from './temporary-folder';

const SQL = "SELECT 'Größe 😀' AS size\r\nFROM t";

const read = (bytes: Uint8Array) => readContent(folderWith({ 'a.sql': bytes }), 'a.sql');

test.each([
  ['UTF-8', Buffer.from(SQL)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${SQL}`)],
  ['UTF-16LE with a mark', Buffer.from(`\ufeff${SQL}`, 'utf16le')],
  ['UTF-16BE with a mark', Buffer.from(`\ufeff${SQL}`, 'utf16le').swap16()],
  ['UTF-16LE without one', Buffer.from(SQL, 'utf16le')],
  ['UTF-16BE without one', Buffer.from(SQL, 'utf16le').swap16()],
])('%s gives the same text', (_, bytes) => {
  expect(read(bytes)).toBe(SQL);
});

test('bytes that are not UTF-8 are read as Windows-1252, not Latin-1', () => {
  expect(read(Buffer.from('-- \x93Gr\xf6\xdfe\x94 in \x80', 'latin1'))).toBe('-- “Größe” in €');
});

test.each([65_535, 65_536, 65_537, 1_000_000])('a file of %i bytes is read whole', (size) => {
  const text = 'SELECT 1'.padStart(size);
  expect(read(Buffer.from(text))).toBe(text);
});

test('an empty file is empty text', () => {
  expect(read(new Uint8Array())).toBe('');
});

test.each([
  ['an archive', gzipSync(SQL)],
  ['zeros', new Uint8Array(64)],
  ['noise with no zero in it', Uint8Array.from({ length: 500 }, (_, index) => 1 + ((index * 37) % 255))],
])('%s is not text', (_, bytes) => {
  expect(read(bytes)).toEqual({ kind: 'unreadable', message: 'The file holds binary data, not text.' });
});

test('a missing file gives the cause, and no absolute path', () => {
  expect(readContent(folderWith({}), 'gone.sql')).toEqual({
    kind: 'unreadable',
    message: 'The file could not be read: no such file or directory.',
  });
});

test('a file over 50 MB is left unread', () => {
  const root = folderWith({ 'dump.sql': '' });
  truncateSync(join(root, 'dump.sql'), 50 * 1024 * 1024 + 1);
  expect(readContent(root, 'dump.sql')).toEqual({
    kind: 'limit',
    message: 'The file is 51 MB, over the limit of 50 MB.',
  });
});

test.skipIf(process.platform === 'win32')('a named pipe does not make it wait', () => {
  const root = folderWith({});
  execFileSync('mkfifo', [join(root, 'pipe.sql')]);
  expect(readContent(root, 'pipe.sql')).toMatchObject({ kind: 'unreadable' });
});
