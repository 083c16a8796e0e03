// Session variables, and a script's variables, cursors and result sets.
import type { Expression, Identifier, StatementBody } from '../../ast';
import { words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { isQueryInParentheses, isWord } from '../boundaries';
import { bareSubquery } from '../calls';
import { assigning, queryOrAssignment } from '../common/variables';
import { expression } from '../expressions';
import { commaList, oneOrList, parenthesized, parenthesizedList } from '../lists';
import { identifier } from '../names';
import { query } from '../queries';
import { block } from '../scripts';
import { callProcedure } from '../session';
import { part } from '../statements';
import { variableName } from './select';
import { innerStatement } from '../common/statements';
import { dataType } from './types';

/** Statements whose result a RESULTSET can hold, besides queries. */
const WITH_RESULT = new Set(words('EXECUTE CALL SHOW DESCRIBE DESC INSERT UPDATE DELETE MERGE CREATE COPY'));

/** `SET a = 1`, or `SET (a, b) = (1, 2)`. */
export function set(p: Parser): StatementBody | undefined {
  p.advance();
  const names = oneOrList(p, identifier);
  if (!p.expect('=')) return undefined;
  const value = expression(p);
  if (value.kind !== 'tuple') return assigning(p, names, value, 'set');
  if (value.items.length !== names.length) p.fail('one value for each name');
  const assignments = names.flatMap((name, index) => assigning(p, [name], value.items[index], 'set').assignments);
  return { kind: 'set-variables', declares: false, assignments };
}

/** What follows LET, or stands between DECLARE and BEGIN. */
export function declaration(p: Parser): StatementBody | undefined {
  const name = identifier(p);
  if (name === undefined) return undefined;
  if (p.accept('EXCEPTION')) {
    if (p.at('(')) parenthesizedList(p, expression);
    return undefined;
  }
  if (p.acceptAll('CURSOR', 'FOR')) return assigning(p, [name], rowSource(p), 'declare row');
  const holdsRows = p.accept('RESULTSET');
  if (!holdsRows && isWord(p, 0) && !p.at('DEFAULT')) dataType(p);
  if (!p.acceptAny(':=', 'DEFAULT')) return assigning(p, [name], undefined, 'declare');
  return assigned(p, name, holdsRows ? 'declare row' : 'declare');
}

/** A query, or the name of a cursor or result set. */
export function rowSource(p: Parser): Expression {
  return isQueryInParentheses(p, 0) && !p.at('(') ? bareSubquery(p) : expression(p);
}

/** `name := value`. */
export function assignment(p: Parser): StatementBody | undefined {
  const name = identifier(p);
  return name && p.expect(':=') ? assigned(p, name, 'set') : undefined;
}

function assigned(p: Parser, name: Identifier, how: 'set' | 'declare' | 'declare row'): StatementBody | undefined {
  if (p.peek(1).tag === '(') p.accept('ASYNC');
  if (!p.at('(') || !WITH_RESULT.has(p.peek(1).tag) || !isWord(p, 2)) return assigning(p, [name], expression(p), how);
  const inner = parenthesized(p, () => part(p, innerStatement));
  // The variable must not keep its earlier value.
  const result = part(p, () => ({ kind: 'evaluate', expressions: NONE, outputs: { from: 'cursor', names: [name] } }));
  return block(inner ? [inner, result] : NONE, 'once');
}

/** A query, which sets variables if it has INTO. */
export function queryStatement(p: Parser): StatementBody {
  const rows = query(p);
  if (p.acceptAll('FOR', 'UPDATE') && !p.accept('NOWAIT') && p.accept('WAIT')) expression(p);
  return queryOrAssignment(p, rows);
}

export function call(p: Parser): StatementBody | undefined {
  const body = callProcedure(p);
  if (body?.kind !== 'evaluate' || !p.accept('INTO')) return body;
  return { ...body, outputs: { from: 'cursor', names: commaList(p, variableName) } };
}
