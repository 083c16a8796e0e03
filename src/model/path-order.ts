import { compareText } from './text';

/** Orders paths as a person numbers them, so that `V2__add.sql` comes before `V10__drop.sql`. */
export function comparePaths(a: string, b: string): number {
  return a === b ? 0 : compareText(padNumbers(a), padNumbers(b)) || compareText(a, b);
}

function padNumbers(path: string): string {
  return path.replace(/\d+/g, (digits) => digits.padStart(20, '0'));
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** How many leading folders two paths share. The same file is nearer than any other. */
export function nearness(a: string, b: string): number {
  if (a === b) return Number.MAX_SAFE_INTEGER;
  const others = b.split('/');
  return a.split('/').findIndex((part, index) => part !== others[index]);
}
