// CREATE for tables and views.
import type { Cte, ObjectName, Query, StatementBody } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import type { Parser } from '../../parser';
import { isQueryInParentheses } from '../boundaries';
import { tableElement } from '../columns';
import { filledBy } from '../common/inserts';
import { several } from '../common/statements';
import { Definition, finish, type Heading, lacksTypes } from '../create';
import { expression } from '../expressions';
import { passOver } from '../ignored';
import { acceptPhrase, append, listOf, parenthesizedList, possiblyEmptyList } from '../lists';
import { anyWord, objectName, sourceName } from '../names';
import { query } from '../queries';
import { ifNotExists } from '../storage';
import { indexKey, settings } from './columns';
import { allOf, echo } from './implied';
import { nameOrVariable } from './names';
import { variantOf } from './variant';

const PLAIN_CLAUSES = phrases(
  'WITHOUT OIDS, WITH OIDS, ON COMMIT PRESERVE ROWS, ON COMMIT DELETE ROWS, ON COMMIT DROP',
).map(words);

const AFTER_QUERY = phrases(
  'WITH DATA, WITH NO DATA, WITH CHECK OPTION, WITH CASCADED CHECK OPTION, WITH LOCAL CHECK OPTION',
).map(words);

/** From after TABLE or VIEW. */
export function tableDefinition(
  p: Parser,
  object: Heading['object'],
  isTemporary: boolean,
  isRecursive = false,
): StatementBody | undefined {
  const isConditional = ifNotExists(p);
  const head: Heading = {
    object,
    lifetime: isTemporary || p.at('PG_TEMP') ? 'session' : 'persistent',
    declarative: false,
  };
  const name = objectName(p);
  if (name === undefined) return undefined;
  const definition = new Definition();
  const isPartition = p.atPair('PARTITION', 'OF');
  const hasColumns = columnSource(p, definition);
  const ownCount = definition.inherited.length;
  while (!p.hasFailed() && clause(p, definition));

  if (p.acceptAll('AS', 'EXECUTE')) {
    passOver(p);
    definition.source = { kind: 'opaque', language: 'a prepared statement' };
  } else if (p.accept('AS')) {
    const rows = query(p);
    definition.source = { kind: 'query', query: isRecursive ? recursion(name, definition, rows) : rows };
    acceptPhrase(p, AFTER_QUERY);
    variantOf(p).selectClause?.(p);
    while (!p.hasFailed() && clause(p, definition));
  } else if (object !== 'table' || !hasColumns) {
    p.fail('AS');
  } else if (lacksTypes(head, definition)) {
    p.fail('a type for each column, or AS and a query');
  }
  // A parent's rows take in those of its children. A table after LIKE is no parent.
  const parent = isPartition || definition.inherited.length > ownCount ? definition.inherited[0]?.table : undefined;
  const created = {
    ...finish(head, name, definition, isConditional),
    passesWritesTo: parent,
    followsTable: isPartition,
  };
  return isPartition && parent ? several(p, [created, routing(parent, name, false)]) : created;
}

/** What is written to a partitioned table lands in its partitions. One that lists its columns may have gained more. */
export function routing(parent: ObjectName, partition: ObjectName, evolves: boolean): StatementBody {
  const rows = allOf({ kind: 'table', name: parent, alias: undefined, start: parent.start, end: parent.end });
  return { kind: 'insert', targets: [{ ...filledBy(partition, rows), byName: true, evolves }], followsTable: true };
}

/** The list of columns, or the parent or type that gives them. Tells whether there is one. */
function columnSource(p: Parser, definition: Definition): boolean {
  const isPartition = p.acceptAll('PARTITION', 'OF');
  if (isPartition || p.accept('OF')) {
    const table = isPartition ? sourceName(p) : objectName(p);
    if (table && isPartition) definition.inherited.push({ table, at: 0 });
    // Its entries only constrain the columns that it is given.
    if (p.at('(')) parenthesizedList(p, () => tableElement(p, definition.constraints));
    if (isPartition) partitionBounds(p);
    return true;
  }
  if (!p.at('(') || isQueryInParentheses(p, 0)) return false;
  possiblyEmptyList(p, () => element(p, definition));
  return true;
}

function element(p: Parser, { columns, inherited, constraints }: Definition): undefined {
  if (!p.accept('LIKE')) {
    append(columns, listOf(tableElement(p, constraints)));
    return;
  }
  const table = sourceName(p);
  if (table) inherited.push({ table, at: columns.length });
  while (p.acceptAny('INCLUDING', 'EXCLUDING')) anyWord(p);
}

export function partitionBounds(p: Parser): void {
  if (p.accept('DEFAULT') || !p.expectAll('FOR', 'VALUES')) return;
  if (p.accept('WITH')) settings(p);
  else if (p.expectAny('IN', 'FROM')) {
    do parenthesizedList(p, expression);
    while (p.accept('TO'));
  }
}

function clause(p: Parser, definition: Definition): boolean {
  const own = variantOf(p).tableClause?.(p);
  if (own) {
    definition.constraints.add(own);
  } else if (p.accept('INHERITS')) {
    definition.inherited.unshift(...parenthesizedList(p, sourceName).map((table) => ({ table, at: 0 })));
  } else if (p.acceptAll('PARTITION', 'BY')) {
    if (p.expectAny('RANGE', 'LIST', 'HASH')) definition.constraints.add(parenthesizedList(p, indexKey));
  } else if (p.acceptAll('WITH', 'SCHEMA', 'EVOLUTION')) {
    // Not PostgreSQL's, but what the dbt reader writes for a view that is made anew on each run.
    definition.evolves = true;
  } else if (p.peek(1).tag === '(' && p.acceptAny('WITH', 'OPTIONS')) {
    settings(p);
  } else if (p.acceptAny('USING', 'TABLESPACE', 'SERVER')) {
    nameOrVariable(p);
  } else {
    return acceptPhrase(p, PLAIN_CLAUSES);
  }
  return true;
}

/** A recursive view is a recursive CTE of the view's name. */
function recursion({ parts }: ObjectName, { columns }: Definition, rows: Query): Query {
  const { start, end } = rows;
  const name = parts.slice(-1).map((part) => echo(part, start));
  const names = columns.map((column) => echo(column.name, start));
  const ctes = name.map((word): Cte => ({ name: word, columns: names, recursive: true, query: rows, start, end }));
  const body = allOf({ kind: 'table', name: { parts: name, start, end: start }, alias: undefined, start, end: start });
  return { kind: 'with', ctes, body, start, end };
}
