import { compareText } from './text';

/** Orders paths as a person numbers them, so that `V2__add.sql` comes before `V10__drop.sql`. */
export function comparePaths(a: string, b: string): number {
  return a === b ? 0 : compareFirstNumbers(a, b) || compareText(padNumbers(a), padNumbers(b)) || compareText(a, b);
}

/** A short cut for paths that first differ in a number. Zero if that does not settle it. */
function compareFirstNumbers(a: string, b: string): number {
  let at = 0;
  while (a.charCodeAt(at) === b.charCodeAt(at)) at++;
  while (isDigit(a, at - 1)) at--;
  const [first, second] = [numberAt(a, at), numberAt(b, at)];
  return Number.isSafeInteger(first + second) ? Math.sign(first - second) : 0;
}

function numberAt(text: string, start: number): number {
  let end = start;
  while (isDigit(text, end)) end++;
  return end > start ? Number(text.slice(start, end)) : NaN;
}

function isDigit(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code >= 48 && code <= 57;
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
