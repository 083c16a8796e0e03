import type { Cte, Identifier, Query, Select, Unfollowed } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { widened } from '../common/nodes';
import { hierarchyClauses } from '../common/oracle-style';
import { afterItem, postFilter, selectBy, type SelectDraft, type SelectRules } from '../common/select';
import { expression } from '../expressions';
import { step } from '../ignored';
import { acceptPhrase, commaList, listOf, parenthesized, parenthesizedList } from '../lists';
import { columnName, identifier } from '../names';
import { ordered, plainCte, plainQuery, queryBody, queryWith } from '../queries';
import { groupingKeys, selectItem, setQuantifier } from '../select';
import { part } from '../statements';
import { sortKeys } from '../windows';
import { intoClause } from './assignments';
import { notesOf } from './context';
import { isDual } from './relations';
import { subprogram } from './routines';

const MODEL_OPTIONS = phrases(`
  IGNORE NAV, KEEP NAV, UNIQUE DIMENSION, UNIQUE SINGLE REFERENCE, RETURN UPDATED ROWS, RETURN ALL ROWS, RULES, UPDATE,
  UPSERT ALL, UPSERT, AUTOMATIC ORDER, SEQUENTIAL ORDER, ITERATE ( <number> )`).map(words);

export function query(p: Parser): Query {
  const { start } = p;
  let rows = p.at('WITH') && atRoutine(p, 1) ? withRoutines(p) : plainQuery(p);
  if (p.acceptAll('FOR', 'UPDATE')) {
    const keys = p.accept('OF') ? commaList(p, columnName) : NONE;
    if (p.accept('WAIT')) expression(p);
    else if (!p.accept('NOWAIT')) p.acceptAll('SKIP', 'LOCKED');
    if (keys.length > 0) rows = { kind: 'ordered', query: rows, keys, start, end: p.previousEnd };
    rows = ordered(p, rows, start);
  }
  const isRestricted = p.acceptAll('WITH', 'READ', 'ONLY') || p.acceptAll('WITH', 'CHECK', 'OPTION');
  if (isRestricted && p.accept('CONSTRAINT')) identifier(p);
  return rows;
}

function atRoutine(p: Parser, ahead: number): boolean {
  return (
    ['FUNCTION', 'PROCEDURE'].includes(p.peek(ahead).tag) && isWord(p, ahead + 1) && p.peek(ahead + 1).tag !== 'AS'
  );
}

/** `WITH FUNCTION … END; [name AS (…)] SELECT …`. */
function withRoutines(p: Parser): Query {
  const { start } = p;
  p.advance();
  while (atRoutine(p, 0)) {
    notesOf(p).preamble.push(part(p, () => subprogram(p, NONE)));
    if (p.at(';')) p.passSemicolon();
  }
  if (p.at('SELECT')) return queryBody(p);
  const ctes = commaList(p, () => cte(p, false));
  return queryWith(p, ctes, start);
}

/** SEARCH and CYCLE each add a column, which no column feeds. */
export function cte(p: Parser, recursive: boolean): Cte | undefined {
  const plain = plainCte(p, recursive);
  const added: Identifier[] = [];
  if (p.accept('SEARCH') && p.expectAny('DEPTH', 'BREADTH') && p.expectAll('FIRST', 'BY')) {
    sortKeys(p);
    if (p.expect('SET')) added.push(...listOf(identifier(p)));
  }
  if (p.accept('CYCLE')) {
    commaList(p, identifier);
    if (p.expect('SET')) added.push(...listOf(identifier(p)));
    for (const keyword of ['TO', 'DEFAULT']) if (p.expect(keyword)) expression(p);
  }
  if (plain === undefined || added.length === 0) return plain;
  const columns = plain.columns.length > 0 ? [...plain.columns, ...added] : NONE;
  return { ...plain, columns, query: widened(plain.query, added) };
}

let rules: SelectRules | undefined;

export function select(p: Parser): Select {
  rules ??= {
    afterItem: afterItem('BULK MINUS CONNECT'),
    modifiers(p, draft) {
      draft.distinct = p.accept('UNIQUE') || setQuantifier(p);
    },
    clause,
  };
  const parsed = selectBy(p, rules);
  // DUAL stands where other dialects have no FROM, unless its one column is wanted.
  const needsNoTable = isDual(parsed.from) && !parsed.items.some((item) => item.expression.kind === 'star');
  return needsNoTable && !/dummy/i.test(p.textFrom(parsed.start)) ? { ...parsed, from: undefined } : parsed;
}

function clause(p: Parser, draft: SelectDraft): boolean {
  const { from } = draft;
  if (from === undefined && (p.at('INTO') || p.at('BULK'))) {
    notesOf(p).into = intoClause(p);
    return false;
  }
  const hierarchy = hierarchyClauses(p);
  if (hierarchy) draft.hierarchy = hierarchy.concat(draft.hierarchy ?? NONE);
  else if (draft.postFilters.length > 0 && p.acceptAll('GROUP', 'BY')) draft.groupBy = groupingKeys(p);
  else if (from && p.at('MODEL'))
    draft.from = { kind: 'joined', first: from, extensions: [model(p)], start: from.start, end: p.previousEnd };
  else return postFilter(p, draft, 'QUALIFY');
  return true;
}

/** Its columns are checked for syntax, and its rules for their parentheses alone. */
function model(p: Parser): Unfollowed {
  const { start } = p;
  p.advance();
  while (!p.hasFailed() && modelClause(p));
  if (p.at('(')) step(p);
  else p.fail('the rules of the model');
  return { kind: 'unfollowed', label: 'MODEL', alias: undefined, start, end: p.previousEnd };
}

function modelClause(p: Parser): boolean {
  if (acceptPhrase(p, MODEL_OPTIONS)) return true;
  if (p.acceptAll('PARTITION', 'BY') || p.acceptAll('DIMENSION', 'BY') || p.accept('MEASURES'))
    parenthesizedList(p, selectItem);
  else if (p.acceptAny('REFERENCE', 'MAIN')) identifier(p);
  else if (p.accept('ON')) parenthesized(p, query);
  else if (p.accept('UNTIL')) step(p);
  else return false;
  return true;
}
