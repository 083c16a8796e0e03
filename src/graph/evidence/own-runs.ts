import type { StatementLineage } from '../../model/lineage';
import type { Runner } from '../../model/link';

/** Whether a recorded job, dashboard or notebook is the one that runs a statement of the workspace. Only names can tell. */
export function isRunOf({ type, name }: Runner, { source }: StatementLineage): boolean {
  // A bundle's `nightly_load` may be deployed as `Nightly load`, and in development mode as `[dev ann] Nightly load`.
  const deployed = lettersOf(name.replace(/^(\S+) \[[^\]]*\] /, '$1 '));
  if (source.runner?.split(/, | and /).some((runner) => lettersOf(runner) === deployed)) return true;
  if (type !== 'notebook') return false;
  // A sync keeps only the last part of a notebook's path, since its folder may name a user.
  const [recorded, path] = [`/${withoutEnding(name.slice(type.length + 1))}`, `/${withoutEnding(source.path)}`];
  return recorded.endsWith(path) || path.endsWith(recorded);
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function withoutEnding(path: string): string {
  return path.toLowerCase().replace(/\.(?:sql|py|ipynb|scala)$/, '');
}
