import { stringify } from 'csv-stringify/sync';
import type { GraphExport } from '../../model/graph-export';
import { printableLines } from '../../model/printable';
import { edgeRows } from './rows';

const HEADER = 'source,source_column,target,target_column,kind,expression,origins,file,line';

/** A spreadsheet runs what starts as a formula does, and turns `007`, `1-2` or `true` into a value. */
const NOT_TEXT = /^\s*(?:[=+\-@＝＋－＠']|[\d.][\d\s.,:/%e+-]*$|(?:true|false)$)/i;

function asText(cell = ''): string {
  return (NOT_TEXT.test(cell) ? "'" : '') + printableLines(cell);
}

/** One edge a row. The place is that of the target. */
export function* csvLines(graph: GraphExport): Generator<string> {
  yield HEADER;
  for (const { source, sourceColumn, target, targetColumn, kind, expression, origins } of edgeRows(graph)) {
    const { location } = target;
    const texts = [source.name, sourceColumn, target.name, targetColumn, kind, expression, origins, location?.file];
    // Where the list separator is a semicolon or a tab, an unquoted one would start a cell.
    yield stringify([[...texts.map((cell) => asText(cell)), location && location.range.start.line + 1]], {
      eof: false,
      quoted_match: /[;\t\r]/,
    });
  }
}
