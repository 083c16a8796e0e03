import { readdirSync, realpathSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import { compareText } from '../model/text';
import { attempt } from './io-error';
import type { PathRules } from './path-rules';

/**
 * The files under `root` that the rules allow, and the folders that could not be listed: for each real location, the
 * one path that stands for it. `root` must itself be a real location.
 */
export function findFiles(root: string, rules: PathRules): Map<string, string> {
  const found = new Map<string, string>();
  const visitedFolders = new Set<string>();
  const links: { path: string; location: string }[] = [];

  function visitFile(path: string, location: string): void {
    if (!found.has(location) && rules.allowsFile(path)) found.set(location, path);
  }

  function visitFolder(folder: string, location: string): void {
    if (visitedFolders.has(location) || !rules.allowsFolder(folder)) return;
    visitedFolders.add(location);
    const entries = attempt(() => readdirSync(location, { withFileTypes: true }));
    if (!entries) found.set(location, folder || './');
    const prefix = withSeparator(location);
    for (const entry of entries ?? []) {
      const path = folder + entry.name;
      if (entry.isDirectory()) visitFolder(`${path}/`, prefix + entry.name);
      else if (entry.isSymbolicLink()) links.push({ path, location: prefix + entry.name });
      else visitFile(path, prefix + entry.name);
    }
  }

  function followLink(path: string, location: string): void {
    // A broken link stays a file, so that reading it reports a gap.
    const target = attempt(() => realpathSync(location)) ?? location;
    if (!attempt(() => statSync(target))?.isDirectory()) visitFile(path, target);
    // A link to a folder above itself is a loop, and would draw in everything beside the workspace.
    else if (![root, location].some((inner) => inner.startsWith(withSeparator(target))))
      visitFolder(`${path}/`, target);
  }

  // Links come last and in order, so that a file keeps its own path, or else the same link's on every run.
  visitFolder('', root);
  while (links.length > 0) {
    const batch = links.splice(0).sort((a, b) => compareText(a.path, b.path));
    for (const { path, location } of batch) followLink(path, location);
  }
  return found;
}

function withSeparator(folder: string): string {
  return folder.endsWith(sep) ? folder : folder + sep;
}
