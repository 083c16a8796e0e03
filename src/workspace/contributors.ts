import { NOTHING } from '../model/column';
import { TRIGGER_ROWS } from '../model/lineage';
import { endsWithParts, hasComputedPart, type TableName } from '../model/table-name';
import type { BoundStatement } from '../resolve';
import type { Directory } from './directory';
import { graphInForce } from './graph-order';
import { isEarlierMigration, nearestFirst, runsAfter } from './run-order';
import { variantsOf } from './variants';

/** The statements that decide an object's columns, as one reader sees it. */
export interface Contributors {
  /** Each definition that may be in force, followed by the ALTERs that apply to it. */
  readonly variants: readonly (readonly BoundStatement[])[];
  /** The writes that it takes columns from. */
  readonly writers: readonly BoundStatement[];
  /** `more`: it may have gained columns since. `other`: it may have had other columns altogether. */
  readonly doubt: 'more' | 'other' | undefined;
  /** Set for a table that one statement makes and no other touches. */
  readonly sole?: BoundStatement;
}

const NOBODY: Contributors = { variants: NOTHING, writers: NOTHING, doubt: undefined };

/** With no reader, the object as it stands after every file has run. */
export function contributorsOf(directory: Directory, name: TableName, reader?: BoundStatement): Contributors {
  switch (name.kind) {
    case 'table':
      return ofPlainTable(directory, name.key, reader) ?? ofTable(directory, name.key, reader);
    case 'temporary':
    case 'variable':
      return ofLocal(directory, name.key, reader);
    case 'pipeline':
    case 'function':
      return ofShared(directory, name, reader);
    case 'graph':
      return ofGraph(directory, name, reader);
    case 'file':
      return NOBODY;
  }
}

function ofLocal(directory: Directory, key: string, reader: BoundStatement | undefined): Contributors {
  const isEarlier = (statement: BoundStatement): boolean => !reader || isBefore(statement, reader);
  const variant = directory.holding(key, ['define', 'alter']).filter(isEarlier);
  return {
    variants: [variant],
    writers: directory.holding(key, ['write', 'evolve']).filter(isEarlier),
    doubt: undefined,
  };
}

/** Repositories hold copies of a pipeline side by side, and each copy means its own views and functions. */
function ofShared(directory: Directory, name: TableName, reader: BoundStatement | undefined): Contributors {
  const definers = directory
    .holding(name.key, ['define'])
    .filter((statement) => statement !== reader && statement.roles.some(({ table }) => mayBeSame(table, name)));
  // One function may serve the triggers of many tables.
  const chosen = name.text.startsWith(TRIGGER_ROWS) ? definers : withOverloads(nearestFirst(definers, reader));
  return chosen.length > 0
    ? { variants: chosen.map((statement) => [statement]), writers: NOTHING, doubt: undefined }
    : NOBODY;
}

function ofGraph(directory: Directory, name: TableName, reader: BoundStatement | undefined): Contributors {
  const changes = directory
    .holding(name.key, ['define', 'alter'])
    .flatMap((statement) =>
      statement.roles.filter(({ table }) => mayBeSame(table, name)).map((role) => ({ statement, role })),
    );
  const last = graphInForce(changes, reader, (rivals) => nearestFirst(rivals, reader)[0]);
  return last ? { ...NOBODY, variants: [[last]] } : NOBODY;
}

/** A short cut. Most names are a CTE's, or that of a table which one earlier statement makes and no other touches. */
function ofPlainTable(directory: Directory, key: string, reader: BoundStatement | undefined): Contributors | undefined {
  const { define, alter, write, evolve } = directory.holders;
  if (alter.has(key) || write.has(key) || evolve.has(key) || hasComputedPart(key)) return undefined;
  const definers = define.get(key);
  if (definers.size === 0) return NOBODY;
  const only = definers.values().next().value as BoundStatement;
  if (definers.size > 1 || (reader && (only === reader || runsAfter(only, reader)))) return undefined;
  return { variants: [[only]], writers: NOTHING, doubt: undefined, sole: only };
}

function ofTable(directory: Directory, key: string, reader: BoundStatement | undefined): Contributors {
  const declarers = directory.holding(key, ['define', 'alter']).filter((statement) => statement !== reader);
  const notLater =
    reader && !followsTable(reader, key) ? declarers.filter((statement) => !runsAfter(statement, reader)) : declarers;
  const earlier = reader && addsKeys(reader) ? notLater.filter((other) => !mayAlterLater(other, reader)) : notLater;
  const defines = (statement: BoundStatement): boolean =>
    statement.roles.some((role) => role.kind === 'define' && role.table.key === key);
  // A definition further down the file is a guide to the columns, but the reader may meet an older table.
  const onlyLater = !earlier.some(defines) && declarers.some(defines);
  const variants = variantsOf(onlyLater ? declarers : earlier, defines, reader);

  let writers: readonly BoundStatement[] = NOTHING;
  if (!directory.hasDeclaredColumns(key) && !reader?.roles.some(({ table }) => table.key === key)) {
    writers = directory.holding(key, ['write', 'evolve']);
  }
  const evolves = [...directory.holders.evolve.get(key)].some((statement) => statement !== reader);
  // A name that is worked out at run time may mean another table each time.
  const mayBeOther = onlyLater || (reader !== undefined && hasComputedPart(key));
  return {
    variants,
    writers,
    doubt: mayBeOther ? 'other' : evolves || earlier.length < notLater.length ? 'more' : undefined,
  };
}

function followsTable({ syntax: { body }, roles }: BoundStatement, key: string): boolean {
  const follows = (body.kind === 'create' || body.kind === 'insert') && body.followsTable === true;
  return follows && !roles.some(({ table }) => table.key === key);
}

function addsKeys({ syntax: { body } }: BoundStatement): boolean {
  return body.kind === 'alter' && !body.actions.some(({ kind }) => kind === 'rename-table');
}

/** An ALTER runs once, so what one in another file drops or adds may be gone or there only afterwards. */
function mayAlterLater({ source, roles }: BoundStatement, reader: BoundStatement): boolean {
  const { path } = reader.source;
  return source.path !== path && !isEarlierMigration(source.path, path) && roles.every(({ kind }) => kind === 'alter');
}

/** The first, and in a package the others of its name, since any of them may be the one that is called. */
function withOverloads([first, ...others]: readonly BoundStatement[]): BoundStatement[] {
  if (!first?.environment.dialect.semantics.packages) return first ? [first] : [];
  const nameOf = ({ source, roles }: BoundStatement): string => `${source.path} ${roles[0]?.table.text ?? ''}`;
  return [first, ...others.filter((other) => nameOf(other) === nameOf(first))];
}

/** Another file can know a temporary object only through `%run`, and so sees what its own file has done, too. */
function isBefore(statement: BoundStatement, reader: BoundStatement): boolean {
  if (statement.source.path === reader.source.path) return statement.index < reader.index;
  return statement.roles.some(({ table }) => table.key.includes(`:${statement.source.path}:`));
}

function mayBeSame(a: TableName, b: TableName): boolean {
  return endsWithParts(a.parts, b.parts) || endsWithParts(b.parts, a.parts);
}
