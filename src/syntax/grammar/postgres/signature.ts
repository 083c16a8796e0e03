// A routine's parameters, result and options.
import type { ColumnDefinition, Identifier, Statement } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { columnDefinition, Constraints, untypedColumn } from '../columns';
import { expression } from '../expressions';
import { acceptPhrase, commaList, parenthesizedList, possiblyEmptyList } from '../lists';
import { numberConstant } from '../literals';
import { impliedWord, path, takeWord } from '../names';
import { part } from '../statements';
import { settings } from './columns';
import { wordOrString } from './names';
import type { RoutineContext } from './routine-context';
import { searchPath } from './session';
import { atLongType, dataType } from './types';

const CHARACTERISTICS = phrases(`
  WINDOW, IMMUTABLE, STABLE, VOLATILE, LEAKPROOF, NOT LEAKPROOF, STRICT, CALLED ON NULL INPUT, RETURNS NULL ON NULL INPUT,
  EXTERNAL, SECURITY INVOKER, SECURITY DEFINER, PARALLEL UNSAFE, PARALLEL RESTRICTED, PARALLEL SAFE`).map(words);

const MODES = words('IN OUT INOUT VARIADIC');

/** Any other type may be a table's or a composite, whose fields a caller can name. */
const SCALAR_TYPES =
  /^(?:(?:small|big)?int(?:eger|[248])?|numeric|decimal|real|double|float[48]?|money|bool(?:ean)?|text|string|citext|(?:var|bp)?char(?:acter)?|name|bytea|date|time(?:stamp)?(?:tz)?|interval|uuid|jsonb?|xml|inet|oid|reg\w+|ts\w+|\w+range|geo(?:metry|graphy)|array|any(?:element|array))$/;

export interface Signature extends Pick<RoutineContext, 'gives' | 'isSet'> {
  readonly parameters: readonly Identifier[];
  /** The OUT parameters, or the columns of RETURNS TABLE. */
  readonly columns: readonly ColumnDefinition[];
}

export function signature(p: Parser): Signature {
  const declared = possiblyEmptyList(p, parameter);
  const parameters = declared.flatMap(({ name, mode }) => (name && mode !== 'OUT' ? [name] : []));
  const columns = declared
    .filter(({ mode }) => mode.endsWith('OUT'))
    .map(({ name, start }, index) => untypedColumn(name ?? impliedWord(`column${index + 1}`, start)));
  const base = { parameters, columns, isSet: false };
  if (p.acceptAll('RETURNS', 'TABLE')) {
    const listed = parenthesizedList(p, () => columnDefinition(p, new Constraints()));
    return { parameters, columns: listed, gives: 'row', isSet: true };
  }
  if (p.peek(1).tag === 'NULL' || !p.accept('RETURNS'))
    return { ...base, gives: columns.length > 0 ? 'row' : 'nothing' };
  const isSet = p.accept('SETOF');
  const type = dataType(p);
  return { ...base, isSet, gives: columns.length > 0 ? 'row' : resultOf(type?.name ?? '', type?.text ?? '') };
}

function resultOf(name: string, text: string): Signature['gives'] {
  if (name === 'trigger') return 'trigger';
  if (name === 'void' || name === 'event_trigger') return 'nothing';
  return isScalar(name, text) ? 'value' : 'row';
}

export function isScalar(name: string, text: string): boolean {
  return SCALAR_TYPES.test(name) || /%\s*type$/i.test(text);
}

interface Parameter {
  readonly name: Identifier | undefined;
  readonly mode: string;
  readonly start: number;
}

/** Its name is optional, and its mode may stand on either side of that. */
function parameter(p: Parser): Parameter {
  const { start } = p;
  const before = parameterMode(p);
  const isNamed = isWord(p, 0) && isWord(p, 1) && !atLongType(p) && !['DEFAULT', 'ARRAY'].includes(p.peek(1).tag);
  const name = isNamed ? takeWord(p) : undefined;
  const mode = before + parameterMode(p);
  dataType(p);
  if (p.acceptAny('DEFAULT', '=')) expression(p);
  return { name, mode, start };
}

function parameterMode(p: Parser): string {
  let mode = '';
  while (MODES.includes(p.token.tag)) mode += takeWord(p).text.toUpperCase();
  return mode;
}

/** The options on one side of the body. Gives a statement for each search path among them. */
export function routineOptions(p: Parser): readonly Statement[] {
  let paths: readonly Statement[] = NONE;
  while (!p.hasFailed()) {
    if (p.accept('LANGUAGE')) wordOrString(p);
    else if (p.acceptAny('COST', 'ROWS')) numberConstant(p);
    else if (p.accept('WITH')) settings(p);
    else if (p.accept('SUPPORT')) path(p);
    else if (p.accept('TRANSFORM')) commaList(p, () => p.expectAll('FOR', 'TYPE') && dataType(p));
    else if (p.peek(1).key === 'search_path' && p.peek(2).tag !== 'FROM' && p.accept('SET'))
      paths = [part(p, searchPath)];
    else if (p.accept('SET')) setting(p);
    else if (!acceptPhrase(p, CHARACTERISTICS)) break;
  }
  return paths;
}

function setting(p: Parser): void {
  path(p);
  if (p.acceptAll('FROM', 'CURRENT') || !p.expectAny('TO', '=')) return;
  do {
    p.acceptAny('-', '+');
    if (p.atTerminator()) p.fail('a value');
    p.advance();
  } while (p.accept(','));
}

/** LANGUAGE may come after the body, which cannot be read without it. */
export function languageAhead(p: Parser): string | undefined {
  for (let ahead = 0; p.peek(ahead).tag !== Tag.end; ahead++) {
    if (p.peek(ahead).tag === 'BEGIN' || p.peek(ahead).tag === 'RETURN') return 'sql';
    if (p.peek(ahead).tag !== 'LANGUAGE') continue;
    const named = p.peek(ahead + 1);
    return named.tag === Tag.string ? stringAhead(p, ahead + 1).toLowerCase() : named.text.toLowerCase();
  }
  return undefined;
}

/** A lexeme does not hold a string's text, but the lexer knows where each token is. */
function stringAhead(p: Parser, ahead: number): string {
  const { starts, ends } = p.lexer.tokens;
  return p.text.slice(starts[p.index + ahead], ends[p.index + ahead]).slice(1, -1);
}
