// Statements that run other code, or change the session.
import type { Expression, Identifier, StatementBody } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { assigning } from '../common/variables';
import { expression } from '../expressions';
import { commaList, possiblyEmptyList } from '../lists';
import { identifier, objectName } from '../names';
import { executeImmediate } from '../session';
import { readOf } from './variables';

export function use(p: Parser): StatementBody | undefined {
  p.advance();
  const name = objectName(p);
  return name && { kind: 'use', level: 'schema', name };
}

/** A prepared statement is a variable that holds its text. */
export function prepare(p: Parser): StatementBody | undefined {
  p.advance();
  const name = preparedName(p);
  return name && p.expect('FROM') ? assigning(p, [name], expression(p), 'set') : undefined;
}

export function execute(p: Parser): StatementBody | undefined {
  if (p.peek(1).tag === 'IMMEDIATE') return executeImmediate(p);
  p.advance();
  const name = preparedName(p);
  const using = p.accept('USING') ? commaList(p, expression) : NONE;
  return name && { kind: 'execute', text: readOf(name, ''), into: NONE, using };
}

function preparedName(p: Parser): Identifier | undefined {
  const name = identifier(p);
  return name && { ...name, key: `prepared ${name.key}` };
}

export function call(p: Parser): StatementBody | undefined {
  p.advance();
  const name = objectName(p);
  if (name === undefined) return undefined;
  p.notes.functions.add(name.parts.map(({ key }) => key).join('.'));
  const expressions = p.at('(') ? possiblyEmptyList(p, expression) : NONE;
  return { kind: 'evaluate', expressions, outputs: { from: 'procedure', names: expressions.flatMap(variablesPassed) } };
}

function variablesPassed(value: Expression): readonly Identifier[] {
  if (value.kind === 'parameter' && value.variable) return [value.variable];
  return value.kind === 'name' && value.parts.length === 1 ? value.parts : NONE;
}

export function evaluate(p: Parser): StatementBody {
  p.advance();
  return { kind: 'evaluate', expressions: commaList(p, expression) };
}
