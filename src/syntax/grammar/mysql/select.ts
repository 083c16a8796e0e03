import type { Expression, Query, Row, Select, StatementBody } from '../../ast';
import { words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { afterDottedName, isWord } from '../boundaries';
import { addressConstant } from '../common/addresses';
import { afterItem, limitClauses, selectBy, type SelectRules } from '../common/select';
import { assigning, queryOrAssignment, subqueryOf } from '../common/variables';
import { expression } from '../expressions';
import { commaList, possiblyEmptyList } from '../lists';
import { impliedWord, path } from '../names';
import { assignedValue, plainQuery, selectStar, values } from '../queries';
import { derived } from '../relations';
import { groupingKeys } from '../select';
import { sortKeys } from '../windows';
import { type InlineAssignment, inlineAssignmentsOf, notesOf } from './context';
import { fileFormat } from './load';
import { variableName } from './variables';

const MODIFIERS = new Set(
  words(`ALL DISTINCT DISTINCTROW HIGH_PRIORITY STRAIGHT_JOIN SQL_SMALL_RESULT SQL_BIG_RESULT SQL_BUFFER_RESULT
  SQL_CACHE SQL_NO_CACHE SQL_CALC_FOUND_ROWS`),
);

let rules: SelectRules | undefined;

export function select(p: Parser): Select {
  rules ??= {
    afterItem: afterItem('FOR LOCK ON WITH RETURNING'),
    modifiers(p, draft) {
      while (p.atAny(MODIFIERS)) {
        draft.distinct ||= p.token.tag.startsWith('DISTINCT');
        p.advance();
      }
    },
    clause: (p, { from }) => into(p) || (!from && p.peek(2).tag !== '.' && p.acceptAll('FROM', 'DUAL')),
    groupingKeys(p) {
      if (p.atPair('ROLLUP', '(') || p.atPair('CUBE', '(') || p.atPair('GROUPING', 'SETS')) return groupingKeys(p);
      const keys = sortKeys(p);
      p.acceptAll('WITH', 'ROLLUP');
      return keys;
    },
  };
  return selectBy(p, rules);
}

export function query(p: Parser): Query {
  const rows = plainQuery(p);
  queryEnding(p);
  return rows;
}

/** What can follow the last clause of a query. */
export function queryEnding(p: Parser): void {
  p.acceptAll('WITH', 'ROLLUP');
  while (into(p) || locking(p));
}

function into(p: Parser): boolean {
  if (!p.accept('INTO')) return false;
  if (p.acceptAny('OUTFILE', 'DUMPFILE')) {
    notesOf(p).outfile = addressConstant(p);
    fileFormat(p);
  } else {
    p.notes.into = commaList(p, variableName);
  }
  return true;
}

function locking(p: Parser): boolean {
  const isLocked =
    p.acceptAll('FOR', 'UPDATE') || p.acceptAll('FOR', 'SHARE') || p.acceptAll('LOCK', 'IN', 'SHARE', 'MODE');
  if (!isLocked) return false;
  if (p.accept('OF')) commaList(p, path);
  if (!p.accept('NOWAIT') && !p.acceptAll('SKIP', 'LOCKED')) p.acceptAll('WAIT', Tag.number);
  return true;
}

/** A query as a statement, which may fill a file or variables. */
export function queryStatement(p: Parser, rows: Query): StatementBody {
  const { outfile } = notesOf(p);
  if (outfile !== undefined) return { kind: 'query', query: rows, directory: outfile };
  const { pending } = inlineAssignmentsOf(p);
  const first = pending.findLastIndex(({ name }) => name.start < rows.start) + 1;
  if (!onlyAssigns(p, rows, pending.slice(first))) return queryOrAssignment(p, rows);
  const names = pending.splice(first).map(({ name }) => name);
  return assigning(p, names, subqueryOf(rows), 'set');
}

/** `SELECT @a := x, @b := y FROM t` is SELECT INTO, provided that it does not read those variables as it goes. */
function onlyAssigns(p: Parser, rows: Query, assigned: readonly InlineAssignment[]): boolean {
  const inner = rows.kind === 'ordered' ? rows.query : rows;
  if (inner.kind !== 'select' || inner.items.length !== assigned.length || p.notes.into.length > 0) return false;
  const variablesNamed =
    p
      .textFrom(rows.start)
      .toLowerCase()
      .match(/@[\w$.]+/g) ?? [];
  const keys = new Set(assigned.map(({ name }) => name.key));
  return (
    variablesNamed.filter((key) => keys.has(key)).length === keys.size &&
    inner.items.every(({ expression: value }) => value.kind === 'operation' && value.operator === ':=')
  );
}

export function limits(p: Parser): readonly Expression[] {
  if (p.peek(2).tag === ',' && p.accept('LIMIT')) {
    p.skip(2);
    expression(p);
  } else if (!p.atPair('LIMIT', 'ROWS') || !p.accept('LIMIT')) {
    limitClauses(p);
  }
  if (p.acceptAll('ROWS', 'EXAMINED')) expression(p);
  return NONE;
}

/** `VALUES(a)` is a value, and no query begins with FROM. */
export function isQuery(p: Parser, ahead: number): boolean | undefined {
  const { tag } = p.peek(ahead);
  if (tag !== 'VALUES') return tag === 'FROM' ? false : undefined;
  const isColumn = isWord(p, ahead + 2) && p.peek(afterDottedName(p, ahead + 2)).tag === ')';
  return p.peek(ahead + 1).tag === '(' && isColumn ? false : undefined;
}

/** The columns of VALUES count from zero. */
export function queryPrimary(p: Parser): Query | undefined {
  if (!p.at('VALUES')) return undefined;
  const rows = values(p);
  const { start, end } = rows;
  const columns = rows.rows[0]?.items.map((_, index) => impliedWord(`column_${index}`, start)) ?? NONE;
  const from = { ...derived(rows, start, end), alias: { name: undefined, columns } };
  return selectStar(from, { start, end: start }, rows);
}

export function row(p: Parser): Row {
  const { start } = p;
  p.accept('ROW');
  const items = possiblyEmptyList(p, writtenValue);
  return { items, start: Math.min(start, p.previousEnd), end: p.previousEnd };
}

/** DEFAULT is a keyword here, and `DEFAULT(a)` a call. */
export function writtenValue(p: Parser): Expression {
  return p.peek(1).tag === '(' ? expression(p) : assignedValue(p);
}
