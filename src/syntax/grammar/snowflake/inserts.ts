// INSERT into one table or several, and COPY INTO.
import type { Insert, ObjectName, Query, Relation, StatementBody } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { into, rowsOfFile } from '../common/inserts';
import { insertAll } from '../common/oracle-style';
import { expression } from '../expressions';
import { insertedQuery } from '../inserts';
import { parenthesized } from '../lists';
import { objectName } from '../names';
import { query, selectStar } from '../queries';
import { tableRead } from '../relations';
import { settings } from './options';
import { stagedFiles } from './relations';

export function insert(p: Parser): Insert | undefined {
  p.expect('INSERT');
  p.accept('OVERWRITE');
  if (p.acceptAny('ALL', 'FIRST')) return insertAll(p);
  const target = into(p, insertedQuery);
  return target && { kind: 'insert', targets: [target] };
}

export function copyInto(p: Parser): StatementBody | undefined {
  p.advance();
  if (p.acceptAll('FILES', 'INTO')) {
    if (!stagedFiles(p) || !p.expect('FROM')) return undefined;
    const listing = p.at('(') ? parenthesized(p, query) : void stagedFiles(p);
    settings(p);
    return listing && { kind: 'query', query: listing };
  }
  if (p.peek(1).tag === Tag.location || p.peek(1).tag === Tag.string) return unload(p);

  const target = into(p, loadedRows);
  const matching = settings(p).get('MATCH_BY_COLUMN_NAME')?.toUpperCase() ?? 'NONE';
  if (target === undefined) return undefined;
  const byName = matching !== 'NONE';
  const byFieldNumber = !byName && target.query?.kind === 'select' && target.query.items[0]?.expression.kind === 'star';
  return { kind: 'insert', targets: [{ ...target, byName, byFieldNumber }] };
}

/** With no FROM, the files are in the table's own stage. */
function loadedRows(p: Parser, { start, end }: ObjectName): Query | undefined {
  if (!p.accept('FROM')) return rowsOfFile(`@%${p.text.slice(start, end)}`, { start: end, end });
  if (p.at('(')) return parenthesized(p, query);
  const files = stagedFiles(p);
  return files && selectStar(files, files, files);
}

function unload(p: Parser): StatementBody | undefined {
  const directory = p.expect('INTO') ? stagedFiles(p)?.path : undefined;
  const { start, end } = p;
  if (!p.expect('FROM')) return undefined;
  const from = p.at('(') ? undefined : unloadedTable(p);
  const rows = from ? selectStar(from, { start, end }, from) : parenthesized(p, query);
  settings(p);
  const key = p.acceptAll('PARTITION', 'BY') ? expression(p) : undefined;
  settings(p);
  p.accept('HEADER');
  if (rows === undefined) return undefined;
  const parted: Query = key ? { kind: 'ordered', query: rows, keys: [key], start: rows.start, end: key.end } : rows;
  return { kind: 'query', query: parted, directory };
}

function unloadedTable(p: Parser): Relation | undefined {
  const name = objectName(p);
  return name && tableRead(p, name);
}
