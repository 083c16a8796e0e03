import { folderOf } from '../model/path-order';

/** A path that one file gives relative to itself, made relative to the root. */
export function resolveFrom(file: string, relative: string): string {
  const parts: string[] = [];
  for (const part of (folderOf(file) + relative.replaceAll('\\', '/')).split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** A notebook is named with or without its extension, and in any letter case. */
export function notebookKey(path: string): string {
  return path
    .replace(/\.(?:sql|py|ipynb)$/i, '')
    .normalize()
    .toLowerCase();
}
