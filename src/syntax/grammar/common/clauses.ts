// Short rules that two or more dialects write alike.
import type { Expression, Identifier, Renaming, StatementBody } from '../../ast';
import { Flag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { atStatementEnd, isQuery } from '../boundaries';
import { bareSubquery } from '../calls';
import { expression } from '../expressions';
import { step } from '../ignored';
import { commaList, type Rule } from '../lists';
import { anyWord, atName, explicitAlias, identifier } from '../names';

/** Whether a type can begin here. If not, that is the statement's error. */
export function expectType(p: Parser): boolean {
  const isType = atName(p) && !p.is(Flag.reserved);
  if (!isType) p.fail('a type');
  return isType;
}

/** `old [AS] new`. */
export function renaming(p: Parser): Renaming | undefined {
  const from = identifier(p);
  p.accept('AS');
  const to = from && explicitAlias(p);
  return to && { from, to, start: from.start, end: to.end };
}

/** A function's body, where a query needs no parentheses. */
export function queryOrValue(p: Parser): Expression {
  return isQuery(p, 0) ? bareSubquery(p) : expression(p);
}

/** Passes over one change of an ALTER, up to its comma. */
export function restOfChange(p: Parser): readonly never[] {
  while (!p.hasFailed() && !p.at(',') && !atStatementEnd(p)) step(p);
  return NONE;
}

/** `GET [CURRENT | STACKED] DIAGNOSTICS [CONDITION n] a = ITEM, …`. */
export function getDiagnostics(p: Parser, variable: Rule<Identifier>): StatementBody | undefined {
  p.advance();
  p.acceptAny('CURRENT', 'STACKED');
  if (!p.expect('DIAGNOSTICS')) return undefined;
  if (!['=', ':='].includes(p.peek(1).tag) && p.accept('CONDITION')) expression(p);
  const names = commaList(p, () => {
    const name = variable(p);
    if (p.expectAny('=', ':=')) anyWord(p);
    return name;
  });
  return { kind: 'evaluate', expressions: NONE, outputs: { from: 'diagnostics', names } };
}
