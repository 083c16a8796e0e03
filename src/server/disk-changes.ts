import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { DBT_PROJECT_FILE, resemblesConfig } from '../host';
import { EVIDENCE_FOLDER } from '../model/evidence';
import type { FolderSetup } from './folder-setup';

/** True for the files that decide how a folder is analysed, and which of its files are. */
export function changesSetup(path: string): boolean {
  const isEvidence = path === EVIDENCE_FOLDER || (posix.dirname(path) === EVIDENCE_FOLDER && path.endsWith('.json'));
  return isEvidence || resemblesConfig(path) || ['.gitignore', DBT_PROJECT_FILE].includes(posix.basename(path));
}

/**
 * The files to look at again after a watcher named these paths. A folder that is moved or deleted is
 * reported once, without its files, and watchers merge events, so only the disk says what happened.
 */
export function affectedFiles(directory: string, { service, filter }: FolderSetup, changed: string[]): string[] {
  const named = new Set(changed.filter((path) => !path.split('/').includes('.git')));
  if (named.size === 0) return [];
  const isBelowNamed = (file: string): boolean => {
    for (let end = file.indexOf('/'); end >= 0; end = file.indexOf('/', end + 1)) {
      if (named.has(file.slice(0, end))) return true;
    }
    return false;
  };
  const hasFolder = [...named].some((path) => entryKind(directory, path) === 'folder');
  return [
    ...[...named].filter((path) => filter.accepts(path)),
    ...service.paths().filter(isBelowNamed),
    ...(hasFolder ? filter.list().filter(isBelowNamed) : []),
  ];
}

export function entryKind(directory: string, path: string): 'file' | 'folder' | 'missing' {
  try {
    return statSync(join(directory, path)).isDirectory() ? 'folder' : 'file';
  } catch (error) {
    // Any other failure is a file that cannot be read, which must show as a gap.
    const { code } = error as NodeJS.ErrnoException;
    return code === 'ENOENT' || code === 'ENOTDIR' ? 'missing' : 'file';
  }
}
