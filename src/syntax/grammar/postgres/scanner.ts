// PostgreSQL's own tokens: operators of any spelling, prefixed strings, and numbers.
import { words } from '../../dialects/dialect';
import { dollarString, endOfMatch, type Scan, type Scanned, type Scanner } from '../../lexer/scanner';
import { unquote } from '../../lexer/strings';
import { matching, symbolUpTo } from '../common/scanning';
import { psqlScanner } from './psql-scanner';

/** An operator may be any run of marks. Those that mean nothing to the grammar all count as this one. */
export const OTHER_OPERATOR = '@@';

export const NAMED_OPERATORS = words('+ - * / % ^ || = <> != < <= > >= => << >> ? @ #');

const OPERATOR = /(?:(?!--|\/\*)[-+*/<>=~!@#%^&|?]){1,63}/y;
const QUALIFIED_OPERATOR = /OPERATOR\s{0,9}\(\s{0,9}(?:[\w"]{1,65}\.)?[-+*/<>=~!@#%^&|?]{1,63}\s{0,9}\)/iy;
const NUMBER = /0[xob][\da-f_]+|\d+(?:_\d+)+(?:\.\d[\d_]*)?(?:e[+-]?\d+)?|\d+(?=\.\.)/iy;
const STRING_PREFIX = /(?:[en]|u&)(?=')|u&(?=")/iy;

/** psycopg's `%(name)s`, and its `%s` where no operator could stand. */
const DRIVER_PARAMETER = /%\(\w{1,63}\)s\b|(?<=[=<>(,]\s{0,40})%s\b/y;

export function scanner(): Scanner {
  const psql = psqlScanner();
  return (start, scan) => psql(start, scan) ?? sqlToken(start, scan);
}

function sqlToken(start: number, scan: Scan): Scanned | undefined {
  const first = scan.text.charAt(start);
  if (first === '$') return dollarString(start, scan);
  if ('eEnNuU'.includes(first)) return prefixedString(start, scan);
  if (first === 'o' || first === 'O') return symbolUpTo(OTHER_OPERATOR, endOfMatch(QUALIFIED_OPERATOR, start, scan));
  if ('-+*/<>=~!@#%^&|?'.includes(first)) return operator(start, scan);
  return first >= '0' && first <= '9' ? matching('number', NUMBER, start, scan) : undefined;
}

function prefixedString(start: number, scan: Scan): Scanned | undefined {
  const opening = endOfMatch(STRING_PREFIX, start, scan);
  if (opening === undefined) return undefined;
  if (scan.text[opening] === '"') return { kind: 'space', end: opening };
  return { kind: 'prefixed', opening, backslashEscapes: 'eE'.includes(scan.text.charAt(start)) };
}

function operator(start: number, scan: Scan): Scanned | undefined {
  const parameter = symbolUpTo('?', endOfMatch(DRIVER_PARAMETER, start, scan));
  const end = endOfMatch(OPERATOR, start, scan);
  if (parameter || end === undefined) return parameter;
  const run = scan.text.slice(start, end);
  // In `a=-1` the sign is not part of the operator, and nor is the driver's parameter in `a=?`.
  const spelling = /^(?:[-+*/<>=]+\??|=%)$/.test(run) ? run.replace(/(?<=.)[-+?%]+$/, '') : run;
  return symbolUpTo(NAMED_OPERATORS.includes(spelling) ? spelling : OTHER_OPERATOR, start + spelling.length);
}

export function stringValue(token: string): string | undefined {
  if (!/^[enu]/i.test(token)) return undefined;
  return unquote(token.slice(token.indexOf("'")), /^e/i.test(token) ? 'hex' : 'none');
}
