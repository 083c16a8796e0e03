import { loadConfig, loadEvidence } from '../../host';
import { printable } from '../../model/printable';
import { count, listOf } from '../../model/text';
import { type SourceReport, sourceReports } from '../../service/source-reports';
import { rootOf } from '../open-workspace';
import type { CommonOptions } from '../options';
import { printJson } from '../output/json';
import { writeLines } from '../output/write';

export async function printSources(options: CommonOptions): Promise<void> {
  const root = rootOf(options);
  const { sets, unreadable } = await loadEvidence(root);
  const sources = sourceReports(sets, await loadConfig(root));
  const basis =
    sets.length + unreadable.length === 0
      ? 'Nothing has been synced. "lineage-lens sync --help" lists the sources.'
      : 'Each source is as its last sync left it.';
  if (options.format === 'json') return printJson({ sources, unreadable }, [], basis);
  const lines = [
    ...sources.flatMap(linesOf),
    ...unreadable.flatMap(({ path, message }) => [`${path}: ${message}`, '']),
  ];
  await writeLines(process.stdout, [...lines, basis].map(printable));
}

function linesOf({ source, label, origin, lastSync, windows, edges, columnEdges, datastores }: SourceReport): string[] {
  const { at, mode, complete, warnings } = lastSync;
  const how = `${mode === 'live' ? 'live' : 'from files'}, ${complete ? 'complete' : 'incomplete'}`;
  return [
    `${source}: ${label} (${origin})`,
    `  Last sync  ${at.slice(0, 16).replace('T', ' ')} UTC, ${how}`,
    `  Window     ${listOf(windows.map(({ from, to }) => `${from} to ${to}`)) || 'none'}`,
    `  Holds      ${count(edges, 'edge')}, ${columnEdges} of them from columns`,
    ...datastores.map(({ name, as }) => `  Datastore  ${name}${as === name ? '' : `, as ${as}`}`),
    ...warnings.map((warning) => `  Warning    ${warning}`),
    '',
  ];
}
