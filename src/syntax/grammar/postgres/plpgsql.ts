// The statements that only PL/pgSQL has, but for those on variables.
import type { Block, Expression, Statement, StatementBody } from '../../ast';
import { words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { isWord } from '../boundaries';
import { beginEnd, choice, declarations, end, loop } from '../common/blocks';
import { getDiagnostics } from '../common/clauses';
import { several } from '../common/statements';
import { assigning, returned, subqueryOf } from '../common/variables';
import { expression, expressionAfter } from '../expressions';
import { ignore } from '../ignored';
import { commaList, listOf, type Rule } from '../lists';
import { anyWord, impliedWord, nameOf } from '../names';
import { queryBody } from '../queries';
import { block, condition, heading, statementList } from '../scripts';
import { part } from '../statements';
import { dynamicSql } from './dynamic-sql';
import { asResult, fieldsOf } from './implied';
import { variableTarget } from './into';
import { returnedOutputs } from './plpgsql-body';
import {
  assignment,
  atAssignment,
  declaration,
  eachElement,
  fetch,
  loopVariable,
  openCursor,
  scalar,
} from './plpgsql-variables';
import type { RoutineContext } from './routine-context';
import { select, withLocks } from './select';
import { searchPathCall } from './session';
import { queryOrWrite } from './writes';

const LEVELS = words('DEBUG LOG INFO NOTICE WARNING EXCEPTION');

/** The rule for the statement that comes next, after any label. Nothing if that is plain SQL. */
export function plpgsqlRule(p: Parser, routine: RoutineContext): Rule<StatementBody> | undefined {
  label(p);
  if (atAssignment(p)) return assignment;
  switch (p.token.tag) {
    case 'DECLARE':
    case 'BEGIN':
      return blockStatement;
    case 'IF':
      return choice;
    case 'CASE':
      return caseStatement;
    case 'LOOP':
    case 'WHILE':
    case 'FOR':
      return () => loop(p, loopVariable);
    case 'FOREACH':
      return () => loop(p, eachElement);
    case 'EXIT':
    case 'CONTINUE':
      return leaveLoop;
    case 'RETURN':
      return () => returnStatement(p, routine);
    case 'RAISE':
    case 'ASSERT':
      return report;
    case 'PERFORM':
      return perform;
    case 'EXECUTE':
      return dynamicSql;
    case 'OPEN':
      return openCursor;
    case 'FETCH':
      return fetch;
    case 'GET':
      return () => getDiagnostics(p, variableTarget);
    case 'NULL':
      return () => ignore(p, false);
    default:
      return undefined;
  }
}

function label(p: Parser): void {
  if (p.at('<<') && p.peek(2).tag === '>>') p.skip(3);
}

function blockStatement(p: Parser): Block {
  return beginEnd(p, p.accept('DECLARE') ? declarations(p, declaration) : [], handledCondition);
}

function handledCondition(p: Parser): void {
  if (!p.acceptAll('SQLSTATE', Tag.string)) anyWord(p);
}

function reads(expressions: readonly Expression[]): StatementBody {
  return expressions.length > 0 ? { kind: 'evaluate', expressions } : { kind: 'ignored' };
}

/** A WHEN may list several values. */
function caseStatement(p: Parser): Block {
  p.advance();
  p.inScript = true;
  const statements: Statement[] = p.at('WHEN') ? [] : [condition(p, 'WHEN')];
  const branch = (): Statement => part(p, () => block(statementList(p), 'once'));
  if (!p.at('WHEN')) p.fail('WHEN');
  while (p.accept('WHEN')) {
    statements.push(heading(p, () => reads(commaList(p, expression)), 'THEN'));
    p.accept('THEN');
    statements.push(branch());
  }
  if (p.accept('ELSE')) statements.push(branch());
  end(p, 'CASE');
  return block(statements, 'one branch');
}

function leaveLoop(p: Parser): StatementBody {
  p.advance();
  if (isWord(p, 0) && !p.at('WHEN')) p.advance();
  return reads(listOf(expressionAfter(p, 'WHEN')));
}

/** RAISE and ASSERT. */
function report(p: Parser): StatementBody {
  const isRaise = p.at('RAISE');
  p.advance();
  if (!isRaise) return reads(commaList(p, expression));
  p.acceptAny(...LEVELS);
  if (isWord(p, 0) && !p.at('USING')) handledCondition(p);
  const values = p.at(Tag.string) ? commaList(p, expression) : [];
  const option = (): Expression | undefined => (anyWord(p) && p.expectAny('=', ':=') ? expression(p) : undefined);
  return reads(p.accept('USING') ? values.concat(commaList(p, option)) : values);
}

/** PERFORM stands in the place of SELECT. */
function perform(p: Parser): StatementBody {
  const rows = withLocks(p, queryBody(p, select(p)));
  return searchPathCall(p, rows) ?? { kind: 'query', query: rows };
}

function returnStatement(p: Parser, { gives, isSet, outputs }: RoutineContext): StatementBody | undefined {
  p.advance();
  const shape = gives === 'row' ? 'row' : 'value';
  if (p.acceptAll('QUERY', 'EXECUTE')) {
    const rows = impliedWord('the rows of the query', p.previousEnd);
    const executed = dynamicSql(p, [rows]);
    const result = subqueryOf(asResult(fieldsOf(nameOf(rows)), outputs, shape));
    return several(p, [assigning(p, [rows], undefined, 'declare row'), executed, returned(p, result, shape)]);
  }
  if (isSet && p.accept('QUERY')) {
    const rows = queryOrWrite(p);
    return rows && returned(p, subqueryOf(asResult(rows, outputs, shape)), shape);
  }
  const isNext = isSet && p.accept('NEXT');
  if (p.atTerminator()) return outputs.length > 0 && (isNext || !isSet) ? returnedOutputs(p, outputs) : undefined;
  const value = scalar(p);
  if (gives === 'value') return returned(p, value, 'value');
  if (gives === 'row')
    return value.kind === 'literal' && value.type === 'null'
      ? undefined
      : returned(p, subqueryOf(fieldsOf(value)), 'row');
  // A trigger's RETURN NEW names no column.
  return value.kind === 'name' ? undefined : reads([value]);
}
