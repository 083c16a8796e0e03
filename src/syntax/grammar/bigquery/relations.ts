// What can stand for a table, and the clauses that choose its rows.
import type { Alias, Extension, Relation } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { atGraphTable, graphTable } from '../common/graph-table';
import { matchRecognize } from '../common/match-recognize';
import { expression, valueExpression } from '../expressions';
import { parenthesized, type Rule } from '../lists';
import { atName, impliedWord, optionalAlias } from '../names';
import { tableRead } from '../relations';
import { objectName } from './paths';
import { pivot, unpivot } from './pivots';
import { tableFunction } from './table-functions';
import { unnest } from './unnest';

export function relation(p: Parser): Relation | undefined {
  if (atGraphTable(p)) return graphTable(p);
  const { start } = p;
  if (p.atPair('UNNEST', '(')) {
    p.advance();
    return unnest(p, parenthesized(p, expression), undefined, start);
  }
  const name = atName(p) ? objectName(p) : undefined;
  if (name === undefined) return undefined;
  if (p.at('(')) return tableFunction(p, name);
  const last = name.parts.at(-1);
  if (!last || !atOffset(p)) return tableRead(p, name);
  // Only an array has offsets, so the path is a column's.
  return unnest(p, { ...name, kind: 'name' }, impliedWord(last.text, name.end), start);
}

/** At `[[AS] alias] WITH OFFSET`. */
function atOffset(p: Parser): boolean {
  const ahead = p.at('AS') ? 2 : isWord(p, 0) && !p.at('WITH') ? 1 : 0;
  return p.peek(ahead).tag === 'WITH' && p.peek(ahead + 1).tag === 'OFFSET';
}

/** It has no list of columns. */
export function tableAlias(p: Parser): Alias | undefined {
  const name = optionalAlias(p, 'ON');
  return name && { name, columns: NONE };
}

export function relationOptions(p: Parser, source: Relation): Relation {
  while (timeTravel(p) || tableSample(p));
  return source;
}

/** Reads `FOR SYSTEM_TIME AS OF …`, if that comes next. */
export function timeTravel(p: Parser): boolean {
  if (!p.acceptAll('FOR', 'SYSTEM_TIME') && !p.acceptAll('FOR', 'SYSTEM', 'TIME')) return false;
  if (p.expectAll('AS', 'OF')) valueExpression(p);
  return true;
}

/** Reads `TABLESAMPLE SYSTEM (10 PERCENT)`, if that comes next. */
export function tableSample(p: Parser): boolean {
  if (!p.accept('TABLESAMPLE')) return false;
  if (p.expectAny('SYSTEM', 'BERNOULLI', 'RESERVOIR'))
    parenthesized(p, () => [expression(p), p.expectAny('PERCENT', 'ROWS')]);
  return true;
}

export function extensionRule(p: Parser): Rule<Extension> | undefined {
  if (p.at('PIVOT')) return pivot;
  if (p.at('UNPIVOT')) return unpivot;
  return p.at('MATCH_RECOGNIZE') ? matchRecognize : undefined;
}
