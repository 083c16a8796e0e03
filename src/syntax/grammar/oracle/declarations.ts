// What stands before BEGIN: variables, types, cursors and subprograms.
import type {
  Expression,
  Identifier,
  ObjectName,
  Path,
  Query,
  SetVariables,
  Statement,
  StatementBody,
} from '../../ast';
import { words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { bareSubquery } from '../calls';
import { declarations as anyDeclarations } from '../common/blocks';
import { assigning, rowsOfVariable } from '../common/variables';
import { expression, valueExpression } from '../expressions';
import { ignore } from '../ignored';
import { parenthesized, parenthesizedList, possiblyEmptyList } from '../lists';
import { anyWord, nameOf } from '../names';
import { emptySelect, selectStar } from '../queries';
import { tableRead } from '../relations';
import { block } from '../scripts';
import { part } from '../statements';
import { type Kind, kindOf, notesOf, remember, ROW, SCALAR, unitsOf, withNotes } from './context';
import { subprogram } from './routines';
import { timingPoint } from './triggers';
import { typeReference } from './types';

const METHOD_WORDS = new Set(words('MEMBER STATIC CONSTRUCTOR MAP ORDER OVERRIDING FINAL INSTANTIABLE NOT'));

/** `owner` is the name of the package or type that they are in, if they are directly in one. */
export function declarations(p: Parser, owner: Path = NONE): Statement[] {
  // What one declaration is split into must stay in the scope of the block around it.
  return anyDeclarations(p, () => withNotes(p, declaration(p, owner))).flatMap((declared) => {
    const { body } = declared;
    return body.kind === 'block' && body.runs === 'once' ? body.statements : [declared];
  });
}

function declaration(p: Parser, owner: Path): StatementBody | undefined {
  let ahead = 0;
  while (METHOD_WORDS.has(p.peek(ahead).tag)) ahead++;
  if (['PROCEDURE', 'FUNCTION'].includes(p.peek(ahead).tag)) {
    p.skip(ahead);
    return subprogram(p, owner);
  }
  if (p.at('PRAGMA')) return ignore(p);
  if (p.accept('CURSOR')) return cursor(p);
  if (p.peek(2).tag === 'IS' && p.acceptAny('TYPE', 'SUBTYPE')) {
    const name = anyWord(p);
    if (name && p.expect('IS')) remember(p, name, typeDefinition(p));
    return undefined;
  }
  return timingPoint(p) ?? variable(p);
}

function variable(p: Parser): StatementBody | undefined {
  const name = anyWord(p);
  if (name === undefined || p.accept('EXCEPTION')) return undefined;
  p.accept('CONSTANT');
  const kind = p.at(':=') ? SCALAR : kindOfType(p);
  const value = initialValue(p);
  remember(p, name, kind);
  if (!kind.isRow) return assigning(p, [name], value, 'declare');
  return rowDeclaration(p, { name, kind }, value?.kind === 'name' ? value : undefined);
}

export function rowDeclaration(p: Parser, { name, kind }: Parameter, value?: Expression): SetVariables {
  const declared = assigning(p, [name], value, 'declare row');
  const layout = kind.layout?.(p, name.end);
  return { ...declared, assignments: declared.assignments.map((one) => ({ ...one, layout })) };
}

function initialValue(p: Parser): Expression | undefined {
  return p.acceptAny(':=', 'DEFAULT') ? expression(p) : undefined;
}

/** A type with its constraints. */
function kindOfType(p: Parser): Kind {
  const { name, anchor } = typeReference(p);
  if (p.accept('RANGE')) {
    valueExpression(p);
    if (p.expect('..')) valueExpression(p);
  }
  if (!p.acceptAll('NOT', 'NULL')) p.accept('NULL');
  const [first, second] = name?.parts ?? NONE;
  if (name === undefined || first === undefined) return SCALAR;
  if (anchor === 'ROWTYPE') return { ...ROW, layout: rowLayout(name, !second && kindOf(p, first.key) !== undefined) };
  const known = second ? unitsOf(p).specifications.get(first.key)?.kinds.get(second.key) : kindOf(p, first.key);
  if (known) return known;
  if (anchor === undefined) return first.key === 'sys_refcursor' ? ROW : SCALAR;
  if (!kindOf(p, first.key)) noteAnchor(p, name);
  return SCALAR;
}

/** A unit that declares something as `t.c%TYPE` does not compile without that column. */
function noteAnchor(p: Parser, { parts, start, end }: ObjectName): void {
  const [owner, column] = parts.slice(-2);
  if (owner === undefined || column === undefined) return;
  const table = { parts: parts.slice(0, -1), start, end: owner.end };
  const mention = { verb: '%TYPE', table, columns: [nameOf(column)] };
  notesOf(p).preamble.push({ ...part(p, () => ({ kind: 'ignored', mention })), start, end });
}

function rowLayout(name: ObjectName, isCursor: boolean): Kind['layout'] {
  return (p, at) => {
    const span = { start: at, end: at };
    const [cursorName] = name.parts;
    return isCursor && cursorName
      ? rowsOfVariable({ ...cursorName, ...span })
      : selectStar(tableRead(p, name), span, span);
  };
}

/** From after IS. */
function typeDefinition(p: Parser): Kind {
  if (p.accept('RECORD')) {
    const fields = parenthesizedList(p, parameter);
    return { ...ROW, layout: (_, at) => recordLayout(fields, at) };
  }
  if (p.acceptAll('REF', 'CURSOR')) {
    if (p.accept('RETURN')) kindOfType(p);
    return ROW;
  }
  if (p.accept('VARRAY') || p.acceptAll('VARYING', 'ARRAY') || (p.peek(1).tag === '(' && p.accept('ARRAY')))
    parenthesized(p, expression);
  else if (!p.accept('TABLE')) return kindOfType(p);
  p.expect('OF');
  const element = kindOfType(p);
  if (p.acceptAll('INDEX', 'BY')) kindOfType(p);
  return { ...element, isCollection: true };
}

function recordLayout(fields: readonly Parameter[], at: number): Query {
  const span = { start: at, end: at };
  const value = { kind: 'literal', type: 'null', value: 'NULL', ...span } as const;
  const items = fields.map(({ name }) => ({ expression: value, aliases: [{ ...name, ...span }], ...span }));
  return { ...emptySelect(span), items };
}

export interface Parameter {
  readonly name: Identifier;
  readonly kind: Kind;
}

export function parameterList(p: Parser): readonly Parameter[] {
  return p.at('(') ? possiblyEmptyList(p, parameter) : NONE;
}

/** A parameter, or a record's field. */
function parameter(p: Parser): Parameter | undefined {
  const name = anyWord(p);
  p.accept('IN');
  p.accept('OUT');
  p.accept('NOCOPY');
  const kind = kindOfType(p);
  initialValue(p);
  return name && { name, kind };
}

/** The type after a function's RETURN. */
export function resultKind(p: Parser): Kind {
  return p.acceptAll('SELF', 'AS', 'RESULT') ? SCALAR : kindOfType(p);
}

/** From after CURSOR. Its parameters are variables that only its query sees. */
function cursor(p: Parser): StatementBody | undefined {
  const name = anyWord(p);
  if (name === undefined) return undefined;
  const parameters = parameterList(p).map((one) => one.name);
  if (p.accept('RETURN')) kindOfType(p);
  remember(p, name, ROW);
  if (!p.accept('IS')) return undefined;
  if (parameters.length === 0) return assigning(p, [name], bareSubquery(p), 'declare row');

  const declaring = (body: StatementBody): Statement => ({ ...part(p, () => body), start: name.start });
  const declared = declaring(assigning(p, [name], undefined, 'declare row'));
  const own = declaring(assigning(p, parameters, undefined, 'declare'));
  const defined = part(p, () => block([own, part(p, () => assigning(p, [name], bareSubquery(p), 'set row'))], 'once'));
  return block([...notesOf(p).preamble.splice(0), declared, defined], 'once');
}
