// Procedures and functions, and the packages and types that hold them.
import type { Block, Identifier, ObjectName, Path, Statement, StatementBody } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { beginEnd, end } from '../common/blocks';
import { functionOfStatements } from '../common/variables';
import { passOver, step } from '../ignored';
import { acceptPhrase } from '../lists';
import { impliedWord } from '../names';
import { block } from '../scripts';
import { part } from '../statements';
import { ifNotExists } from '../storage';
import { inScope, notesOf, remember, SCALAR, type Specification, unitsOf } from './context';
import { declarations, parameterList, resultKind, rowDeclaration } from './declarations';
import { objectName } from './names';

/** Each may be followed by parentheses. */
const PROPERTIES = phrases(`
  AUTHID DEFINER, DETERMINISTIC, PARALLEL_ENABLE, RESULT_CACHE, RELIES_ON, ACCESSIBLE BY, SQL_MACRO, SHARING = METADATA,
  SHARING = NONE, DEFAULT COLLATION USING_NLS_COMP, ROW POLYMORPHIC, TABLE POLYMORPHIC, AGGREGATE, RESETTABLE, FORCE,
  OID <string>`).map(words);

const WRAPPED: StatementBody = {
  kind: 'unfollowed',
  message: 'This code is wrapped, so what it reads and writes is unknown.',
};

/** The key under which a function's scope holds the kind of its result. */
export const RESULT = 'the result';

interface Properties {
  readonly runsAsCaller: boolean;
  readonly isPipelined: boolean;
}

function properties(p: Parser): Properties {
  let runsAsCaller = false;
  let isPipelined = false;
  while (!p.hasFailed()) {
    if (p.acceptAll('AUTHID', 'CURRENT_USER')) runsAsCaller = true;
    else if (p.accept('PIPELINED')) isPipelined = true;
    else if (p.acceptAny('ORDER', 'CLUSTER')) p.skip(2);
    else if (!acceptPhrase(p, PROPERTIES)) break;
    if (p.at('(')) step(p);
  }
  return { runsAsCaller, isPipelined };
}

/** Whose schema the unqualified names of a unit with this name are in. */
export function schemaOf({ parts }: ObjectName, runsAsCaller: boolean): Identifier | 'caller' | undefined {
  return runsAsCaller ? 'caller' : parts.at(-2);
}

/** From PROCEDURE or FUNCTION on. Nothing for one that is only declared. */
export function subprogram(p: Parser, owner: Path): StatementBody | undefined {
  const isFunction = p.at('FUNCTION');
  p.advance();
  ifNotExists(p);
  const own = objectName(p);
  if (own === undefined) return undefined;
  if (p.accept('WRAPPED')) return WRAPPED;
  const implied = owner.map((part) => ({ ...part, start: own.start, end: own.start }));
  const name = { ...own, parts: [...implied, ...own.parts] };

  return inScope(p, (kinds) => {
    const { start } = p;
    const declared = parameterList(p);
    const { givesBack } = unitsOf(p);
    const key = own.parts.at(-1)?.key ?? '';
    givesBack.set(key, givesBack.get(key) === true || /\bOUT\b/i.test(p.textFrom(start)));
    for (const parameter of declared) remember(p, parameter.name, parameter.kind);
    const parameters = declared.map((parameter) => parameter.name);
    const result = isFunction && p.expect('RETURN') ? resultKind(p) : SCALAR;
    const { runsAsCaller, isPipelined } = properties(p);
    const isRow = result.isRow || isPipelined;
    if (isFunction) kinds.set(RESULT, { ...result, isRow });

    if (p.hasFailed()) while (!p.atTerminator() && !p.at('IS') && !p.at('AS')) p.advance();
    if (p.accept('USING')) objectName(p);
    if (p.atTerminator() || !p.expectAny('IS', 'AS')) return undefined;
    if (atForeignBody(p)) return foreignBody(p);
    const records = declared
      .filter(({ kind }) => kind.layout)
      .map((record) => ({ ...part(p, () => rowDeclaration(p, record)), start: record.name.start }));
    const { statements } = beginEnd(p, notesOf(p).preamble.splice(0).concat(records, declarations(p)));
    closingName(p, own);
    const routine: Block = isFunction
      ? functionOfStatements({ name, parameters, columns: NONE }, statements, isRow ? 'row' : 'value')
      : { ...block(statements, 'maybe'), procedure: name, parameters };
    return { ...routine, schema: schemaOf(own, runsAsCaller) };
  });
}

/** The name after END, where it is on a line of its own. */
function closingName(p: Parser, { parts }: ObjectName): void {
  if (p.token.key === parts.at(-1)?.key) p.advance();
}

function atForeignBody(p: Parser): boolean {
  if (p.at('LANGUAGE')) return ['JAVA', 'C'].includes(p.peek(1).tag);
  return p.atPair('MLE', 'MODULE') || (p.at('EXTERNAL') && ['NAME', 'LIBRARY', 'LANGUAGE'].includes(p.peek(1).tag));
}

function foreignBody(p: Parser): StatementBody {
  while (!p.hasFailed() && !p.atTerminator()) step(p);
  return {
    kind: 'unfollowed',
    message: 'This routine is not written in PL/SQL, so what it reads and writes is unknown.',
  };
}

/** From PACKAGE or TYPE on. */
export function packageOrType(p: Parser): StatementBody | undefined {
  const isType = p.at('TYPE');
  p.advance();
  const isBody = isWord(p, 1) && p.accept('BODY');
  ifNotExists(p);
  const name = objectName(p);
  if (name === undefined) return undefined;
  if (p.accept('WRAPPED')) return WRAPPED;
  const { specifications } = unitsOf(p);
  const key = name.parts.at(-1)?.key ?? '';
  const specification = isBody ? specifications.get(key) : undefined;
  const runsAsCaller = properties(p).runsAsCaller || (specification?.runsAsCaller ?? false);

  return inScope(p, (kinds) => {
    const statements: Statement[] = [];
    if (!isBody) specifications.set(key, { runsAsCaller, statements, kinds });
    const rights: StatementBody | undefined =
      runsAsCaller && !isBody ? { kind: 'ignored', runsAsCaller: name } : undefined;
    if (isType && !isBody) {
      passOver(p);
      return rights;
    }
    if (rights) statements.push(part(p, () => rights));
    for (const [declared, kind] of specification?.kinds ?? NONE) kinds.set(declared, kind);
    if (p.expectAny('IS', 'AS')) members(p, name, specification, statements);
    const parameters = isType ? [impliedWord('self', name.end)] : NONE;
    return {
      ...block(statements, 'maybe'),
      procedure: name,
      parameters,
      schema: schemaOf(name, runsAsCaller),
      isSpecifiedElsewhere: isBody && !specification,
      seesOuterNames: true,
    };
  });
}

/** A body takes over what its specification declares, since those are its variables and cursors too. */
function members(p: Parser, name: ObjectName, specification: Specification | undefined, statements: Statement[]): void {
  for (const declared of specification?.statements.splice(0) ?? NONE) statements.push(declared);
  for (const declared of declarations(p, name.parts)) statements.push(declared);
  if (p.at('BEGIN')) beginEnd(p, statements);
  else end(p);
  closingName(p, name);
}
