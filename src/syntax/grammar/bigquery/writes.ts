// The writes, where they differ from the shared ones: INTO and FROM may be left out.
import type { Delete, Insert, Merge, MergeClause, StatementBody } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { isQueryInParentheses } from '../boundaries';
import { filledBy } from '../common/inserts';
import { expressionAfter } from '../expressions';
import { ignore } from '../ignored';
import { insertedQuery } from '../inserts';
import { parenthesizedList } from '../lists';
import { identifierList, path } from '../names';
import { query } from '../queries';
import { mergeInto, plainMergeAction, target } from '../writes';
import { addressOf, connection, optionList } from './options';
import { objectName } from './paths';

export function insert(p: Parser): Insert | undefined {
  const { start } = p;
  p.advance();
  p.accept('INTO');
  const table = objectName(p);
  if (table === undefined) return undefined;
  const columns = p.at('(') && !isQueryInParentheses(p, 0) ? identifierList(p) : NONE;
  return { kind: 'insert', targets: [{ ...filledBy(table, insertedQuery(p)), columns, start, end: p.previousEnd }] };
}

export function merge(p: Parser): Merge | undefined {
  p.advance();
  p.accept('INTO');
  return mergeInto(p, false);
}

/** `INSERT [(a, b)] ROW` takes the source's columns in order. */
export function mergeAction(p: Parser, when: MergeClause['when']): Pick<MergeClause, 'action'> | undefined {
  const next = p.peek(1).tag === '(' ? p.tagAfterParentheses(1) : p.peek(1).tag;
  if (when !== 'not matched' || next !== 'ROW' || !p.accept('INSERT')) return plainMergeAction(p, when);
  const byPosition = p.at('(') ? parenthesizedList(p, path) : NONE;
  const { start, end } = p;
  p.expect('ROW');
  return { action: { kind: 'star', star: { kind: 'star', qualifier: NONE, except: NONE, start, end }, byPosition } };
}

export function deleteFrom(p: Parser): Delete | undefined {
  p.advance();
  p.accept('FROM');
  const changed = target(p);
  return changed && { kind: 'delete', target: changed, using: undefined, where: expressionAfter(p, 'WHERE') };
}

/** A model or a table's metadata may be exported too. */
export function exportData(p: Parser): StatementBody | undefined {
  if (p.atPair('EXPORT', 'MODEL') || p.atPair('EXPORT', 'TABLE')) return ignore(p);
  if (!p.expectAll('EXPORT', 'DATA')) return undefined;
  connection(p);
  const uri = p.expect('OPTIONS') ? optionList(p).get('uri') : undefined;
  p.accept('AS');
  return { kind: 'query', query: query(p), directory: addressOf(uri) ?? '' };
}
