// A property's expression is the workspace's text, and would run with the user's rights. A read-only transaction does
// not stop pg_read_file, pg_terminate_backend, dblink or a subquery on another table. So the text is never sent: it is
// written afresh from the tokens that are known to be harmless, and any other token refuses it whole.
import type { GraphName, GraphProperty } from '../model/property-graph';
import { identifier, literal } from './sql-text';

const wordsOf = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

/** Called through pg_catalog, so that a function of the same name in another schema cannot stand in. */
const FUNCTIONS = wordsOf(`abs btrim ceil ceiling char_length concat concat_ws date_part date_trunc div floor initcap
  left length lower ltrim make_date md5 mod power replace right round rtrim sign split_part sqrt strpos substr to_char
  to_date to_number to_timestamp trunc upper`);
/** These look like calls, but are part of the grammar. */
const FORMS = wordsOf('cast coalesce extract greatest least nullif position substring trim');
/** All reserved, or no use as a function's name, so a parenthesis may follow. */
const KEYWORDS = wordsOf(`and as between both case distinct else end false from ilike in is leading like not null or
  then trailing true when`);
const TYPES = wordsOf(`bigint bool boolean char character date decimal double float float4 float8 int int2 int4 int8
  integer interval json jsonb numeric precision real smallint text time timestamp timestamptz uuid varchar varying`);
const OTHER_WORDS = wordsOf('at day dow doy epoch for hour minute month quarter second week year zone');
const OPERATORS = wordsOf(':: + - * / % ^ || = <> != < <= > >= -> ->> #> #>> , ( )');

const TOKEN =
  /\s+|--.*|\/\*[^]*?\*\/|'(?:[^']|'')*'|"(?:[^"]|"")+"|[\p{L}_][\p{L}\p{N}_$]*|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[-#]>>?|::|\|\||<>|[<>!]=|[^]/giu;

/** The property as SQL over the table `row`, or nothing if it holds anything that we will not run. */
export function safeExpression({ column, expression, reads }: GraphProperty, row: string): string | undefined {
  if (column) return `${row}.${identifier(column.exact)}`;
  const tokens = (expression.match(TOKEN) ?? []).filter((token) => !/^(\s|--|\/\*)/.test(token));
  const written: string[] = [];
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (depth < 0 || (depth === 0 && token === ',')) return undefined;
    // A qualifier can only be the element's own table. What follows it has to be a column.
    if (after === '.' ? /^["\p{L}_]/u.test(token) : token === '.') continue;
    const isField = before === '(' && tokens[index - 2]?.toLowerCase() === 'extract';
    const isType = before === '::' || before?.toLowerCase() === 'as' || after?.startsWith("'");
    const read = after === '(' || isField || isType ? undefined : columnNamed(token, reads);
    const sql = read ? `${row}.${identifier(read.exact)}` : before === '.' ? undefined : harmless(token, after === '(');
    if (sql === undefined) return undefined;
    written.push(sql);
  }
  return depth === 0 && written.length > 0 ? `(${written.join(' ')})` : undefined;
}

function columnNamed(token: string, reads: readonly GraphName[]): GraphName | undefined {
  if (token.startsWith('"')) return reads.find(({ exact }) => exact === token.slice(1, -1).replaceAll('""', '"'));
  const word = token.toLowerCase();
  return /^[\p{L}_]/u.test(word) && !KEYWORDS.has(word)
    ? reads.find(({ exact }) => exact === word || exact === token)
    : undefined;
}

function harmless(token: string, isCall: boolean): string | undefined {
  if (token.length > 1 && token.startsWith("'")) return literal(token.slice(1, -1).replaceAll("''", "'"));
  if (OPERATORS.has(token) || /^\.?\d/.test(token)) return token;
  const word = token.toLowerCase();
  if (isCall && FUNCTIONS.has(word)) return `pg_catalog.${identifier(word)}`;
  return KEYWORDS.has(word) || TYPES.has(word) || (isCall ? FORMS : OTHER_WORDS).has(word) ? word : undefined;
}
