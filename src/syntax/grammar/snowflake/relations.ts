// What can stand for a table, and the clauses that choose its rows.
import type { FileRelation, FunctionRelation, ObjectName, Relation } from '../../ast';
import { words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { argument, makeCall } from '../calls';
import { withoutSecrets } from '../common/addresses';
import { expression } from '../expressions';
import { parenthesized, parenthesizedList } from '../lists';
import { parameterLength, takeString } from '../literals';
import { takeWord } from '../names';
import { unknownRows } from '../relations';

const SAMPLE_METHODS = words('BERNOULLI ROW SYSTEM BLOCK');

export function relation(p: Parser): Relation | undefined {
  if (p.at(Tag.location) || p.at(Tag.string)) {
    const file = stagedFiles(p);
    if (p.at('(') && p.peek(2).tag === '=>') parenthesizedList(p, argument);
    return file;
  }
  // After `->>`, the result of an earlier statement of the chain.
  if (/^\$\d+$/.test(p.token.spelling)) return unknownRows(p.token.spelling, takeWord(p));
  const name = unusualName(p);
  if (name === undefined) return undefined;
  p.notes.tables.push(name);
  return { kind: 'table', name, alias: undefined, start: name.start, end: name.end };
}

/** `TABLE('t')` and `TABLE($name)`. CASE is reserved only where a value can stand. */
function unusualName(p: Parser): ObjectName | undefined {
  const { start, end } = p;
  if (p.at('CASE')) return { parts: [takeWord(p)], start, end };
  if (!p.atPair('TABLE', '(') || (p.peek(2).tag !== Tag.string && parameterLength(p, 2) === 0)) return undefined;
  p.advance();
  const computed = parenthesized(p, expression);
  return computed && { parts: NONE, computed, start, end: p.previousEnd };
}

/** `@stage/path`, or a stage or URL in quotes. */
export function stagedFiles(p: Parser): FileRelation | undefined {
  const { start, end } = p;
  if (p.at(Tag.string)) return { kind: 'file', path: withoutSecrets(takeString(p)), alias: undefined, start, end };
  if (p.accept(Tag.location)) return { kind: 'file', path: p.textFrom(start), alias: undefined, start, end };
  p.fail('a stage or a location');
  return undefined;
}

export function relationOptions(p: Parser, source: Relation): Relation {
  let result = source;
  for (;;) {
    if (source.kind === 'table' && p.acceptAll('CHANGES', '(', 'INFORMATION', '=>')) {
      if (p.expectAny('DEFAULT', 'APPEND_ONLY')) p.expect(')');
      result = changesOf(p, source.name);
    } else if (p.acceptAny('SAMPLE', 'TABLESAMPLE')) sample(p);
    else if (!timeTravel(p)) return result;
  }
}

/** A table's rows, with the columns that say how each has changed. */
export function changesOf(p: Parser, table: ObjectName): FunctionRelation {
  const { start } = table;
  const call = makeCall(p, 'changes', NONE, start);
  const alias = { name: table.parts.at(-1), columns: NONE };
  return { kind: 'function', call, changesOf: table, alias, start, end: call.end };
}

/** Reads `AT (OFFSET => -60)` or its like, if that comes next. */
export function timeTravel(p: Parser): boolean {
  if (p.peek(1).tag !== '(' || p.peek(3).tag !== '=>' || !p.acceptAny('AT', 'BEFORE', 'END')) return false;
  parenthesized(p, () => p.expectAny('TIMESTAMP', 'OFFSET', 'STATEMENT', 'STREAM') && p.accept('=>') && expression(p));
  return true;
}

function sample(p: Parser): void {
  p.acceptAny(...SAMPLE_METHODS);
  parenthesized(p, () => {
    expression(p);
    p.accept('ROWS');
  });
  if (p.peek(1).tag === '(' && p.acceptAny('REPEATABLE', 'SEED')) parenthesized(p, expression);
}
