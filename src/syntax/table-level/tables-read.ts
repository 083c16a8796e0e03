// The tables that node-sql-parser finds in a statement, traced back to their places in the file.
import { getOrAdd } from '../../model/collections';
import type { ForeignParser, TableLevelName } from '../../model/dialect-name';
import type { Piece } from './outline';
import type { Token } from './tokens';

export interface Reads {
  readonly tables: Token[];
  /** The keys of the CTEs that the pieces so far declare at their top. Later pieces see them. */
  readonly ctes: Set<string>;
  /** What each alias in a FROM clause at the top stands for. Undefined for a subquery or a CTE. */
  readonly aliases: Map<string, Token | undefined>;
}

type Node = Readonly<Record<string, unknown>>;

const BEFORE_TABLE = ['FROM', 'JOIN', 'APPLY'];
const RECURSE_UNASKED: readonly TableLevelName[] = ['transactsql', 'sqlite', 'db2'];

/**
 * Adds what one piece reads, or gives the token at which parsing failed. The tree has no places, and some grammars take
 * no name of three parts, so each name that cannot be a keyword goes in as a word that holds its index.
 */
export function addReads(
  piece: Piece,
  sql: string,
  name: TableLevelName,
  parser: ForeignParser,
  reads: Reads,
): { readonly failedAt: Token | undefined } | undefined {
  const tokens = piece.filter((token) => typeof token !== 'string');
  const offsets: number[] = [];
  let text = '';
  let previous: Token | string | undefined;
  for (const token of piece) {
    if (previous && !areJoined(previous, token)) text += ' ';
    if (typeof token === 'string') text += token;
    else text += spelling(token, offsets.push(text.length) - 1, sql);
    previous = token;
  }
  const result = parser(text, name);
  if ('failedAt' in result) return { failedAt: tokens[offsets.findLastIndex((offset) => offset <= result.failedAt)] };
  const [root, other] = [result.tree].flat();
  // Some grammars take any run of words for an assignment.
  if (!isNode(root) || other !== undefined || root.type !== 'select') return { failedAt: tokens[0] };

  const placed = (word: string): Token | undefined => tokens[Number(/^lens_(\d+)_$/.exec(word)?.[1])];
  const keyOf = (word: string): string =>
    placed(word)
      ?.parts.map(({ key }) => key)
      .join('.') ?? word.toLowerCase();
  const placesOf = bareWords(piece);
  const lost: string[] = [];
  const tableOf = (node: Node, ctes: ReadonlySet<string>): Token | undefined => {
    const { table } = node;
    if (typeof table !== 'string' || 'column' in node || ctes.has(keyOf(table))) return undefined;
    const places = placesOf.get(table.toUpperCase());
    const token = node.db ? undefined : (placed(table) ?? (places?.length === 1 ? places[0] : places?.shift()));
    if (!token) lost.push(table);
    return token;
  };
  const visit = (value: unknown, outer: ReadonlySet<string>, isTop: boolean): void => {
    if (Array.isArray(value)) for (const item of value) visit(item, outer, isTop);
    if (!isNode(value)) return;
    const declared = [value.with].flat().filter(isNode);
    const ctes = declared.length > 0 ? new Set(outer) : undefined;
    const isRecursive = RECURSE_UNASKED.includes(name) || declared.some(({ recursive }) => recursive);
    for (const cte of declared) {
      const key = keyOf(String(isNode(cte.name) ? cte.name.value : cte.name));
      if (isRecursive) ctes?.add(key);
      visit(cte.stmt, ctes ?? outer, false);
      ctes?.add(key);
      if (value === root) reads.ctes.add(key);
    }
    const table = tableOf(value, outer);
    if (table) reads.tables.push(table);
    if (isTop && typeof value.as === 'string') reads.aliases.set(keyOf(value.as), table);
    for (const [key, child] of Object.entries(value))
      if (key !== 'with') visit(child, ctes ?? outer, value === root && key === 'from');
  };
  visit(root, new Set(reads.ctes), false);
  return lost.length > 0 ? { failedAt: tokens[0] } : undefined;
}

/** Symbols that touch may be one operator. */
function areJoined(first: Token | string, second: Token | string): boolean {
  if (typeof first === 'string' || typeof second === 'string') return false;
  return first.end === second.start && (first.parts.length === 0 || second.parts.length === 0);
}

function spelling({ tag, start, end, parts }: Token, index: number, sql: string): string {
  if (tag === "'") return "'1'";
  return tag === '' || (parts.length > 0 && tag.includes('${')) ? `lens_${index}_` : sql.slice(start, end);
}

/** Where each bare word stands as a table could. After a comma or a parenthesis, that is only in a FROM clause. */
function bareWords(piece: Piece): Map<string, Token[]> {
  const places = new Map<string, Token[]>();
  const tags = piece.map((token) => (typeof token === 'string' ? (token.split(' ').at(-1) ?? '') : token.tag));
  /** For each open parenthesis, whether a comma in it stands between tables. */
  const inFrom = [false];
  for (const [index, token] of piece.entries()) {
    const [before = '', tag = ''] = [tags[index - 1], tags[index]];
    const isTablePlace = before === ',' || before === '(' ? inFrom.at(-1) === true : BEFORE_TABLE.includes(before);
    if (isTablePlace && typeof token !== 'string') getOrAdd(places, tag, () => []).push(token);
    if (tag === '(') inFrom.push(isTablePlace);
    else if (tag === ')') inFrom.pop();
    else if (['FROM', 'JOIN', 'SELECT', 'WHERE', 'BY'].includes(tag)) inFrom.splice(-1, 1, BEFORE_TABLE.includes(tag));
  }
  return places;
}

function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
