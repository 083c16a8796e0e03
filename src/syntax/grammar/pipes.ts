import type { Pipe, PipeStage, Query, SelectItem } from '../ast';
import { NONE, type Parser } from '../parser';
import { expression } from './expressions';
import { commaList, listOf } from './lists';
import { identifier, optionalAlias, path } from './names';
import { atIntersect, atOrdering, atUnion, limits, orderingKeys, queryPrimary, setBranch } from './queries';
import { skipUntil } from './recovery';
import { atExtension, extension, tableSample } from './relations';
import { selectList, setQuantifier } from './select';
import { sortDirection, windowClause } from './windows';
import { assignment } from './writes';

export function pipe(p: Parser, input: Query, start: number): Pipe {
  const stages: PipeStage[] = [];
  while (p.accept('|>')) {
    const stage = p.dialect.grammar.pipeStage?.(p) ?? pipeStage(p);
    if (stage === undefined) skipUntil(p, () => p.at('|>') || p.at(')'));
    else stages.push(stage);
  }
  return { kind: 'pipe', input, stages, start, end: p.previousEnd };
}

function pipeStage(p: Parser): PipeStage | undefined {
  const { start } = p;
  if (p.at('SELECT') || p.at('EXTEND')) {
    const kind = p.at('SELECT') ? 'select' : 'extend';
    p.advance();
    if (kind === 'select') setQuantifier(p);
    return { kind, items: selectList(p), windows: windowClause(p), start, end: p.previousEnd };
  }
  if (p.accept('AGGREGATE')) {
    const items = p.atPair('GROUP', 'BY') ? NONE : commaList(p, sortedItem);
    const groupBy = p.accept('GROUP') && p.expect('BY') ? commaList(p, sortedItem) : NONE;
    return { kind: 'aggregate', items, groupBy, start, end: p.previousEnd };
  }
  if (p.accept('SET')) return { kind: 'set', assignments: commaList(p, assignment), start, end: p.previousEnd };
  if (p.accept('DROP')) return { kind: 'drop', columns: commaList(p, path), start, end: p.previousEnd };
  if (p.accept('AS')) {
    const alias = identifier(p);
    return alias && { kind: 'as', alias, start, end: p.previousEnd };
  }
  if (p.accept('WHERE')) return { kind: 'filter', expressions: [expression(p)], start, end: p.previousEnd };
  if (p.at('TABLESAMPLE')) return { kind: 'filter', expressions: listOf(tableSample(p)), start, end: p.previousEnd };
  if (atOrdering(p)) {
    const expressions = orderingKeys(p);
    limits(p);
    return { kind: 'filter', expressions, start, end: p.previousEnd };
  }
  if (atUnion(p) || atIntersect(p)) {
    return { kind: 'combine', branch: setBranch(p, queryPrimary), start, end: p.previousEnd };
  }
  if (atExtension(p)) {
    const parsed = extension(p);
    return parsed && { kind: 'extension', extension: parsed, start, end: p.previousEnd };
  }
  p.fail('a pipe operator, such as SELECT or WHERE');
  return undefined;
}

export function sortedItem(p: Parser): SelectItem {
  const { start } = p;
  const value = expression(p);
  const aliases = p.at('ASC') || p.at('DESC') ? NONE : listOf(optionalAlias(p, 'GROUP'));
  const item = { expression: value, aliases, start: Math.min(start, value.start), end: p.previousEnd };
  sortDirection(p);
  return item;
}
