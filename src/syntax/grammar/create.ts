import type { ColumnDefinition, CreateTable, Inheritance, ObjectName, StatementBody, TableSource } from '../ast';
import { Tag } from '../lexer/lexeme';
import type { Parser } from '../parser';
import { atStatementEnd, isCte, isQuery, isQueryInParentheses, isWord } from './boundaries';
import { atComment, clusterKeys, columnDefinition, Constraints, rowFilter, tableElements } from './columns';
import { expression } from './expressions';
import { createFlow, inlineFlow } from './flows';
import { append, parenthesizedList } from './lists';
import { stringConstant } from './literals';
import { columnName, identifier, objectName, sourceName } from './names';
import { query } from './queries';
import { timeTravel } from './relations';
import { createFunction, createProcedure } from './routines';
import { createWidget } from './session';
import { buckets, ifNotExists, propertyList, refreshClause, storageClause } from './storage';

export type Heading = Pick<CreateTable, 'object' | 'lifetime' | 'declarative'>;

/** A definition that its clauses, which come in any order, are still filling in. */
export class Definition {
  readonly columns: ColumnDefinition[] = [];
  readonly inherited: Inheritance[] = [];
  readonly constraints = new Constraints();
  readonly properties = new Map<string, string>();
  comment: string | undefined = undefined;
  evolves = false;
  hasFormat = false;
  language: string | undefined = undefined;
  source: TableSource | undefined = undefined;
}

const MODIFIERS = new Set([
  'GLOBAL',
  'TEMP',
  'TEMPORARY',
  'PRIVATE',
  'EXTERNAL',
  'STREAMING',
  'INCREMENTAL',
  'LIVE',
  'MATERIALIZED',
]);

/** CREATE, and REPLACE TABLE. */
export function create(p: Parser): StatementBody | undefined {
  p.advance();
  const modifiers = new Set<string>();
  if (p.accept('OR')) {
    modifiers.add(p.token.tag);
    p.expectAny('REPLACE', 'REFRESH');
  }
  while (p.atAny(MODIFIERS) && !modifiers.has(p.token.tag)) {
    modifiers.add(p.token.tag === 'TEMP' ? 'TEMPORARY' : p.token.tag);
    p.advance();
  }
  if (p.accept('TABLE')) return tableDefinition(p, heading('table', modifiers));
  if (p.accept('VIEW')) return tableDefinition(p, heading('view', modifiers));
  if (p.accept('FUNCTION')) return createFunction(p, modifiers.has('TEMPORARY'));
  if (p.accept('PROCEDURE')) return createProcedure(p);
  if (p.accept('FLOW')) return createFlow(p);
  if (p.accept('WIDGET')) return createWidget(p);
  p.fail('TABLE, VIEW or another kind of object');
  return undefined;
}

function heading(noun: 'table' | 'view', modifiers: ReadonlySet<string>): Heading {
  const isLive = modifiers.has('LIVE');
  const isStreaming = modifiers.has('STREAMING') || modifiers.has('INCREMENTAL');
  const declarative = isLive || isStreaming || modifiers.has('REFRESH') || modifiers.has('PRIVATE');

  let object: Heading['object'] = noun;
  if (noun === 'view' ? modifiers.has('MATERIALIZED') : isLive) object = 'materialized view';
  if (noun === 'table' && isStreaming) object = 'streaming table';

  let lifetime: Heading['lifetime'] = 'persistent';
  if (modifiers.has('GLOBAL')) lifetime = 'global';
  else if (object === 'view' && (isLive || isStreaming)) lifetime = 'pipeline';
  else if (modifiers.has('TEMPORARY')) lifetime = declarative ? 'pipeline' : 'session';
  return { object, lifetime, declarative };
}

function tableDefinition(p: Parser, head: Heading): StatementBody | undefined {
  const isConditional = ifNotExists(p);
  const name = objectName(p);
  if (name === undefined) return undefined;
  const definition = new Definition();
  if (p.at('(') && !isQueryInParentheses(p, 0)) append(definition.columns, tableElements(p, definition.constraints));
  while (tableClause(p, definition));

  if (p.at('FLOW')) return inlineFlow(p, finish(head, name, definition, isConditional));
  if (definition.source?.kind === 'clone') return finish(head, name, definition, isConditional);
  if (p.accept('AS') || atQueryWithoutAs(p, head, definition)) definition.source = body(p, definition);
  else if (head.object === 'view' ? !definition.hasFormat : head.object === 'materialized view' && !head.declarative)
    p.fail('AS');
  else if (lacksTypes(head, definition)) p.fail('a type for each column, or AS and a query');
  return finish(head, name, definition, isConditional);
}

/** A pipeline's table may get its types from a flow, and a placeholder may hold whole definitions. */
export function lacksTypes({ object, declarative }: Heading, { columns, source }: Definition): boolean {
  if (object !== 'table' || declarative || source !== undefined) return false;
  return columns.some(({ name, type }) => type === undefined && !name.text.includes('$'));
}

/** `CACHE [LAZY] TABLE t [OPTIONS (…)] [[AS] query]`. Without a query it defines nothing. */
export function cacheTable(p: Parser): StatementBody | undefined {
  p.advance();
  p.accept('LAZY');
  const name = p.expect('TABLE') ? objectName(p) : undefined;
  if (p.accept('OPTIONS')) propertyList(p);
  if (name === undefined || !(p.accept('AS') || (isQueryInParentheses(p, 0) && !p.startsLine()))) return undefined;
  return viewOf(p, name, 'session');
}

/** A view with nothing but the query that comes next. */
export function viewOf(p: Parser, name: ObjectName, lifetime: Heading['lifetime']): CreateTable {
  const definition = new Definition();
  definition.source = body(p, definition);
  return finish({ object: 'view', lifetime, declarative: false }, name, definition, false);
}

export function finish(head: Heading, name: ObjectName, definition: Definition, isConditional: boolean): CreateTable {
  const { columns, inherited, constraints, comment, properties, evolves, source } = definition;
  return {
    kind: 'create',
    object: head.object,
    lifetime: head.lifetime,
    declarative: head.declarative,
    ifNotExists: isConditional,
    name,
    columns,
    inherited,
    constraints: constraints.expressions,
    primaryKey: constraints.primaryKey,
    foreignKeys: constraints.foreignKeys,
    comment,
    properties,
    evolves,
    source,
  };
}

/** Reads one clause of a definition, if one comes next. */
function tableClause(p: Parser, definition: Definition): boolean {
  const { constraints } = definition;
  if (p.at('AS') || p.atTerminator()) return false;
  if (p.at('USING')) definition.hasFormat = true;

  if (atComment(p) && p.accept('COMMENT')) {
    definition.comment = stringConstant(p);
  } else if (p.accept('TBLPROPERTIES')) {
    for (const [key, value] of propertyList(p)) definition.properties.set(key, value);
  } else if (p.acceptAll('PARTITIONED', 'BY') || p.acceptAll('PARTITIONED', 'ON')) {
    append(
      definition.columns,
      parenthesizedList(p, () => partitionField(p, constraints)),
    );
  } else if (p.acceptAll('CLUSTER', 'BY')) {
    constraints.add(clusterKeys(p));
  } else if (p.acceptAll('CLUSTERED', 'BY')) {
    constraints.add(parenthesizedList(p, columnName));
    buckets(p);
  } else if (p.accept('LIKE')) {
    definition.source = copyOf(p, 'like');
  } else if (p.acceptAll('SHALLOW', 'CLONE') || p.acceptAll('DEEP', 'CLONE') || p.accept('CLONE')) {
    definition.source = copyOf(p, 'clone');
  } else if (p.accept('LANGUAGE')) {
    definition.language = identifier(p)?.text.toLowerCase();
  } else if (p.at('WITH') && !isCte(p, 0)) {
    p.advance();
    if (p.at('(')) parenthesizedList(p, () => withOption(p, definition));
    else withOption(p, definition);
  } else {
    return storageClause(p) || refreshClause(p);
  }
  return true;
}

/** A column of its own when it has a type; else a column of the table, or a transform of one such as `days(ts)`. */
function partitionField(p: Parser, constraints: Constraints): ColumnDefinition | undefined {
  if (isWord(p, 1)) return columnDefinition(p, constraints);
  constraints.add([expression(p)]);
  return undefined;
}

function withOption(p: Parser, definition: Definition): undefined {
  if (p.acceptAll('ROW', 'FILTER')) {
    definition.constraints.add(rowFilter(p));
  } else if (p.accept('SCHEMA')) {
    definition.evolves = p.at('EVOLUTION');
    if (!p.acceptAll('TYPE', 'EVOLUTION')) p.expectAny('BINDING', 'COMPENSATION', 'EVOLUTION');
  } else if (!p.accept('METRICS')) {
    p.fail('ROW FILTER, SCHEMA or METRICS');
  }
}

function copyOf(p: Parser, kind: 'like' | 'clone'): TableSource | undefined {
  const table = sourceName(p);
  timeTravel(p);
  return table && { kind, table };
}

/** AS is optional for a table, but a query on a later line may as well be the next statement. */
function atQueryWithoutAs(p: Parser, head: Heading, { columns, source }: Definition): boolean {
  if (head.object === 'view' || source !== undefined || !(isQuery(p, 0) || p.at('('))) return false;
  return !atStatementEnd(p) || (columns.length === 0 && !p.followsBlankLine());
}

function body(p: Parser, { language }: Definition): TableSource {
  if (!p.at(Tag.string) || (language === undefined && p.text.charAt(p.start) !== '$')) {
    return { kind: 'query', query: query(p) };
  }
  p.advance();
  return { kind: 'opaque', language: language ?? 'yaml' };
}
