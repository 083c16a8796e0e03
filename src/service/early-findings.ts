import { impactOf } from '../impact';
import type { Finding } from '../model/finding';
import { type Impact, NO_IMPACT } from '../model/impact';
import type { Steps } from '../model/steps';
import { schemaBreak } from '../rules/schema-break';
import type { Workspace } from '../workspace/workspace';
import type { Baseline } from './baseline';
import type { Checker } from './checker';
import { findingsOf } from './findings';

/** An edit that reaches fewer statements than this is quicker to finish than to report twice. */
const LONG_BACKLOG = 200;
const FIRST_READERS = 32;

/**
 * What can be said of the edited files among `paths` before the rest of their many readers are looked at. Statements are
 * resolved after all that they depend on, so whatever breaks by then breaks in the end too.
 */
export function* earlyFindings(
  paths: readonly string[],
  workspace: Workspace,
  baseline: Baseline,
  checker: Checker,
): Steps<Map<string, Finding[]>> {
  const found = new Map<string, Finding[]>();
  while (workspace.backlog === 0 && workspace.advance()) yield;
  if (workspace.backlog < LONG_BACKLOG) return found;
  const rest = workspace.backlog - FIRST_READERS;
  while (workspace.backlog > rest && workspace.advance()) yield;
  if (workspace.backlog === 0) return found;

  workspace.asItStands(() => {
    const edited = paths.filter((path) => workspace.isEdited(path) && !workspace.isBehind(path));
    const impact = edited.length > 0 ? impactSoFar(baseline) : undefined;
    if (!impact) return;
    // Another reader may yet bear out a warning that is showing, which is not to blink.
    const mayBlink = impact.changes.length > 0 && checker.lastImpact.affected.length > 0;
    for (const path of edited) {
      const results = checker.results(path, impact);
      if (!mayBlink || results.some(({ rule }) => rule === schemaBreak.name)) found.set(path, findingsOf(results));
    }
  });
  return found;
}

function impactSoFar(baseline: Baseline): Impact | undefined {
  const difference = baseline.differenceSoFar();
  if (difference === 'not yet') return undefined;
  return difference ? { ...impactOf(difference), isPartial: true } : NO_IMPACT;
}
