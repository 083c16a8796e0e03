import type { Assignment, Expression, Identifier, InsertTarget, Query, Relation, StatementBody } from '../ast';
import { Tag } from '../lexer/lexeme';
import { NONE, type Parser } from '../parser';
import { atCertainStatement, isQuery, isQueryInParentheses, isWord } from './boundaries';
import { withoutSecrets } from './common/addresses';
import { several } from './common/statements';
import { expression } from './expressions';
import { append, close, open, parenthesizedList } from './lists';
import { numberConstant, stringConstant } from './literals';
import { columnName, identifier, identifierList, objectName } from './names';
import { assignedValue, ordered, query, selectStar } from './queries';
import { tableAlias } from './relations';
import { select, selectList, setQuantifier } from './select';
import { accessOptions, ifNotExists, propertyList, storageClause } from './storage';

export function insert(p: Parser): StatementBody | undefined {
  if (atDirectory(p)) {
    const directory = directoryClause(p);
    return { kind: 'query', query: query(p), directory };
  }
  const target = insertTarget(p, insertedQuery);
  return target && { kind: 'insert', targets: [target] };
}

/** Hive's `FROM t INSERT … SELECT … INSERT … SELECT …`, from the first INSERT on. */
export function multiInsert(p: Parser, from: Relation | undefined): StatementBody | undefined {
  const branch = (): Query => {
    const { start } = p;
    return p.at('SELECT') ? ordered(p, select(p, from), start) : query(p);
  };
  const targets: InsertTarget[] = [];
  const exports: StatementBody[] = [];
  while (p.at('INSERT')) {
    if (atDirectory(p)) {
      const directory = directoryClause(p);
      exports.push({ kind: 'query', query: branch(), directory });
    } else {
      const target = insertTarget(p, branch);
      if (target !== undefined) targets.push(target);
    }
  }
  return several(p, targets.length > 0 ? [{ kind: 'insert', targets }, ...exports] : exports);
}

export function insertedQuery(p: Parser): Query | undefined {
  if (p.at('VALUES') || p.at('(') || isQuery(p, 0)) return query(p);
  p.fail('a query or VALUES');
  return undefined;
}

function insertTarget(p: Parser, source: (p: Parser) => Query | undefined): InsertTarget | undefined {
  const { start } = p;
  p.advance();
  const evolves = p.acceptAll('WITH', 'SCHEMA', 'EVOLUTION');
  p.accept('ONCE');
  if (!p.expectAny('INTO', 'OVERWRITE')) return undefined;
  if (p.at('ONCE') && p.peek(1).tag !== 'BY' && !isQuery(p, 1)) p.advance();
  if (p.peek(1).tag !== '.') p.accept('TABLE');
  const table = objectName(p);
  if (table === undefined) return undefined;

  let alias = atTargetAlias(p) ? identifier(p) : undefined;
  let queryAlias: Identifier | undefined;
  let columns: readonly Identifier[] = NONE;
  let byName = false;
  const partition: Assignment[] = [];
  const conditions: Expression[] = [];
  let matchesRows = false;
  for (;;) {
    if (p.at('(') && columns.length === 0 && !isQueryInParentheses(p, 0)) columns = identifierList(p);
    else if (p.acceptAll('BY', 'NAME')) byName = true;
    else if (p.accept('PARTITION')) parenthesizedList(p, () => partitionEntry(p, partition, conditions));
    else if (p.at('AS') && !isQuery(p, 1) && p.accept('AS')) alias = identifier(p);
    else if (p.atPair('WITH', '(') && p.accept('WITH')) propertyList(p);
    else if (!atCertainStatement(p) && p.accept('REPLACE')) {
      matchesRows = p.at('ON');
      append(conditions, replaceConditions(p));
    } else if (!ifNotExists(p)) break;
  }
  const rows = source(p);
  if (matchesRows) queryAlias = tableAlias(p)?.name;
  const end = p.previousEnd;
  return { table, alias, columns, byName, partition, conditions, queryAlias, evolves, query: rows, start, end };
}

/** Only REPLACE ON lets the target have an alias without AS. */
function atTargetAlias(p: Parser): boolean {
  const ahead = p.peek(1).tag === 'BY' && p.peek(2).tag === 'NAME' ? 3 : 1;
  return isWord(p, 0) && p.peek(ahead).tag === 'REPLACE' && p.peek(ahead + 1).tag === 'ON';
}

function partitionEntry(p: Parser, fixed: Assignment[], dynamic: Expression[]): undefined {
  const column = columnName(p);
  if (column === undefined) return;
  if (!p.accept('=')) dynamic.push(column);
  else fixed.push({ targets: [column.parts], value: assignedValue(p), start: column.start, end: p.previousEnd });
}

/** From after REPLACE. */
export function replaceConditions(p: Parser): readonly Expression[] {
  if (!p.accept('USING')) return p.expectAny('WHERE', 'ON', 'USING') ? [expression(p)] : NONE;
  const keys = parenthesizedList(p, columnName);
  return p.acceptAll('SEQUENCE', 'BY') ? [...keys, expression(p)] : keys;
}

function atDirectory(p: Parser): boolean {
  if (p.peek(1).tag !== 'OVERWRITE') return false;
  if (p.peek(2).tag === 'LOCAL') return p.peek(3).tag === 'DIRECTORY';
  return p.peek(2).tag === 'DIRECTORY' && p.peek(3).tag !== '.' && !isQuery(p, 3);
}

/** Gives the place that is written to, which an option may hold instead. */
function directoryClause(p: Parser): string {
  p.skip(p.peek(2).tag === 'LOCAL' ? 4 : 3);
  let directory = p.at('USING') ? undefined : stringConstant(p);
  for (;;) {
    if (p.accept('OPTIONS')) directory = propertyList(p).get('path') ?? directory;
    else if (!storageClause(p)) return withoutSecrets(directory ?? '');
  }
}

export function copyInto(p: Parser): StatementBody | undefined {
  const { start } = p;
  const table = p.expectAll('COPY', 'INTO') ? objectName(p) : undefined;
  if (table === undefined) return undefined;
  accessOptions(p);
  const byPosition = p.acceptAll('BY', 'POSITION');
  const columns = p.at('(') ? identifierList(p) : NONE;
  const rows = p.expect('FROM') ? copySource(p) : undefined;
  const evolves = copyOptions(p);
  const target: InsertTarget = {
    table,
    alias: undefined,
    columns,
    byName: !byPosition && columns.length === 0,
    partition: NONE,
    conditions: NONE,
    queryAlias: undefined,
    evolves,
    query: rows,
    start,
    end: p.previousEnd,
  };
  return { kind: 'insert', targets: [target] };
}

/** `'path'` or `(SELECT … FROM 'path')`. */
function copySource(p: Parser): Query | undefined {
  if (!p.at('(')) {
    const file = copiedFile(p);
    return file && selectStar(file, file, file);
  }
  const opening = open(p);
  const { start } = p;
  const distinct = p.expect('SELECT') && setQuantifier(p);
  const items = selectList(p);
  const file = p.expect('FROM') ? copiedFile(p) : undefined;
  const whole = { start: Math.min(start, p.previousEnd), end: p.previousEnd };
  close(p, opening);
  return { ...selectStar(file, whole, whole), distinct, items };
}

function copiedFile(p: Parser): Relation | undefined {
  const { start } = p;
  const path = stringConstant(p);
  const end = p.previousEnd;
  accessOptions(p);
  return path === undefined ? undefined : { kind: 'file', path, alias: undefined, start, end };
}

/** Tells whether the options let the copy add columns. */
function copyOptions(p: Parser): boolean {
  let evolves = false;
  if (p.expect('FILEFORMAT')) {
    p.accept('=');
    if (!p.accept(Tag.string)) identifier(p);
  }
  for (;;) {
    if (p.accept('VALIDATE')) validation(p);
    else if (p.acceptAll('FILES', '=')) parenthesizedList(p, stringConstant);
    else if (p.acceptAll('PATTERN', '=')) stringConstant(p);
    else if (p.accept('FORMAT_OPTIONS')) propertyList(p);
    else if (p.accept('COPY_OPTIONS')) evolves = propertyList(p).get('mergeschema')?.toLowerCase() === 'true';
    else return evolves;
  }
}

function validation(p: Parser): void {
  if (p.accept('ALL') || p.peek(1).tag !== 'ROWS') return;
  numberConstant(p);
  p.expect('ROWS');
}
