import { stringify } from 'csv-stringify/sync';
import type { GraphExport } from '../../model/graph-export';
import { asText, ONE_RECORD } from '../../model/spreadsheet';
import { edgeRows } from './rows';

const HEADER = 'source,source_column,target,target_column,kind,expression,origins,file,line';

/** One edge a row. The place is that of the target. */
export function* csvLines(graph: GraphExport): Generator<string> {
  yield HEADER;
  for (const { source, sourceColumn, target, targetColumn, kind, expression, origins } of edgeRows(graph)) {
    const { location } = target;
    const texts = [source.name, sourceColumn, target.name, targetColumn, kind, expression, origins, location?.file];
    yield stringify([[...texts.map((cell) => asText(cell)), location && location.range.start.line + 1]], ONE_RECORD);
  }
}
