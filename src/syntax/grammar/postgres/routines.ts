// Functions, procedures and DO: which language a body is in, and how it is opened.
import type { Span } from '../../../model/span';
import type { Expression, ObjectName, Statement, StatementBody } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { functionOfStatements, returned, subqueryOf } from '../common/variables';
import { expression } from '../expressions';
import { takeString, verbatimContent } from '../literals';
import { objectName } from '../names';
import { block, statementList } from '../scripts';
import { part } from '../statements';
import { asResult, impliedStatement } from './implied';
import { plpgsqlBody } from './plpgsql-body';
import { within } from './routine-context';
import { languageAhead, routineOptions, type Signature, signature } from './signature';

/** Their bodies name compiled code, which is taken to work on its arguments alone. */
const COMPILED = ['c', 'internal'];

const NO_SIGNATURE: Signature = { parameters: NONE, columns: NONE, gives: 'nothing', isSet: false };

/** From FUNCTION or PROCEDURE on. */
export function createRoutine(p: Parser): StatementBody | undefined {
  const isProcedure = p.at('PROCEDURE');
  p.advance();
  const name = objectName(p);
  if (name === undefined) return undefined;
  const declared = signature(p);
  const { parameters, columns } = declared;
  const language = languageAhead(p);
  const before = routineOptions(p);
  // Two strings are a library and its symbol.
  if (COMPILED.includes(language ?? '') || (p.at('AS') && p.peek(2).tag === ',')) {
    if (p.expect('AS')) while (p.acceptAny(Tag.string, ','));
    routineOptions(p);
    return { kind: 'create-function', name, temporary: false, parameters, columns, body: undefined };
  }
  const body = p.accept('AS') ? quotedBody(p, language, name, declared) : standardBody(p, declared);
  const paths = [...before, ...routineOptions(p)];
  if ('escaped' in body) return requoted(p, body);
  const statements = [...paths, ...body];
  if (isProcedure) return { ...block(statements, 'maybe'), procedure: name, parameters };
  const gives = declared.gives === 'row' || declared.gives === 'trigger' ? 'row' : 'value';
  return functionOfStatements({ name, parameters, columns }, statements, gives);
}

export function doBlock(p: Parser): StatementBody | undefined {
  const name = { parts: NONE, start: p.start, end: p.end };
  p.advance();
  const language = languageAhead(p) ?? 'plpgsql';
  routineOptions(p);
  const body = quotedBody(p, language, name, NO_SIGNATURE);
  routineOptions(p);
  return 'escaped' in body ? requoted(p, body) : block(body, 'once');
}

/** A body in single quotes that has doubled ones inside. */
interface EscapedBody extends Span {
  readonly escaped: string;
}

function quotedBody(
  p: Parser,
  language: string | undefined,
  name: ObjectName,
  declared: Signature,
): readonly Statement[] | EscapedBody {
  const { start, end } = p;
  if (!p.at(Tag.string)) {
    p.fail('a body in quotes');
    return NONE;
  }
  if (language && language !== 'sql' && language !== 'plpgsql') {
    p.advance();
    const text: Expression = { kind: 'missing', start, end };
    return [impliedStatement(p, text, () => ({ kind: 'execute', text, into: NONE, using: NONE, foreign: language }))];
  }
  const content = dollarContent(p) ?? verbatimContent(p);
  if (content === undefined) return { escaped: takeString(p), start, end };
  return p.inside(content, () => {
    const isBlock = language ? language === 'plpgsql' : p.at('BEGIN') || p.at('DECLARE');
    const statements = isBlock ? plpgsqlBody(p, name, declared, content) : sqlBody(p, declared);
    if (!p.at(Tag.end)) p.fail('the end of the body');
    return statements;
  });
}

function dollarContent({ text, start, end }: Parser): Span | undefined {
  if (text[start] !== '$') return undefined;
  const length = text.indexOf('$', start + 1) + 1 - start;
  return { start: start + length, end: end - length };
}

/** The whole statement again with its body in dollar quotes, to be read as the string of an EXECUTE is. */
function requoted(p: Parser, { escaped, start, end }: EscapedBody): StatementBody | undefined {
  if (p.hasFailed()) return undefined;
  if (escaped.includes('$$'))
    return { kind: 'unfollowed', message: 'This body has escaped quotes, so what it reads and writes is not known.' };
  const value = `${p.text.slice(p.notes.start, start)} $$ ${escaped}\n$$ ${p.textFrom(end)}`;
  return { kind: 'execute', text: { kind: 'literal', type: 'string', value, start, end }, into: NONE, using: NONE };
}

/** `RETURN value`, or `BEGIN ATOMIC … END`. */
function standardBody(p: Parser, declared: Signature): readonly Statement[] {
  if (p.at('RETURN')) return [part(p, sqlReturn)];
  if (!p.acceptAll('BEGIN', 'ATOMIC')) {
    p.fail('AS, RETURN or BEGIN ATOMIC');
    return NONE;
  }
  p.inScript = true;
  const statements = sqlBody(p, declared);
  p.expect('END');
  return statements;
}

export function sqlReturn(p: Parser): StatementBody {
  p.advance();
  return returned(p, expression(p), 'value');
}

/** The last statement gives the result. */
function sqlBody(p: Parser, { gives, columns }: Signature): readonly Statement[] {
  const statements = within(p, undefined, () => statementList(p));
  const last = statements.at(-1);
  if (last?.body.kind !== 'query' || (gives !== 'row' && gives !== 'value')) return statements;
  const names = columns.map(({ name }) => name);
  const result = returned(p, subqueryOf(asResult(last.body.query, names, gives)), gives);
  const assignments = result.assignments.map((assignment) => ({ ...assignment, end: last.end }));
  return statements.with(-1, { ...last, body: { ...result, assignments } });
}
