import { resolve } from 'node:path';
import { CONNECTORS, type SourceName } from '../../connectors';
import { runSync } from '../../connectors/core/run';
import type { EvidenceSet, StoredEdge } from '../../model/evidence';
import { printable } from '../../model/printable';
import { DEFAULT_DAYS } from '../../model/sync';
import { untilInterrupted } from '../interrupt';
import { openWorkspace, rootOf } from '../open-workspace';
import type { SyncCommandOptions } from '../options';
import { syncSummary } from '../output/sync-summary';
import { warn, writeLines } from '../output/write';

export async function sync(source: SourceName, options: SyncCommandOptions): Promise<void> {
  const service = await openWorkspace(options);
  const { openSet } = await import('../../host/evidence/write');
  const { from, profile, days, catalog: catalogs = [] } = options;
  const outcomes = await untilInterrupted('The sync was cancelled. The stored evidence is as it was.', async (signal) =>
    runSync(await CONNECTORS[source](), {
      options: { from: from === undefined ? undefined : resolve(from), profile, days: days ?? DEFAULT_DAYS, catalogs },
      env: process.env,
      signal,
      now: new Date().toISOString(),
      progress: (message) => process.stderr.write(`${printable(message)}\n`),
      workspace: (noted) => service.forSync(catalogs, noted),
      open: (name) => openSet(rootOf(options), name),
    }),
  );
  if (from !== undefined && days !== undefined) await warn('An export is read whole, so --days had no effect.');
  for (const { set, advice } of outcomes)
    for (const warning of [...set.lastSync.warnings, ...(advice === undefined ? [] : [advice])]) await warn(warning);
  for (const catalog of catalogs.filter((name) => !outcomes.some(({ set }) => namesCatalog(set, name))))
    await warn(`Nothing that was read is in the catalog ${catalog}. Check its spelling, and that you may see it.`);
  await writeLines(
    process.stdout,
    outcomes.flatMap((outcome) => [syncSummary(outcome), outcome.note ?? []].flat()).map((line) => printable(line)),
  );
}

/** Oracle and PostgreSQL take a schema, which may stand after the default catalog. */
function namesCatalog({ edges, tables }: EvidenceSet, catalog: string): boolean {
  const isInIt = (end: StoredEdge['to']): boolean =>
    end.kind === 'table' && end.parts.slice(0, -1).some((part) => part.toLowerCase() === catalog.toLowerCase());
  return edges.some(({ from, to }) => isInIt(from) || isInIt(to)) || tables.some(({ table }) => isInIt(table));
}
