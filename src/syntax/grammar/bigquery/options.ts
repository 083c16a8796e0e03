// OPTIONS lists, and the files that they name.
import type { Span } from '../../../model/span';
import type { Expression, Query, SelectItem, SetBranch } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { withoutSecrets } from '../common/addresses';
import { rowsOfFile } from '../common/inserts';
import { stringOf } from '../common/nodes';
import { expression } from '../expressions';
import { possiblyEmptyList } from '../lists';
import { anyWord } from '../names';
import { derived } from '../relations';
import { selectStar } from '../queries';
import { objectName } from './paths';

export type Options = ReadonlyMap<string, Expression>;

/** Reads `OPTIONS (…)`, if that comes next. */
export function options(p: Parser): Options | undefined {
  return p.atPair('OPTIONS', '(') && p.accept('OPTIONS') ? optionList(p) : undefined;
}

/** `(a = 1, b = 'x')`, with keys in lower case. */
export function optionList(p: Parser): Options {
  return new Map(possiblyEmptyList(p, option));
}

function option(p: Parser): [string, Expression] | undefined {
  if (p.at(')')) return undefined;
  const name = anyWord(p);
  if (p.peek(1).tag === '=') p.acceptAny('+', '-');
  return name && p.expect('=') ? [name.key, expression(p)] : undefined;
}

export function elementsOf(value: Expression | undefined): readonly Expression[] {
  return value?.kind === 'call' && value.name === 'array' ? value.args : NONE;
}

/** Reads `WITH CONNECTION name`, if that comes next. */
export function connection(p: Parser): boolean {
  if (!p.acceptAll('WITH', 'CONNECTION')) return false;
  objectName(p);
  return true;
}

export function addressOf(value: Expression | undefined): string | undefined {
  const address = stringOf(value);
  return address && withoutSecrets(address);
}

/** The rows of the files under `uris`. With no items, all of their fields. Nothing if an address is computed. */
export function rowsOfFiles(given: Options, items: readonly SelectItem[], whole: Span): Query | undefined {
  const branches: SetBranch[] = [];
  for (const uri of elementsOf(given.get('uris'))) {
    const path = addressOf(uri);
    if (path === undefined) return undefined;
    branches.push({ operator: 'union', byName: true, query: rowsOfFile(path, uri), start: uri.start, end: uri.start });
  }
  const [first, ...rest] = branches;
  if (first === undefined) return undefined;
  const { start, end } = whole;
  const rows: Query = rest.length === 0 ? first.query : { kind: 'set-operation', first: first.query, rest, start, end };
  return items.length === 0 ? rows : { ...selectStar(derived(rows, start, end), whole, whole), items };
}
