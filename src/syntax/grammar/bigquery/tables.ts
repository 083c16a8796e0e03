// CREATE for tables and views, and LOAD DATA, which defines its table in the same words.
import type { ColumnDefinition, CreateTable, ObjectName, Query, StatementBody } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { isQueryInParentheses } from '../boundaries';
import { type ColumnDraft, tableElements } from '../columns';
import { filledBy } from '../common/inserts';
import { stringOf } from '../common/nodes';
import { several } from '../common/statements';
import { Definition, finish, type Heading, lacksTypes } from '../create';
import { expression } from '../expressions';
import { append, commaList, parenthesizedList } from '../lists';
import { stringConstant } from '../literals';
import { columnName, impliedWord, nameOf, sourceName } from '../names';
import { query } from '../queries';
import { itemOf } from '../select';
import { ifNotExists } from '../storage';
import { connection, elementsOf, optionList, type Options, options, rowsOfFiles } from './options';
import { objectName } from './paths';
import { timeTravel } from './relations';

class BigQueryDefinition extends Definition {
  options: Options = new Map();
  /** The columns that the names of the files' folders give. */
  partitionColumns: readonly ColumnDefinition[] = NONE;
}

const UNKNOWN_FILES: StatementBody = {
  kind: 'unfollowed',
  message: 'The files that this statement reads are only known at run time.',
};

/** From after TABLE or VIEW. */
export function tableDefinition(p: Parser, head: Heading, isExternal: boolean): StatementBody | undefined {
  const isConditional = ifNotExists(p);
  const name = objectName(p);
  if (name === undefined) return undefined;
  const definition = clauses(p, new BigQueryDefinition());
  // A view's star is expanded each time that it is read.
  definition.evolves = head.object === 'view';

  if (p.acceptAll('AS', 'REPLICA', 'OF')) copyOf(p, 'clone', definition);
  else if (p.accept('AS')) definition.source = { kind: 'query', query: query(p) };
  else if (head.object !== 'table') p.fail('AS');
  else if (lacksTypes(head, definition)) p.fail('a type for each column, or AS and a query');

  if (!isExternal || !definition.options.has('uris')) return finish(head, name, definition, isConditional);
  const rows = filledFrom(p, definition.options, definition);
  const table = finish(head, name, definition, isConditional);
  return rows ? table : several(p, [table, UNKNOWN_FILES]);
}

/** They come in any order. */
function clauses(p: Parser, definition: BigQueryDefinition): BigQueryDefinition {
  const { columns, constraints } = definition;
  if (p.at('(') && !isQueryInParentheses(p, 0)) append(columns, tableElements(p, constraints));
  while (!p.hasFailed()) {
    if (p.accept('OPTIONS')) describe(definition, optionList(p));
    else if (p.acceptAll('PARTITION', 'BY')) constraints.add(commaList(p, expression));
    else if (p.acceptAll('CLUSTER', 'BY')) constraints.add(commaList(p, expression));
    else if (p.acceptAll('DEFAULT', 'COLLATE')) stringConstant(p);
    else if (p.accept('LIKE')) copyOf(p, 'like', definition);
    else if (p.acceptAny('COPY', 'CLONE')) copyOf(p, 'clone', definition);
    else if (p.acceptAll('WITH', 'PARTITION', 'COLUMNS')) {
      if (p.at('(')) definition.partitionColumns = tableElements(p, constraints);
    } else if (p.acceptAll('OVERWRITE', 'PARTITIONS') || p.accept('PARTITIONS')) parenthesizedList(p, expression);
    // Not BigQuery's, but what the dbt reader writes for a view.
    else if (!p.acceptAll('WITH', 'SCHEMA', 'EVOLUTION') && !connection(p)) break;
  }
  return definition;
}

/** Labels are the table's properties. */
function describe(definition: BigQueryDefinition, given: Options): void {
  definition.options = given;
  definition.comment = stringOf(given.get('description'));
  for (const label of elementsOf(given.get('labels'))) {
    const [key, value] = label.kind === 'tuple' ? label.items.map(stringOf) : NONE;
    if (key !== undefined && value !== undefined) definition.properties.set(key.toLowerCase(), value);
  }
}

function copyOf(p: Parser, kind: 'like' | 'clone', definition: Definition): void {
  const table = sourceName(p);
  timeTravel(p);
  definition.source = table && { kind, table };
}

/** Makes the files the source. With no list of columns, the table has whatever fields they have. */
function filledFrom(p: Parser, files: Options, definition: BigQueryDefinition): Query | undefined {
  const { columns, partitionColumns } = definition;
  if (columns.length > 0) append(columns, partitionColumns);
  const items = columns.map(({ name }) => itemOf(nameOf(impliedWord(name.text, name.start))));
  const rows = rowsOfFiles(files, items, { start: p.notes.start, end: p.previousEnd });
  definition.source = rows && { kind: 'query', query: rows };
  return rows;
}

export function loadData(p: Parser): StatementBody | undefined {
  if (!p.expectAll('LOAD', 'DATA')) return undefined;
  const overwrites = p.at('OVERWRITE');
  if (!p.expectAny('INTO', 'OVERWRITE')) return undefined;
  const isTemporary = p.acceptAll('TEMP', 'TABLE') || p.acceptAll('TEMPORARY', 'TABLE');
  const name = objectName(p);
  if (name === undefined) return undefined;
  const definition = clauses(p, new BigQueryDefinition());
  if (!p.expectAll('FROM', 'FILES')) return undefined;
  const files = optionList(p);
  const rows = filledFrom(p, files, clauses(p, definition));

  const defines = isTemporary || (overwrites && definition.columns.length > 0);
  const write: StatementBody = defines
    ? loadedTable(name, definition, isTemporary)
    : { kind: 'insert', targets: [{ ...filledBy(name, rows), byName: true, evolves: true }] };
  return rows ? write : defines ? several(p, [write, UNKNOWN_FILES]) : UNKNOWN_FILES;
}

function loadedTable(name: ObjectName, definition: Definition, isTemporary: boolean): CreateTable {
  const lifetime = isTemporary ? 'session' : 'persistent';
  return finish({ object: 'table', lifetime, declarative: false }, name, definition, false);
}

/** A list of columns may end with a comma. */
export function tableElement(p: Parser): boolean {
  return p.at(')') && p.peek(-1).tag === ',';
}

export function columnOption(p: Parser, column: ColumnDraft): boolean {
  const given = options(p);
  if (given) column.comment = stringOf(given.get('description')) ?? column.comment;
  return given !== undefined || (column.generated !== undefined && p.accept('STORED'));
}

/** `(a, b)`, as reads. */
export function columnList(p: Parser): CreateTable['constraints'] {
  return parenthesizedList(p, () => {
    const name = columnName(p);
    options(p);
    return name;
  });
}
