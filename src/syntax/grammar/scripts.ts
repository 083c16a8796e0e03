// SQL scripting. Each construct becomes a Block of the statements and conditions inside it.
import type { Block, Identifier, Statement, StatementBody } from '../ast';
import { words } from '../dialects/dialect';
import { Tag } from '../lexer/lexeme';
import { NONE, type Parser } from '../parser';
import { atEndOfBatch, atScriptCloser, atStatementEnd, isQueryInParentheses, isWord } from './boundaries';
import { bareSubquery } from './calls';
import { expression } from './expressions';
import { append, commaList } from './lists';
import { identifier, takeWord } from './names';
import { skipUntil } from './recovery';
import { sqlState } from './session';
import { part, statement } from './statements';

const COMPOUND_WORDS = new Set(words('BEGIN IF CASE WHILE LOOP REPEAT FOR'));

export function block(statements: readonly Statement[], runs: Block['runs']): Block {
  return { kind: 'block', runs, procedure: undefined, parameters: NONE, statements };
}

export function atCompound(p: Parser): boolean {
  return p.atAny(COMPOUND_WORDS) || (isWord(p, 0) && p.peek(1).tag === ':' && COMPOUND_WORDS.has(p.peek(2).tag));
}

export function compound(p: Parser): Block {
  const label = p.atAny(COMPOUND_WORDS) ? undefined : takeWord(p);
  if (label !== undefined) p.advance();
  const keyword = p.token.tag;
  p.advance();
  p.inScript = true;
  const statements = contents(p, keyword);
  end(p, keyword, label);
  return block(
    statements,
    keyword === 'BEGIN' ? 'once' : keyword === 'IF' || keyword === 'CASE' ? 'one branch' : 'repeatedly',
  );
}

function contents(p: Parser, keyword: string): readonly Statement[] {
  switch (keyword) {
    case 'BEGIN':
      if (!p.acceptAll('NOT', 'ATOMIC')) p.accept('ATOMIC');
      return statementList(p);
    case 'IF':
      return branches(p, [], ['ELSEIF']);
    case 'CASE': {
      const operand = p.at('WHEN') ? [] : [condition(p, 'WHEN')];
      return p.expect('WHEN') ? branches(p, operand, ['WHEN']) : operand;
    }
    case 'WHILE':
      return loopBody(p, condition(p, 'DO'));
    case 'FOR':
      return loopBody(p, heading(p, rowVariable, 'DO'));
    case 'REPEAT': {
      const statements = statementList(p);
      if (p.expect('UNTIL')) statements.push(condition(p, 'END'));
      return statements;
    }
    default:
      return statementList(p);
  }
}

/** An END of another construct is left for that one. */
function end(p: Parser, keyword: string, label: Identifier | undefined): void {
  if (keyword === 'BEGIN') p.expect('END');
  else if (!p.acceptAll('END', keyword)) p.fail(`END ${keyword}`);
  if (label?.key === p.token.key) p.advance();
}

export function statementList(p: Parser, closer: string = Tag.end): Statement[] {
  const statements: Statement[] = [];
  while (!atEndOfBatch(p) && !p.at(closer) && !atScriptCloser(p)) {
    if (p.at(';')) p.passSemicolon();
    else statements.push(statement(p));
  }
  return statements;
}

/** From the first condition on. One of `separators` brings in each further one. */
export function branches(p: Parser, statements: Statement[], separators: readonly string[]): Statement[] {
  do {
    statements.push(condition(p, 'THEN'));
    p.accept('THEN');
    statements.push(branch(p));
  } while (p.acceptAny(...separators));
  if (p.accept('ELSE')) statements.push(branch(p));
  return statements;
}

function branch(p: Parser): Statement {
  return part(p, () => block(statementList(p), 'once'));
}

function loopBody(p: Parser, header: Statement): Statement[] {
  const statements = [header];
  p.accept('DO');
  append(statements, statementList(p));
  return statements;
}

export function condition(p: Parser, follower: string): Statement {
  return heading(p, () => ({ kind: 'evaluate', expressions: [expression(p)] }), follower);
}

/** A statement of its own for what stands before `follower`, so that an error there spoils nothing else. */
export function heading(p: Parser, rule: (p: Parser) => StatementBody, follower: string): Statement {
  return part(p, () => {
    const body = rule(p);
    if (!p.at(follower)) {
      p.fail(follower);
      if (!atStatementEnd(p)) skipUntil(p, () => p.at(follower));
    }
    return body;
  });
}

/** `[name AS] query`. */
function rowVariable(p: Parser): StatementBody {
  const names = p.peek(1).tag === 'AS' && isWord(p, 0) && isQueryInParentheses(p, 2) ? [takeWord(p)] : NONE;
  if (names.length > 0) p.advance();
  const value = bareSubquery(p);
  const start = names[0]?.start ?? value.start;
  return {
    kind: 'set-variables',
    declares: true,
    assignments: [{ names, shape: 'row', value, start, end: p.previousEnd }],
  };
}

/** From after DECLARE. */
export function handler(p: Parser): Block | undefined {
  if (!p.expectAny('EXIT', 'CONTINUE') || !p.expectAll('HANDLER', 'FOR')) return undefined;
  commaList(p, handledCondition);
  if (!p.atTerminator()) return block([statement(p)], 'maybe');
  p.fail('a statement');
  return undefined;
}

function handledCondition(p: Parser): undefined {
  if (p.accept('SQLSTATE')) sqlState(p);
  else if (!p.acceptAll('NOT', 'FOUND')) while (identifier(p) !== undefined && p.accept('.'));
}
