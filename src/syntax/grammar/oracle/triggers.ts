import type { Block, Expression, Identifier, ObjectName, Statement, StatementBody } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { beginEnd, end } from '../common/blocks';
import { assigning, subqueryOf } from '../common/variables';
import { expression } from '../expressions';
import { acceptPhrase, append, commaList, parenthesized } from '../lists';
import { anyWord, impliedWord } from '../names';
import { selectStar } from '../queries';
import { tableRead } from '../relations';
import { block } from '../scripts';
import { part, statement } from '../statements';
import { ifNotExists } from '../storage';
import { inScope, unitsOf } from './context';
import { declarations } from './declarations';
import { objectName } from './names';
import { schemaOf } from './routines';

const FLAGS = phrases('FOR EACH ROW, FORWARD CROSSEDITION, REVERSE CROSSEDITION, CROSSEDITION, ENABLE, DISABLE').map(
  words,
);

const TIMING_POINTS = phrases(`
  BEFORE STATEMENT, BEFORE EACH ROW, AFTER STATEMENT, AFTER EACH ROW, INSTEAD OF EACH ROW`).map(words);

const ROW_NAMES = ['NEW', 'OLD', 'PARENT'];

/** From TRIGGER on. */
export function trigger(p: Parser): Block | undefined {
  p.advance();
  ifNotExists(p);
  const procedure = objectName(p);
  if (procedure === undefined) return undefined;
  const watched = events(p);
  const table = p.expect('ON') ? subject(p) : undefined;
  const rows = rowNames(p);
  for (;;) {
    if (p.acceptAny('FOLLOWS', 'PRECEDES')) commaList(p, objectName);
    else if (!acceptPhrase(p, FLAGS)) break;
  }

  const statements = table ? rows.slice(0, 2).map((row) => rowOf(p, row, table)) : [];
  const [newRow] = rows;
  if (newRow && table && watched.length > 0) statements.push(watching(p, newRow, watched));
  const units = unitsOf(p);
  units.trigger = { table, rows: rows.map(({ key }) => key) };
  try {
    if (p.accept('WHEN')) statements.push(part(p, condition));
    append(statements, body(p));
  } finally {
    units.trigger = undefined;
  }
  const parameters = table ? NONE : rows;
  return { ...block(statements, 'maybe'), procedure, parameters, schema: schemaOf(procedure, false) };
}

/** Gives the columns of UPDATE OF. */
function events(p: Parser): readonly Identifier[] {
  const columns: Identifier[] = [];
  if (!p.acceptAll('INSTEAD', 'OF')) p.expectAny('BEFORE', 'AFTER', 'FOR');
  do {
    if (!isWord(p, 0) || p.at('ON')) p.fail('an event');
    while (isWord(p, 0) && !['ON', 'OR', 'OF', 'BEGIN'].includes(p.token.tag)) p.advance();
    if (p.accept('OF')) append(columns, commaList(p, anyWord));
  } while (p.accept('OR'));
  return columns;
}

/** The table whose rows it sees. Nothing for a schema, a database, or a nested table. */
function subject(p: Parser): ObjectName | undefined {
  const isNested = p.acceptAll('NESTED', 'TABLE') && anyWord(p) !== undefined && p.expect('OF');
  p.accept('PLUGGABLE');
  const name = objectName(p);
  return isNested || ['SCHEMA', 'DATABASE'].includes(p.peek(-1).tag) ? undefined : name;
}

function rowNames(p: Parser): readonly Identifier[] {
  const names = new Map(ROW_NAMES.map((row) => [row, impliedWord(row, p.previousEnd)]));
  if (p.accept('REFERENCING')) {
    for (let row = p.token.tag; p.acceptAny(...ROW_NAMES); row = p.token.tag) {
      p.accept('AS');
      const name = anyWord(p);
      if (name) names.set(row, name);
    }
  }
  return [...names.values()];
}

function rowOf(p: Parser, row: Identifier, table: ObjectName): Statement {
  const nowhere = { start: table.end, end: table.end };
  const declared = part(p, () =>
    assigning(p, [row], subqueryOf(selectStar(tableRead(p, table), nowhere, table)), 'declare row'),
  );
  return { ...declared, start: table.start };
}

function watching(p: Parser, row: Identifier, columns: readonly Identifier[]): Statement {
  const expressions = columns.map(({ start, end, ...column }): Expression => {
    return {
      kind: 'name',
      parts: [
        { ...row, start, end: start },
        { ...column, start, end },
      ],
      start,
      end,
    };
  });
  const span = { start: columns[0]?.start ?? row.start, end: columns.at(-1)?.end ?? row.end };
  return { ...part(p, () => ({ kind: 'evaluate', expressions })), ...span };
}

function condition(p: Parser): StatementBody | undefined {
  const test = parenthesized(p, expression);
  return test && { kind: 'evaluate', expressions: [test] };
}

function body(p: Parser): readonly Statement[] {
  if (p.acceptAll('COMPOUND', 'TRIGGER')) {
    const statements = inScope(p, () => declarations(p));
    end(p);
    return statements;
  }
  if (p.at('DECLARE') || p.at('BEGIN') || p.at('CALL')) return [statement(p)];
  p.fail('BEGIN, DECLARE or CALL');
  return NONE;
}

/** One section of a compound trigger, if one comes next. */
export function timingPoint(p: Parser): Block | undefined {
  if (!acceptPhrase(p, TIMING_POINTS)) return undefined;
  p.expect('IS');
  const { statements } = inScope(p, () => beginEnd(p, declarations(p)));
  acceptPhrase(p, TIMING_POINTS);
  return block(statements, 'maybe');
}
