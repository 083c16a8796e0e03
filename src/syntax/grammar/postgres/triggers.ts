// Triggers and rules: code that runs when a table's rows change.
import { TRIGGER_ROWS } from '../../../model/lineage';
import type { Expression, ObjectName, Query, Statement, StatementBody } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { isQueryInParentheses } from '../boundaries';
import { makeCall } from '../calls';
import { constraintOptions, Constraints } from '../columns';
import { filledBy } from '../common/inserts';
import { innerStatement } from '../common/statements';
import { subqueryOf } from '../common/variables';
import { viewOf } from '../create';
import { expression } from '../expressions';
import { commaList, listOf, parenthesized, possiblyEmptyList } from '../lists';
import { anyWord, impliedWord, objectName } from '../names';
import { tableRead } from '../relations';
import { block } from '../scripts';
import { part } from '../statements';
import { allOf, changedRows, echo, impliedStatement } from './implied';

/** The name under which a function's triggers hand it their rows. */
function rowsName({ parts }: ObjectName): string {
  return TRIGGER_ROWS + (parts.at(-1)?.key ?? '');
}

function resultOf(p: Parser, name: string, { start, end }: ObjectName): Query {
  const call = { ...makeCall(p, name, NONE, start), end };
  return allOf({ kind: 'function', call, alias: undefined, start, end });
}

/** Declares NEW and OLD in a trigger's function. */
export function triggerRows(p: Parser, routine: ObjectName): Statement {
  return impliedStatement(p, routine, () => changedRows(resultOf(p, rowsName(routine), routine)));
}

/** From after TRIGGER. */
export function createTrigger(p: Parser): StatementBody | undefined {
  anyWord(p);
  const isBefore = p.at('BEFORE');
  if (!p.acceptAll('INSTEAD', 'OF')) p.expectAny('BEFORE', 'AFTER');
  const reads: Expression[] = [];
  const events = triggerEvents(p, reads);
  const table = p.expect('ON') ? objectName(p) : undefined;
  if (p.accept('FROM')) objectName(p);
  constraintOptions(p, new Constraints());
  const hasTransitionTables = transitionTables(p);
  if (p.accept('FOR')) p.accept('EACH');
  const isForRows = p.at('ROW');
  p.acceptAny('ROW', 'STATEMENT');
  if (p.accept('WHEN')) reads.push(...listOf(parenthesized(p, expression)));
  const routine = p.expect('EXECUTE') && p.expectAny('FUNCTION', 'PROCEDURE') ? objectName(p) : undefined;
  possiblyEmptyList(p, expression);
  if (table === undefined || routine === undefined) return undefined;

  const whole = { start: p.notes.start, end: p.previousEnd };
  const rules: (() => StatementBody)[] = [() => handOver(p, table, routine)];
  if (reads.length > 0)
    rules.push(
      () => changedRows(allOf(tableRead(p, table))),
      () => ({ kind: 'evaluate', expressions: reads }),
    );
  if (isBefore && isForRows && (events.includes('INSERT') || events.includes('UPDATE')))
    rules.push(() => takeBack(p, table, routine));
  if (hasTransitionTables)
    rules.push(() => ({
      kind: 'unfollowed',
      message: 'The transition tables of this trigger are not linked to the statements that read them.',
    }));
  return block(
    rules.map((rule) => impliedStatement(p, whole, rule)),
    'once',
  );
}

/** The columns of UPDATE OF are added to `reads`. */
function triggerEvents(p: Parser, reads: Expression[]): readonly string[] {
  const events: string[] = [];
  do {
    events.push(p.token.tag);
    if (!p.expectAny('INSERT', 'UPDATE', 'DELETE', 'TRUNCATE') || !p.accept('OF')) continue;
    for (const column of commaList(p, anyWord)) {
      const { start, end } = column;
      reads.push({ kind: 'name', parts: [impliedWord('new', start), column], start, end });
    }
  } while (p.accept('OR'));
  return events;
}

function transitionTables(p: Parser): boolean {
  if (!p.accept('REFERENCING')) return false;
  while (p.acceptAny('OLD', 'NEW') && p.expect('TABLE')) {
    p.accept('AS');
    anyWord(p);
  }
  return true;
}

function handOver(p: Parser, table: ObjectName, routine: ObjectName): StatementBody {
  const { start } = routine;
  const text = rowsName(routine);
  const name = { parts: [{ text, key: text, start, end: start }], start, end: start };
  const body = subqueryOf(allOf(tableRead(p, table)));
  return { kind: 'create-function', name, temporary: false, parameters: NONE, columns: NONE, body };
}

/** The function's result is the fields of NEW that it sets, and those are written to the table. */
function takeBack(p: Parser, table: ObjectName, routine: ObjectName): StatementBody {
  const rows = resultOf(p, routine.parts.map(({ key }) => key).join('.'), routine);
  const again = { ...table, parts: table.parts.map((word) => echo(word, table.start)) };
  return { kind: 'insert', targets: [{ ...filledBy(again, rows), byName: true }] };
}

/** From after RULE. */
export function createRule(p: Parser): StatementBody | undefined {
  anyWord(p);
  const isView = p.expectAll('AS', 'ON') && p.at('SELECT');
  const table = p.expectAny('SELECT', 'INSERT', 'UPDATE', 'DELETE') && p.expect('TO') ? objectName(p) : undefined;
  if (table === undefined) return undefined;
  if (isView) return p.expectAll('DO', 'INSTEAD') ? viewOf(p, table, 'persistent') : undefined;

  const statements = [impliedStatement(p, table, () => changedRows(allOf(tableRead(p, table))))];
  if (p.accept('WHERE')) statements.push(part(p, () => ({ kind: 'evaluate', expressions: [expression(p)] })));
  if (!p.expect('DO')) return block(statements, 'maybe');
  p.acceptAny('ALSO', 'INSTEAD');
  if (p.at('(') && !(isQueryInParentheses(p, 0) && p.closingOf(0) !== undefined)) actions(p, statements);
  else if (!p.accept('NOTHING')) statements.push(part(p, innerStatement));
  return block(statements, 'maybe');
}

/** `(a; b)`. */
function actions(p: Parser, statements: Statement[]): void {
  p.advance();
  while (!p.at(')')) {
    const action = part(p, innerStatement);
    statements.push(action);
    if (action.broken || !p.at(';')) break;
    p.passSemicolon();
  }
  p.expect(')');
}
