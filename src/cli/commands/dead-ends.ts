import { count } from '../../model/text';
import { openWorkspace } from '../open-workspace';
import type { CommonOptions } from '../options';
import { printJson, withFlatPlace } from '../output/json';
import { style } from '../output/style';
import { lineAt, printReport } from '../output/text';

export async function printDeadEnds(options: CommonOptions): Promise<void> {
  const service = await openWorkspace(options);
  const { items, gaps, basis } = service.deadEnds();
  if (options.format === 'json') {
    const deadEnds = items.map((item) => withFlatPlace({ ...item, column: item.column ?? null }));
    await printJson({ deadEnds }, gaps, basis);
  } else {
    const lines = items.map(({ location, message }) => lineAt(location, style.plain(message)));
    await printReport([...lines, `Found ${count(items.length, 'dead end')}.`], gaps, basis);
  }
}
