// Objects that hold code: functions, procedures, tasks, pipes and alerts.
import type { Block, ColumnDefinition, CreateFunction, Expression, Identifier, StatementBody } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { columnDefinition, Constraints } from '../columns';
import { queryOrValue } from '../common/clauses';
import { expression } from '../expressions';
import { passOver, requireMore } from '../ignored';
import { acceptPhrase, commaList, parenthesized, possiblyEmptyList } from '../lists';
import { stringLiteral, verbatimContent } from '../literals';
import { identifier, objectName } from '../names';
import { block, condition } from '../scripts';
import { part, statement } from '../statements';
import { ifExists, ifNotExists } from '../storage';
import { atSetting, executeAs, governance, setting } from './options';
import { innerStatement } from '../common/statements';
import { dataType } from './types';

const CHARACTERISTICS = phrases(`
  NOT NULL, NULL, CALLED ON NULL INPUT, RETURNS NULL ON NULL INPUT, STRICT, VOLATILE, IMMUTABLE, MEMOIZABLE`).map(
  words,
);

interface Signature {
  readonly parameters: readonly Identifier[];
  readonly columns: readonly ColumnDefinition[];
  readonly language: string;
}

function signature(p: Parser): Signature {
  const parameters = possiblyEmptyList(p, parameter);
  let columns: readonly ColumnDefinition[] = NONE;
  let language = 'sql';
  for (;;) {
    if (acceptPhrase(p, CHARACTERISTICS) || executeAs(p) || governance(p)) continue;
    if (p.acceptAll('RETURNS', 'TABLE')) columns = possiblyEmptyList(p, () => columnDefinition(p, new Constraints()));
    else if (p.accept('RETURNS')) dataType(p);
    else if (p.accept('LANGUAGE')) language = identifier(p)?.key ?? language;
    else if (!atSetting(p)) return { parameters, columns, language };
    // An external function's body is the address of a service.
    else if (setting(p)[0] === 'API_INTEGRATION') language = 'external';
  }
}

function parameter(p: Parser): Identifier | undefined {
  if (isWord(p, 1) && isWord(p, 2) && p.peek(1).tag !== 'DEFAULT') p.acceptAny('IN', 'INPUT', 'OUT', 'OUTPUT');
  if (p.peek(1).tag === 'TABLE' && p.peek(2).tag === '(') {
    const name = identifier(p);
    p.advance();
    possiblyEmptyList(p, parameter);
    return name;
  }
  return columnDefinition(p, new Constraints())?.name;
}

/** From after FUNCTION. */
export function createFunction(p: Parser, temporary: boolean): CreateFunction | undefined {
  ifNotExists(p);
  const name = objectName(p);
  if (name === undefined) return undefined;
  const { parameters, columns, language } = signature(p);
  const routine = { kind: 'create-function', name, temporary, parameters, columns, body: undefined } as const;
  if (language !== 'sql' && !p.at('AS')) return routine;
  if (!p.expect('AS')) return routine;
  const content = language === 'sql' ? verbatimContent(p) : undefined;
  if (content) return { ...routine, body: p.inside(content, () => functionBody(p)) };
  if (!p.accept(Tag.string)) p.fail('a string');
  return { ...routine, escaped: language === 'sql' };
}

function functionBody(p: Parser): Expression {
  const body = queryOrValue(p);
  if (p.at(';')) p.passSemicolon();
  if (!p.at(Tag.end)) p.fail('the end of the function');
  return body;
}

/** From after PROCEDURE. A body in quotes is opened as the string of an EXECUTE IMMEDIATE is. */
export function createProcedure(p: Parser): Block | undefined {
  ifNotExists(p);
  const procedure = objectName(p);
  if (procedure === undefined) return undefined;
  const { parameters, language } = signature(p);
  const foreign = language === 'sql' ? undefined : language;
  const hasBody = foreign ? p.accept('AS') : p.expect('AS');
  const execute = (text: Expression): StatementBody => ({ kind: 'execute', text, into: NONE, using: NONE, foreign });

  let statements: Block['statements'] = NONE;
  if (p.at(Tag.string)) statements = [part(p, () => execute(stringLiteral(p)))];
  else if (hasBody && !foreign && !p.atTerminator()) statements = [statement(p)];
  else if (hasBody) p.fail('a body');
  // Its code is in a staged file.
  else if (foreign)
    statements = [part(p, () => execute({ kind: 'missing', start: procedure.start, end: procedure.end }))];
  return { ...block(statements, 'maybe'), procedure, parameters };
}

/** From after TASK, PIPE or ALERT. Each stands for the statement that it runs. */
export function createRunner(p: Parser): StatementBody | undefined {
  ifNotExists(p);
  if (objectName(p) === undefined) return undefined;
  if (p.accept('CLONE')) {
    passOver(p);
    return undefined;
  }
  while (!p.hasFailed() && runnerClause(p));
  if (p.accept('IF')) return alertAction(p);
  if (!p.expect('AS')) return undefined;
  return p.atPair('(', 'COPY') ? parenthesized(p, innerStatement) : innerStatement(p);
}

function runnerClause(p: Parser): boolean {
  if (atSetting(p)) setting(p);
  else if (p.accept('AFTER')) commaList(p, objectName);
  else if (p.accept('WHEN')) expression(p);
  else return p.accept(',') || executeAs(p) || governance(p) !== undefined;
  return true;
}

function alertAction(p: Parser): Block {
  const test = condition(p, 'THEN');
  return block(p.expect('THEN') ? [test, part(p, innerStatement)] : [test], 'maybe');
}

/** From after ALTER TASK. */
export function alterTask(p: Parser): StatementBody | undefined {
  ifExists(p);
  objectName(p);
  if (p.acceptAll('MODIFY', 'AS')) return innerStatement(p);
  requireMore(p);
  passOver(p);
  return undefined;
}
