import { uniqueBy } from '../../model/collections';
import type { FileFilter } from '../file-filter';
import type { Snapshot, StoredFile } from './snapshot';

/** The files of a revision that make up the workspace, each under one path, as `FileFilter.list` has it for the disk. */
export function storedFiles(snapshot: Snapshot, filter: FileFilter): Map<string, StoredFile> {
  const allowed = [...snapshot.files].filter(([path]) => filter.allows(path));
  return new Map(uniqueBy(allowed, ([, { source }]) => source));
}
