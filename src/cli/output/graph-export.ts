import { version } from '../../../package.json';
import { Repository } from '../../host';
import type { ExportFormat, GraphExport } from '../../model/graph-export';
import { printable } from '../../model/printable';
import { isUserError } from '../../model/user-error';
import { rootOf } from '../open-workspace';
import type { GraphOptions } from '../options';
import { warn, writeLines } from './write';

export async function printExport(graph: GraphExport, format: ExportFormat, options: GraphOptions): Promise<void> {
  const { writeExport } = await import('../../service/export/formats');
  const seconds = format === 'openlineage' ? await timeOfCode(rootOf(options)) : 0;
  const eventTime = new Date(seconds * 1000).toISOString();
  const { lines, warnings, basis } = writeExport(graph, format, { namespace: options.namespace, eventTime, version });
  await writeLines(process.stdout, lines);
  for (const warning of warnings) await warn(warning);
  if (basis !== undefined) await writeLines(process.stderr, [printable(basis)]);
}

/** In seconds. The clock would make every export differ. */
async function timeOfCode(root: string): Promise<number> {
  const given = process.env.SOURCE_DATE_EPOCH ?? '';
  if (/^\d{1,11}$/.test(given)) return Number(given);
  try {
    return (await (await Repository.open(root))?.headTime()) ?? 0;
  } catch (error) {
    if (!isUserError(error)) throw error;
    await warn(`${error.message} The events are dated 1970.`);
    return 0;
  }
}
