// CREATE for tables and views.
import type { Call, ColumnDefinition, Expression, ObjectName, Query, Relation, StatementBody } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { filledBy } from '../common/inserts';
import { several } from '../common/statements';
import { Definition, finish, type Heading } from '../create';
import { expression } from '../expressions';
import { append, commaList } from '../lists';
import { numberConstant, stringConstant, timeUnit } from '../literals';
import { anyWord, sourceName } from '../names';
import { selectStar } from '../queries';
import { tableRead } from '../relations';
import { ifNotExists } from '../storage';
import { expiry, sortingKey, tableElements } from './columns';
import { columnsOfEngine, engine, rowsOfEngine } from './engines';
import { objectName, onCluster } from './names';
import { atQuery, query } from './queries';
import { rowsOfCall, selectOf, tableFunction } from './relations';
import { outputClauses, settings } from './settings';

class ClickHouseDefinition extends Definition {
  engine: Call | undefined = undefined;
  readonly settings = new Map<string, Expression>();
  /** The table function that the table stands for. */
  rows: Relation | undefined = undefined;
  /** The table that a materialized view fills. */
  target: ObjectName | undefined = undefined;
}

/** From after TABLE or VIEW. */
export function tableDefinition(p: Parser, head: Heading): StatementBody | undefined {
  const isConditional = ifNotExists(p);
  const name = objectName(p);
  if (name === undefined) return undefined;
  const definition = new ClickHouseDefinition();
  while (!p.hasFailed() && (clause(p, definition) || storageClause(p, definition) || viewClause(p, definition)));

  outputClauses(p);

  const { columns, source, target } = definition;
  if (head.object !== 'table' && source?.kind !== 'query') p.fail('AS and a query');
  else if (!source && !definition.rows && !definition.engine && columns.length === 0) p.fail('columns, or AS');
  else if (
    !source &&
    columns.some((column) => !(column.type ?? column.default ?? column.generated) && !column.name.text.includes('$'))
  )
    p.fail('a type for each column');

  const writes: StatementBody[] = [];
  let passesWritesTo = target;
  if (target && source?.kind === 'query') {
    // Whoever reads such a view reads its target.
    writes.push(fillingByName(target, source.query));
    definition.source = { kind: 'query', query: rowsFor(NONE, tableRead(p, target)) };
    columns.length = 0;
  } else {
    const rows = definition.rows ?? (definition.engine && rowsOfEngine(p, definition.engine, definition.settings));
    if (rows?.kind === 'table') passesWritesTo = rows.name;
    if (rows && (!source || (source.kind === 'like' && namesTable(rows, source.table))))
      definition.source = { kind: 'query', query: rowsFor(columns, rows) };
    else if (rows && source?.kind === 'like') writes.push(fillingByName(name, rowsFor(NONE, rows)));
  }
  const byName = head.object !== 'table' && columns.some(({ type }) => type);
  return several(p, [...writes, { ...finish(head, name, definition, isConditional), byName, passesWritesTo }]);
}

function namesTable(rows: Relation, { parts }: ObjectName): boolean {
  return rows.kind === 'table' && parts.every((_, at) => parts.at(-1 - at)?.key === rows.name.parts.at(-1 - at)?.key);
}

export function fillingByName(table: ObjectName, rows: Query): StatementBody {
  return { kind: 'insert', targets: [{ ...filledBy(table, rows), byName: true }] };
}

/** The stored columns from the relation, by name. With none declared, all of the relation's. */
export function rowsFor(columns: readonly ColumnDefinition[], from: Relation): Query {
  if (columns.length === 0) return selectStar(from, { start: from.start, end: from.start }, from);
  const stored = columns.filter(({ generated, identity }) => !generated && !identity);
  return selectOf(
    stored.map(({ name }) => name),
    from,
  );
}

/** Reads one clause, if one comes next. They come in any order, the columns and the query among them. */
function clause(p: Parser, definition: ClickHouseDefinition): boolean {
  const { columns, source } = definition;
  if (p.at('(') && columns.length === 0 && !source && (!atQuery(p) || p.peek(1).tag === 'FROM')) {
    append(columns, tableElements(p, definition.constraints));
  } else if (p.accept('COMMENT')) {
    definition.comment = stringConstant(p);
  } else if (!source && p.acceptAll('CLONE', 'AS')) {
    const table = sourceName(p);
    definition.source = table && { kind: 'clone', table };
  } else if (!source && !definition.rows && p.accept('AS')) {
    body(p, definition);
  } else {
    return onCluster(p) || p.acceptAll('UUID', Tag.string) || p.acceptAll('FROM', Tag.string) || p.accept('EMPTY');
  }
  return true;
}

/** From after AS: a query, a table function, or a table whose columns are copied. */
function body(p: Parser, definition: ClickHouseDefinition): void {
  if (atQuery(p) || !isWord(p, 0)) {
    definition.source = { kind: 'query', query: query(p) };
  } else if (p.peek(1).tag === '(') {
    const call = tableFunction(p);
    definition.rows = call && rowsOfCall(p, call);
  } else {
    const table = sourceName(p);
    definition.source = table && { kind: 'like', table };
  }
}

function storageClause(p: Parser, definition: ClickHouseDefinition): boolean {
  const { constraints } = definition;
  if (p.accept('ENGINE')) {
    definition.engine = engine(p);
    if (definition.engine) constraints.add(columnsOfEngine(definition.engine));
  } else if (p.acceptAll('ORDER', 'BY') || p.acceptAll('PRIMARY', 'KEY')) constraints.add(sortingKey(p));
  else if (p.acceptAll('PARTITION', 'BY') || p.acceptAll('SAMPLE', 'BY')) constraints.add([expression(p)]);
  else if (p.accept('TTL')) constraints.add(expiry(p));
  else return settings(p, definition.settings);
  return true;
}

function viewClause(p: Parser, definition: ClickHouseDefinition): boolean {
  if (p.acceptAll('TO', 'INNER', 'UUID', Tag.string)) return true;
  if (p.accept('TO')) {
    definition.target = objectName(p);
  } else if (p.acceptAll('WITH', 'SCHEMA', 'EVOLUTION')) {
    // Not ClickHouse's, but what the dbt reader writes for a view that is made anew on each run.
    definition.evolves = true;
  } else {
    return refresh(p) || security(p) || p.acceptAny('POPULATE', 'APPEND');
  }
  return true;
}

function refresh(p: Parser): boolean {
  if (p.acceptAll('DEPENDS', 'ON')) {
    commaList(p, objectName);
    return true;
  }
  if (p.accept('REFRESH')) p.expectAny('EVERY', 'AFTER');
  else if (!p.acceptAll('RANDOMIZE', 'FOR') && !p.accept('OFFSET')) return false;
  do {
    numberConstant(p);
    timeUnit(p);
  } while (p.at(Tag.number));
  return true;
}

export function security(p: Parser): boolean {
  if (p.acceptAll('SQL', 'SECURITY')) return p.expectAny('DEFINER', 'INVOKER', 'NONE');
  if (!p.accept('DEFINER')) return false;
  p.accept('=');
  if (!p.accept(Tag.string)) anyWord(p);
  return true;
}
