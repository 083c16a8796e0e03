// What feeds a pipeline's tables: flows, and change data capture.
import type { ApplyChanges, CreateTable, Expression, ObjectName, SelectItem, StatementBody } from '../ast';
import { NONE, type Parser } from '../parser';
import { atComment } from './columns';
import { expression } from './expressions';
import { insert } from './inserts';
import { append, bareOrList, commaList, parenthesizedList } from './lists';
import { numberConstant, stringConstant } from './literals';
import { columnName, objectName, path } from './names';
import { query } from './queries';
import { fromClause } from './relations';
import { block } from './scripts';
import { part } from './statements';

/** From after FLOW. */
export function createFlow(p: Parser): StatementBody | undefined {
  objectName(p);
  if (atComment(p) && p.accept('COMMENT')) stringConstant(p);
  if (!p.expect('AS')) return undefined;
  if (p.at('INSERT')) return insert(p);
  if (p.at('AUTO') || p.at('APPLY')) return applyChanges(p);
  p.fail('INSERT or AUTO CDC');
  return undefined;
}

/** A FLOW clause in the definition of a table. With AUTO CDC, it is short for two statements. */
export function inlineFlow(p: Parser, table: CreateTable): StatementBody {
  const { start } = p.notes;
  const end = p.previousEnd;
  p.advance();
  if (p.accept('INSERT')) {
    p.accept('ONCE');
    p.expectAll('BY', 'NAME');
    return { ...table, source: { kind: 'query', query: query(p) } };
  }
  if (!p.expectAll('AUTO', 'CDC')) return table;
  const definition = { body: table, ctes: NONE, tables: NONE, functions: NONE, broken: false, start, end };
  return block([definition, part(p, () => changeFeed(p, table.name, p.previousEnd))], false);
}

/** `APPLY CHANGES INTO t …` or `AUTO CDC INTO t …`. */
export function applyChanges(p: Parser): ApplyChanges | undefined {
  const isOpened = p.at('AUTO') ? p.expectAll('AUTO', 'CDC') : p.expectAll('APPLY', 'CHANGES');
  p.accept('ONCE');
  const table = isOpened && p.expect('INTO') ? objectName(p) : undefined;
  return table && changeFeed(p, table, p.notes.start);
}

function changeFeed(p: Parser, table: ObjectName, statementStart: number): ApplyChanges {
  const source = p.expect('FROM') ? fromClause(p) : undefined;
  const reads: Expression[] = [];
  let items = [itemOf({ kind: 'star', qualifier: NONE, except: NONE, start: statementStart, end: statementStart })];
  let sequenceBy: Expression | undefined;
  let keepsHistory = false;

  if (p.expect('KEYS')) append(reads, parenthesizedList(p, columnName));
  for (;;) {
    if (p.accept('WHERE')) {
      reads.push(expression(p));
    } else if (p.acceptAll('APPLY', 'AS')) {
      if (p.expectAny('DELETE', 'TRUNCATE') && p.expect('WHEN')) reads.push(expression(p));
    } else if (p.acceptAll('IGNORE', 'NULL', 'UPDATES')) {
      if (p.accept('ON')) append(reads, namedColumns(p));
    } else if (p.acceptAll('SEQUENCE', 'BY')) {
      sequenceBy = sequenceKey(p);
    } else if (p.acceptAll('SYSTEM', 'SEQUENCE', 'BY') || p.acceptAll('COLUMNS', 'TO', 'UPDATE')) {
      reads.push(expression(p));
    } else if (p.accept('COLUMNS')) {
      items = columnChoice(p).map(itemOf);
    } else if (p.acceptAll('STORED', 'AS')) {
      keepsHistory = storesHistory(p);
    } else if (p.acceptAll('TRACK', 'HISTORY')) {
      if (p.expect('ON')) append(reads, namedColumns(p));
    } else {
      return { kind: 'apply-changes', table, source, items, sequenceBy, reads, keepsHistory };
    }
  }
}

function sequenceKey(p: Parser): Expression | undefined {
  const { start } = p;
  const items = commaList(p, expression);
  return items.length === 1 ? items[0] : { kind: 'tuple', items, start, end: p.previousEnd };
}

function storesHistory(p: Parser): boolean {
  if (p.accept('BITEMPORAL')) return true;
  if (!p.expectAll('SCD', 'TYPE')) return false;
  const { start } = p;
  numberConstant(p);
  return p.textFrom(start) === '2';
}

/** `a, b`, `(a, b)` or `* [EXCEPT (a, b)]`. */
function columnChoice(p: Parser): readonly Expression[] {
  const { start } = p;
  if (!p.accept('*')) return bareOrList(p, columnName);
  const except = !p.accept('EXCEPT') ? NONE : bareOrList(p, path);
  return [{ kind: 'star', qualifier: NONE, except, start, end: p.previousEnd }];
}

/** The columns that a choice names, whether to take them or to leave them out. */
function namedColumns(p: Parser): readonly Expression[] {
  if (p.accept('*') && !p.accept('EXCEPT')) return NONE;
  return bareOrList(p, columnName);
}

function itemOf(value: Expression): SelectItem {
  return { expression: value, aliases: NONE, start: value.start, end: value.end };
}
