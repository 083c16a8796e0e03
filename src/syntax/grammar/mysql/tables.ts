// CREATE TABLE, VIEW and INDEX.
import type { AlterAction, CreateTable, ObjectName, Query, StatementBody } from '../../ast';
import { words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { isQueryInParentheses } from '../boundaries';
import { Constraints, tableElements, untypedColumn } from '../columns';
import { touching } from '../common/nodes';
import { Definition, finish } from '../create';
import { expression } from '../expressions';
import { append, parenthesized, parenthesizedList, possiblyEmptyList } from '../lists';
import { numberConstant, stringConstant } from '../literals';
import { anyWord, columnName, objectName, sourceName } from '../names';
import { query, selectStar } from '../queries';
import { tableRead } from '../relations';
import { ifNotExists } from '../storage';
import { engineSetting, indexKeys, setting } from './columns';
import { characterSet } from './types';
import { lockWait } from './writes';

/** The options that need no equals sign. */
const OPTIONS = words(`
  ALGORITHM AUTOEXTEND_SIZE AUTO_INCREMENT AVG_ROW_LENGTH CHECKSUM COMPRESSION CONNECTION DELAY_KEY_WRITE DIRECTORY
  ENCRYPTION ENGINE ENGINE_ATTRIBUTE INSERT_METHOD KEY_BLOCK_SIZE LOCK MAX_ROWS MIN_ROWS NODEGROUP PACK_KEYS PAGE_CHECKSUM
  PASSWORD ROW_FORMAT SECONDARY_ENGINE SECONDARY_ENGINE_ATTRIBUTE STATS_AUTO_RECALC STATS_PERSISTENT STATS_SAMPLE_PAGES
  STORAGE TABLESPACE TRANSACTIONAL`);

/** From after TABLE. */
export function createTable(p: Parser, isTemporary: boolean): CreateTable | undefined {
  const isConditional = ifNotExists(p);
  const name = objectName(p);
  if (name === undefined) return undefined;
  const definition = new Definition();
  let byName = false;
  if (p.at('LIKE') || p.atPair('(', 'LIKE')) {
    const table = p.at('(') ? parenthesized(p, likeTable) : likeTable(p);
    definition.source = table && { kind: 'like', table };
  } else {
    byName = contents(p, definition);
  }
  const lifetime = isTemporary ? 'session' : 'persistent';
  return {
    ...finish({ object: 'table', lifetime, declarative: false }, name, definition, isConditional),
    byName,
  };
}

function likeTable(p: Parser): ObjectName | undefined {
  p.advance();
  return sourceName(p);
}

/** Tells whether a query was written, whose columns go by name. */
function contents(p: Parser, definition: Definition): boolean {
  const { columns, constraints } = definition;
  if (p.at('(') && !isQueryInParentheses(p, 0)) append(columns, tableElements(p, constraints));
  if (columns.some(({ name, type }) => type === undefined && !name.text.includes('$')))
    p.fail('a type for each column');
  while (tableOption(p, definition)) p.accept(',');
  if (p.peek(1).tag !== 'INTO') p.acceptAny('IGNORE', 'REPLACE');
  const hasQuery = p.accept('AS') || isQueryInParentheses(p, 0);
  if (hasQuery) definition.source = { kind: 'query', query: query(p) };
  else if (columns.length === 0) p.fail('columns, LIKE or a query');
  return hasQuery;
}

/** Reads one option of a table, if one comes next. */
export function tableOption(p: Parser, definition: Definition): boolean {
  if (p.peek(1).tag === 'DIRECTORY') p.acceptAny('DATA', 'INDEX');
  if (p.peek(1).tag === 'ENGINE') p.accept('STORAGE');
  if (p.accept('COMMENT')) {
    p.accept('=');
    definition.comment = stringConstant(p);
  } else if (p.accept('UNION')) {
    p.accept('=');
    const merged = unionOf(p, possiblyEmptyList(p, objectName));
    definition.source = merged && { kind: 'query', query: merged };
  } else if (p.acceptAll('PARTITION', 'BY')) {
    partitioning(p, definition.constraints);
  } else if (p.accept('DEFAULT')) {
    if (!characterSet(p)) p.fail('CHARACTER SET or COLLATE');
  } else {
    const isFlag = p.acceptAll('WITH', 'SYSTEM', 'VERSIONING') || p.acceptAll('START', 'TRANSACTION');
    return isFlag || characterSet(p) || setting(p, OPTIONS) || engineSetting(p);
  }
  return true;
}

/** The rows of a MERGE table are those of the tables that it lists. */
function unionOf(p: Parser, tables: readonly ObjectName[]): Query | undefined {
  const [first, ...others] = tables.map((name) =>
    selectStar(tableRead(p, name), { start: name.start, end: name.start }, name),
  );
  if (first === undefined || others.length === 0) return first;
  const rest = others.map((rows) => ({
    operator: 'union' as const,
    byName: false,
    query: rows,
    start: rows.start,
    end: rows.start,
  }));
  return { kind: 'set-operation', first, rest, start: first.start, end: p.previousEnd };
}

/** From after PARTITION BY. */
function partitioning(p: Parser, constraints: Constraints): void {
  partitionMethod(p, constraints);
  if (p.acceptAll('SUBPARTITION', 'BY')) partitionMethod(p, constraints);
  if (p.atPair('(', 'PARTITION')) parenthesizedList(p, partition);
}

function partitionMethod(p: Parser, constraints: Constraints): void {
  p.accept('LINEAR');
  if (p.accept('SYSTEM_TIME')) {
    if (p.at('INTERVAL') || p.accept('LIMIT')) expression(p);
    if (p.accept('STARTS')) expression(p);
    p.accept('AUTO');
  } else if (p.expectAny('HASH', 'KEY', 'RANGE', 'LIST')) {
    setting(p, ['ALGORITHM']);
    constraints.add(possiblyEmptyList(p, p.accept('COLUMNS') ? columnName : expression));
  }
  if (p.acceptAny('PARTITIONS', 'SUBPARTITIONS')) numberConstant(p);
}

function partition(p: Parser): undefined {
  if (p.expectAny('PARTITION', 'SUBPARTITION')) anyWord(p);
  if (!p.accept('VALUES')) p.acceptAny('HISTORY', 'CURRENT', 'DEFAULT');
  else if (p.accept('IN') || (p.expectAll('LESS', 'THAN') && !p.accept('MAXVALUE'))) parenthesizedList(p, expression);
  const options = new Definition();
  while (!p.at('PARTITION') && tableOption(p, options));
  if (p.at('(')) parenthesizedList(p, partition);
}

/** From after VIEW. */
export function createView(p: Parser): CreateTable | undefined {
  const isConditional = ifNotExists(p);
  const name = objectName(p);
  if (name === undefined) return undefined;
  const definition = new Definition();
  const names = p.at('(') ? parenthesizedList(p, anyWord) : NONE;
  append(definition.columns, names.map(untypedColumn));
  if (p.expect('AS')) definition.source = { kind: 'query', query: query(p) };
  if (p.peek(2).tag !== 'AS' && p.accept('WITH')) {
    p.acceptAny('CASCADED', 'LOCAL');
    p.expectAll('CHECK', 'OPTION');
  }
  return finish({ object: 'view', lifetime: 'persistent', declarative: false }, name, definition, isConditional);
}

/** From after INDEX. */
export function createIndex(p: Parser): StatementBody | undefined {
  ifNotExists(p);
  anyWord(p);
  setting(p, ['USING', 'TYPE']);
  const table = p.expect('ON') ? objectName(p) : undefined;
  if (table === undefined) return undefined;
  const constraints = new Constraints();
  indexKeys(p, constraints);
  lockWait(p);
  while (setting(p, ['ALGORITHM', 'LOCK']));
  return { kind: 'alter', table, actions: keyActions({ kind: 'read', expressions: constraints.expressions }) };
}

/** An index gives way when one of its columns is dropped, so it names them, but does not need them for good. */
export function keyActions(read: Extract<AlterAction, { kind: 'read' }>): AlterAction[] {
  const columns = read.expressions.flatMap((key) => (key.kind === 'name' ? key.parts.slice(-1) : []));
  return [...columns.map(touching), { ...read, expressions: read.expressions.filter(({ kind }) => kind !== 'name') }];
}
