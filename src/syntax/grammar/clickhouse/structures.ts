// The columns that a table function's argument lists in a string.
import type { Expression, Identifier } from '../../ast';
import { stringOf } from '../common/nodes';
import { impliedWord } from '../names';
import { namedArgument } from './outside';

/** One entry of a structure such as `'id UInt64, name String'`, with the parentheses of its type taken out. */
const STRUCTURE_ENTRY =
  /^\s*(?:[`"]([^`"]+)[`"]|([\w.]+))\s+(?:U?Int\d*|Float\d*|Double|Decimal\d*|(?:Fixed)?String|Text|Varchar|Date\w*|Time\w*|Bool\w*|UUID|IPv\d|Enum\d*|Array|Tuple|Map|Nested|Nullable|LowCardinality|JSON|Variant|Dynamic|Point)\b/i;

/** Nothing unless every entry has a type, since another argument may be a password. */
export function structureOf(arg: Expression): Identifier[] | undefined {
  const written = stringOf(namedArgument(arg)[0]?.[1] ?? arg);
  if (written === undefined) return undefined;
  let depth = 0;
  const outermost = written.replace(/[()]|[^()]+/g, (piece) => {
    if (piece === '(' || piece === ')') depth += piece === '(' ? 1 : -1;
    return depth === 0 ? piece : ' ';
  });
  const entries = outermost.split(',').map((entry) => STRUCTURE_ENTRY.exec(entry));
  if (entries.includes(null)) return undefined;
  return entries.map((entry) => impliedWord(entry?.[1] ?? entry?.[2] ?? '', arg.start));
}
