import { nameFunction } from '../bind/naming';
import type { Resolution } from '../resolution';
import type { FoundTable } from './find-table';

/** The workspace's function that a call means, unless the dialect has one of that name. */
export function findRoutine(called: string, run: Resolution): FoundTable | undefined {
  const { builtins } = run.environment.dialect;
  if (builtins.wellKnown.has(called)) return undefined;
  const name = nameFunction(called);
  const entry = run.lookUp(name);
  return entry.defined === 'nowhere' || builtins.functionKind?.(called) === 'aggregate' ? undefined : { name, entry };
}
