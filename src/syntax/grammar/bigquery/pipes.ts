// The pipe operators that BigQuery adds, or writes its own way.
import type { Cte, PipeStage, Query, SelectItem, SetBranch } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { renaming } from '../common/clauses';
import { expression } from '../expressions';
import { commaList, possiblyEmptyList } from '../lists';
import { sortedItem } from '../pipes';
import { atIntersect, atUnion, emptySelect, plainQuery, queryPrimary, setBranch, withClause } from '../queries';
import { tableAlias } from '../relations';
import { itemOf, selectList, setQuantifier } from '../select';
import { windowClause } from '../windows';
import { objectName } from './paths';
import { tableSample } from './relations';
import { listRules } from './select';
import { tableArguments } from './table-functions';
import { spreadValue } from './value-tables';

/** The CTEs of each `|> WITH`, which cannot see the pipe's rows and so may as well come before it. */
const definedBy = new WeakMap<PipeStage, readonly Cte[]>();

export function query(p: Parser): Query {
  const whole = plainQuery(p);
  const body = whole.kind === 'with' ? whole.body : whole;
  const ctes = body.kind === 'pipe' ? body.stages.flatMap((stage) => definedBy.get(stage) ?? NONE) : NONE;
  if (ctes.length === 0) return whole;
  const inner: Query = { kind: 'with', ctes, body, start: body.start, end: body.end };
  return whole.kind === 'with' ? { ...whole, body: inner } : inner;
}

export function pipeStage(p: Parser): PipeStage | undefined {
  const { start } = p;
  if (atUnion(p) || atIntersect(p)) return { kind: 'combine', branch: combination(p), start, end: p.previousEnd };
  if (p.at('WITH')) {
    const ctes = withClause(p);
    const stage: PipeStage = { kind: 'filter', expressions: NONE, start, end: p.previousEnd };
    definedBy.set(stage, ctes);
    return stage;
  }
  if (p.accept('DISTINCT') || tableSample(p)) return { kind: 'filter', expressions: NONE, start, end: p.previousEnd };
  if (p.accept('ASSERT')) return { kind: 'filter', expressions: commaList(p, expression), start, end: p.previousEnd };
  if (p.acceptAny('SELECT', 'EXTEND', 'WINDOW')) return projection(p, start);
  if (p.accept('AGGREGATE')) return aggregation(p, start);
  if (p.accept('RENAME')) return { kind: 'rename', renamed: commaList(p, renaming), start, end: p.previousEnd };
  return p.accept('CALL') ? call(p, start) : undefined;
}

function projection(p: Parser, start: number): PipeStage {
  const kind = p.peek(-1).tag === 'SELECT' ? 'select' : 'extend';
  if (kind === 'select') {
    setQuantifier(p);
    if (p.accept('AS')) p.expectAny('STRUCT', 'VALUE');
  }
  const isValue = p.peek(-1).tag === 'VALUE';
  const written = selectList(p, listRules());
  const items = isValue ? spreadValue({ ...emptySelect(p), items: written }).items : written;
  return { kind, items, windows: windowClause(p), start, end: p.previousEnd };
}

function aggregation(p: Parser, start: number): PipeStage {
  const items = p.at('GROUP') ? NONE : sortedItems(p);
  const isGrouped = p.acceptAll('GROUP', 'AND', 'ORDER') || p.accept('GROUP');
  const keys = isGrouped && p.expect('BY') ? sortedItems(p) : NONE;
  // A key that several grouping sets have is one column.
  const groupBy = [...new Map(keys.map((key) => [p.text.slice(key.start, key.end).toLowerCase(), key])).values()];
  return { kind: 'aggregate', items, groupBy, start, end: p.previousEnd };
}

function sortedItems(p: Parser): readonly SelectItem[] {
  return commaList(p, () => {
    const isTrailing = p.peek(-1).tag === ',' && (p.at('GROUP') || p.at('|>') || p.at(')') || p.atTerminator());
    return isTrailing ? NONE : groupingItems(p);
  }).flat();
}

function groupingItems(p: Parser): readonly SelectItem[] {
  if (p.acceptAll('(', ')')) return NONE;
  if (p.acceptAll('GROUPING', 'SETS') || p.acceptAny('ROLLUP', 'CUBE'))
    return possiblyEmptyList(p, groupingItems).flat();
  const item = sortedItem(p);
  return item.expression.kind === 'tuple' ? item.expression.items.map(itemOf) : [item];
}

/** One operator may have several queries on its right. */
function combination(p: Parser): SetBranch {
  const branch = setBranch(p, queryPrimary);
  const rest: SetBranch[] = [];
  const operator = branch.operator === 'except' ? 'union' : branch.operator;
  while (p.accept(',')) rest.push({ ...branch, operator, query: queryPrimary(p) });
  if (rest.length === 0) return branch;
  const first = branch.query;
  return { ...branch, query: { kind: 'set-operation', first, rest, start: first.start, end: p.previousEnd } };
}

function call(p: Parser, start: number): PipeStage {
  if (objectName(p)) tableArguments(p);
  const extension = { kind: 'unfollowed', label: '|> CALL', alias: tableAlias(p), start, end: p.previousEnd } as const;
  return { kind: 'extension', extension, start, end: p.previousEnd };
}
