import type { StatementLineage } from '../../model/lineage';
import type { Runner } from '../../model/link';

/** Whether a recorded job, dashboard or notebook is the one that runs a statement of the workspace. Only names can tell. */
export function isRunOf({ type, name }: Runner, { source }: StatementLineage): boolean {
  // A bundle's `nightly_load` may be deployed as `Nightly load`, and in development mode as `[dev ann] Nightly load`.
  const deployed = lettersOf(name.replace(/^(\S+) \[[^\]]*\] /, '$1 '));
  if (source.runner?.split(/, | and /).some((runner) => lettersOf(runner) === deployed)) return true;
  return type === 'notebook' && withoutEnding(name).endsWith(`/${withoutEnding(source.path)}`);
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function withoutEnding(path: string): string {
  return path.toLowerCase().replace(/\.(?:sql|py|ipynb|scala)$/, '');
}
