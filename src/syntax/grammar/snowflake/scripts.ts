// Snowflake Scripting. Each construct becomes a Block of the statements and conditions inside it.
import type { Block, Statement, StatementBody } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { isWord } from '../boundaries';
import { makeCall } from '../calls';
import { expression } from '../expressions';
import { passOver } from '../ignored';
import { append, listOf, parenthesized } from '../lists';
import { identifier } from '../names';
import { skipStatement } from '../recovery';
import { block, branches, condition, statementList } from '../scripts';
import { part } from '../statements';
import { assigning, declaration, rowSource } from './variables';

/** A block, with or without DECLARE before it, or the start of a transaction. */
export function begin(p: Parser): Block | undefined {
  if (
    p.at('BEGIN') &&
    [';', Tag.end, 'TRANSACTION', 'WORK', 'NAME'].includes(p.peek(1).tag) &&
    p.peek(2).tag !== ':='
  ) {
    passOver(p);
    return undefined;
  }
  p.inScript = true;
  const statements = p.accept('DECLARE') ? declarations(p) : [];
  if (!p.expect('BEGIN')) return block(statements, 'once');
  append(statements, statementList(p, 'EXCEPTION'));
  if (p.accept('EXCEPTION')) {
    do statements.push(part(p, handler));
    while (p.at('WHEN'));
  }
  end(p);
  return block(statements, 'once');
}

function declarations(p: Parser): Statement[] {
  const statements: Statement[] = [];
  while (!p.at(Tag.end) && !p.at('BEGIN')) {
    if (p.at(';')) p.passSemicolon();
    else statements.push(part(p, wholeDeclaration));
  }
  return statements;
}

function wholeDeclaration(p: Parser): StatementBody | undefined {
  const body = declaration(p);
  if (!p.at(';')) p.fail('";"');
  if (p.hasFailed() && !p.at('BEGIN')) skipStatement(p);
  return body;
}

function handler(p: Parser): Block {
  if (p.expect('WHEN')) while (identifier(p) && p.accept('OR'));
  p.acceptAny('EXIT', 'CONTINUE');
  p.expect('THEN');
  return block(statementList(p), 'maybe');
}

/** END, the construct's keyword, and any label. */
function end(p: Parser, keyword?: string): void {
  if (p.expect('END') && keyword !== undefined) p.expect(keyword);
  if (isWord(p, 0) && p.peek(1).tag === ';' && !p.startsLine() && !BLOCK_WORDS.includes(p.token.tag)) p.advance();
}

const BLOCK_WORDS = ['IF', 'CASE', 'FOR', 'WHILE', 'LOOP', 'REPEAT'];

/** IF and CASE. */
export function choice(p: Parser): Block {
  const isIf = p.at('IF');
  p.advance();
  p.inScript = true;
  const operand = isIf || p.at('WHEN') ? [] : [condition(p, 'WHEN')];
  const statements = isIf || p.expect('WHEN') ? branches(p, operand, isIf ? 'ELSEIF' : 'WHEN') : operand;
  if (isIf) end(p, 'IF');
  else if (p.expect('END')) p.accept('CASE');
  return block(statements, 'one branch');
}

/** FOR, WHILE, LOOP and REPEAT. */
export function loop(p: Parser): Block {
  let keyword = p.token.tag;
  p.advance();
  p.inScript = true;
  const statements: Statement[] = [];
  if (keyword === 'FOR' || keyword === 'WHILE') {
    statements.push(part(p, keyword === 'FOR' ? loopVariable : test));
    if (p.accept('LOOP')) keyword = 'LOOP';
    else p.expect('DO');
  }
  append(statements, statementList(p));
  if (keyword === 'REPEAT' && p.expect('UNTIL')) statements.push(condition(p, 'END'));
  end(p, keyword);
  return block(statements, 'repeatedly');
}

function test(p: Parser): StatementBody {
  return { kind: 'evaluate', expressions: [expression(p)] };
}

/** `row IN cursor`, or `i IN [REVERSE] 1 TO n`. */
function loopVariable(p: Parser): StatementBody {
  const names = listOf(identifier(p));
  p.expect('IN');
  p.accept('REVERSE');
  const first = rowSource(p);
  if (!p.accept('TO')) return assigning(p, names, first, 'declare row');
  return assigning(p, names, makeCall(p, 'range', [first, expression(p)], first.start), 'declare');
}

export function returnValue(p: Parser): StatementBody | undefined {
  p.advance();
  if (p.atTerminator()) return undefined;
  if (!p.atPair('TABLE', '(')) return test(p);
  p.advance();
  return { kind: 'evaluate', expressions: listOf(parenthesized(p, rowSource)) };
}
