// Blocks in the manner of PL/SQL, which PL/pgSQL and Snowflake Scripting share. Each becomes a Block of its statements.
import type { Block, Statement, StatementBody } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { atEndOfBatch, isWord } from '../boundaries';
import { expression } from '../expressions';
import { append, type Rule } from '../lists';
import { path } from '../names';
import { skipStatement } from '../recovery';
import { block, branches, condition, statementList } from '../scripts';
import { part } from '../statements';

const BLOCK_WORDS = ['IF', 'CASE', 'FOR', 'WHILE', 'LOOP', 'REPEAT'];

/** Declarations up to BEGIN or END, each with its semicolon. */
export function declarations(p: Parser, declaration: Rule<StatementBody>): Statement[] {
  const statements: Statement[] = [];
  const whole = (): StatementBody | undefined => {
    p.enter();
    const body = declaration(p);
    p.leave();
    if (!p.at(';')) p.fail('";"');
    if (p.hasFailed() && !p.at('BEGIN')) skipStatement(p);
    return body;
  };
  p.inScript = true;
  while (!atEndOfBatch(p) && !p.at('BEGIN') && !p.at('END')) {
    if (p.at(';')) p.passSemicolon();
    else statements.push(part(p, whole));
  }
  return statements;
}

/** `BEGIN … [EXCEPTION …] END [label]`, after the declarations that belong to it. */
export function beginEnd(p: Parser, declared: Statement[], handled: Rule<unknown> = path): Block {
  p.inScript = true;
  if (!p.expect('BEGIN')) return block(declared, 'once');
  append(declared, statementList(p, 'EXCEPTION'));
  if (p.accept('EXCEPTION')) {
    do declared.push(part(p, () => handler(p, handled)));
    while (p.at('WHEN'));
  }
  end(p);
  return block(declared, 'once');
}

function handler(p: Parser, handled: Rule<unknown>): Block {
  if (p.expect('WHEN')) {
    do handled(p);
    while (p.accept('OR'));
  }
  p.acceptAny('EXIT', 'CONTINUE');
  p.expect('THEN');
  return block(statementList(p), 'maybe');
}

/** END, the construct's keyword, and any label. */
export function end(p: Parser, keyword?: string): void {
  if (p.expect('END') && keyword !== undefined) p.expect(keyword);
  const isLast = p.peek(1).tag === ';' || p.peek(1).tag === Tag.end;
  if (isWord(p, 0) && isLast && !p.startsLine() && !BLOCK_WORDS.includes(p.token.tag)) p.advance();
}

/** IF and CASE. */
export function choice(p: Parser): Block {
  const isIf = p.at('IF');
  p.advance();
  p.inScript = true;
  const operand = isIf || p.at('WHEN') ? [] : [condition(p, 'WHEN')];
  const statements = isIf || p.expect('WHEN') ? branches(p, operand, isIf ? ['ELSEIF', 'ELSIF'] : ['WHEN']) : operand;
  end(p, isIf ? 'IF' : p.peek(1).tag === 'CASE' ? 'CASE' : undefined);
  return block(statements, 'one branch');
}

/** LOOP, REPEAT, WHILE, and any other loop, for which `variable` reads from after its first word to LOOP or DO. */
export function loop(p: Parser, variable: Rule<StatementBody>): Block {
  let keyword = p.token.tag;
  p.advance();
  p.inScript = true;
  const statements: Statement[] = [];
  if (keyword !== 'LOOP' && keyword !== 'REPEAT') {
    statements.push(part(p, keyword === 'WHILE' ? evaluation : variable));
    if (!p.accept('DO') && p.expect('LOOP')) keyword = 'LOOP';
  }
  append(statements, statementList(p));
  if (keyword === 'REPEAT' && p.expect('UNTIL')) statements.push(condition(p, 'END'));
  end(p, keyword);
  return block(statements, 'repeatedly');
}

/** An expression that is only read. */
export function evaluation(p: Parser): StatementBody {
  return { kind: 'evaluate', expressions: [expression(p)] };
}
