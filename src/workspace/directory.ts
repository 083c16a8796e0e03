import { groupBy, SetMap } from '../model/collections';
import { NOTHING } from '../model/column';
import { TRIGGER_ROWS } from '../model/lineage';
import { comparePaths, nearness } from '../model/path-order';
import { endsWithParts, hasComputedPart, isWildcard, type TableName } from '../model/table-name';
import type { BoundStatement, Referral, Role } from '../resolve';
import { graphInForce } from './graph-order';
import { isEarlierMigration, runsAfter } from './run-order';

/** The statements that decide an object's columns, as one reader sees it. */
export interface Contributors {
  /** Each definition that may be in force, followed by the ALTERs that apply to it. */
  readonly variants: readonly (readonly BoundStatement[])[];
  /** The writes that it takes columns from. */
  readonly writers: readonly BoundStatement[];
  /** `more`: it may have gained columns since. `other`: it may have had other columns altogether. */
  readonly doubt: 'more' | 'other' | undefined;
}

const NOBODY: Contributors = { variants: NOTHING, writers: NOTHING, doubt: undefined };

/** Who defines, writes and needs each object. It holds no lineage, so it is ready before anything is resolved. */
export class Directory {
  constructor(
    private readonly holders: Readonly<Record<Role['kind'], SetMap<string, BoundStatement>>> = {
      define: new SetMap(),
      alter: new SetMap(),
      write: new SetMap(),
      evolve: new SetMap(),
      synonym: new SetMap(),
    },
    private readonly needers = new SetMap<string, BoundStatement>(),
    /** By what comes before the star. */
    private readonly wildcardNeeders = new SetMap<string, BoundStatement>(),
  ) {}

  copy(): Directory {
    const { define, alter, write, evolve, synonym } = this.holders;
    return new Directory(
      {
        define: define.copy(),
        alter: alter.copy(),
        write: write.copy(),
        evolve: evolve.copy(),
        synonym: synonym.copy(),
      },
      this.needers.copy(),
      this.wildcardNeeders.copy(),
    );
  }

  add(statement: BoundStatement): void {
    this.index(statement, 'add');
  }

  delete(statement: BoundStatement): void {
    this.index(statement, 'delete');
  }

  private index(statement: BoundStatement, change: 'add' | 'delete'): void {
    for (const { kind, table } of statement.roles) this.holders[kind][change](table.key, statement);
    for (const name of statement.needs) {
      this.needers[change](name.key, statement);
      if (isWildcard(name)) this.wildcardNeeders[change](name.key.slice(0, -1), statement);
    }
  }

  needing(key: string): ReadonlySet<BoundStatement> {
    let needers = this.needers.get(key);
    for (const prefix of this.wildcardNeeders.keys())
      if (key.startsWith(prefix)) needers = new Set([...needers, ...this.wildcardNeeders.get(prefix)]);
    return needers;
  }

  /** The names that a synonym or a wildcard stands for. A table that is defined under the name itself comes first. */
  referral(name: TableName, reader: BoundStatement | undefined): Referral | undefined {
    const synonyms = this.holders.synonym.get(name.key);
    if ((synonyms.size === 0 && !isWildcard(name)) || this.holders.define.get(name.key).size > 0) return undefined;
    if (synonyms.size > 0) return synonymReferral(nearestFirst([...synonyms].sort(compareStatements), reader));
    const prefix = name.key.slice(0, -1);
    const keys = [...this.holders.define.keys()].filter(
      (key) => key.startsWith(prefix) && !reader?.roles.some(({ table }) => table.key === key),
    );
    const names = keys
      .sort()
      .flatMap(
        (key) => this.holding(key, ['define'])[0]?.roles.find(({ table }) => table.key === key)?.table ?? NOTHING,
      )
      .filter(({ parts }) => parts.length === name.parts.length);
    return names.length > 0 ? { kind: 'wildcard', names } : undefined;
  }

  holding(key: string, kinds: readonly Role['kind'][]): BoundStatement[] {
    const statements: BoundStatement[] = [];
    for (const kind of kinds) for (const statement of this.holders[kind].get(key)) statements.push(statement);
    return statements.length > 1 ? [...new Set(statements)].sort(compareStatements) : statements;
  }

  /** Whether a statement in this role can change what the object's readers see. */
  matters({ kind, table }: Role): boolean {
    return kind !== 'write' || table.kind !== 'table' || !this.hasDeclaredColumns(table.key);
  }

  private hasDeclaredColumns(key: string): boolean {
    for (const statement of this.holders.define.get(key)) if (declaresColumns(statement)) return true;
    return false;
  }

  /** With no reader, the object as it stands after every file has run. */
  contributors(name: TableName, reader?: BoundStatement): Contributors {
    switch (name.kind) {
      case 'table':
        return this.ofPlainTable(name.key, reader) ?? this.ofTable(name.key, reader);
      case 'temporary':
      case 'variable':
        return this.ofLocal(name.key, reader);
      case 'pipeline':
      case 'function':
        return this.ofShared(name, reader);
      case 'graph':
        return this.ofGraph(name, reader);
      case 'file':
        return NOBODY;
    }
  }

  private ofLocal(key: string, reader: BoundStatement | undefined): Contributors {
    const isEarlier = (statement: BoundStatement): boolean => !reader || isBefore(statement, reader);
    const variant = this.holding(key, ['define', 'alter']).filter(isEarlier);
    return { variants: [variant], writers: this.holding(key, ['write', 'evolve']).filter(isEarlier), doubt: undefined };
  }

  /** Repositories hold copies of a pipeline side by side, and each copy means its own views and functions. */
  private ofShared(name: TableName, reader: BoundStatement | undefined): Contributors {
    const definers = this.holding(name.key, ['define']).filter(
      (statement) => statement !== reader && statement.roles.some(({ table }) => mayBeSame(table, name)),
    );
    // One function may serve the triggers of many tables.
    const chosen = name.text.startsWith(TRIGGER_ROWS) ? definers : withOverloads(nearestFirst(definers, reader));
    return chosen.length > 0
      ? { variants: chosen.map((statement) => [statement]), writers: NOTHING, doubt: undefined }
      : NOBODY;
  }

  private ofGraph(name: TableName, reader: BoundStatement | undefined): Contributors {
    const changes = this.holding(name.key, ['define', 'alter']).flatMap((statement) =>
      statement.roles.filter(({ table }) => mayBeSame(table, name)).map((role) => ({ statement, role })),
    );
    const last = graphInForce(changes, reader, (rivals) => nearestFirst(rivals, reader)[0]);
    return last ? { ...NOBODY, variants: [[last]] } : NOBODY;
  }

  /** A short cut. Most names are a CTE's, or that of a table which one earlier statement makes and no other touches. */
  private ofPlainTable(key: string, reader: BoundStatement | undefined): Contributors | undefined {
    const { define, alter, write, evolve } = this.holders;
    if (alter.has(key) || write.has(key) || evolve.has(key) || hasComputedPart(key)) return undefined;
    const [only, rival] = define.get(key);
    if (!only) return NOBODY;
    if (rival || (reader && (only === reader || runsAfter(only, reader)))) return undefined;
    return { variants: [[only]], writers: NOTHING, doubt: undefined };
  }

  private ofTable(key: string, reader: BoundStatement | undefined): Contributors {
    const declarers = this.holding(key, ['define', 'alter']).filter((statement) => statement !== reader);
    const notLater =
      reader && !followsTable(reader, key) ? declarers.filter((statement) => !runsAfter(statement, reader)) : declarers;
    const earlier = reader && addsKeys(reader) ? notLater.filter((other) => !mayAlterLater(other, reader)) : notLater;
    const defines = (statement: BoundStatement): boolean =>
      statement.roles.some((role) => role.kind === 'define' && role.table.key === key);
    // A definition further down the file is a guide to the columns, but the reader may meet an older table.
    const onlyLater = !earlier.some(defines) && declarers.some(defines);
    const variants = variantsOf(onlyLater ? declarers : earlier, defines, reader);

    let writers: readonly BoundStatement[] = NOTHING;
    if (!this.hasDeclaredColumns(key) && !reader?.roles.some(({ table }) => table.key === key)) {
      writers = this.holding(key, ['write', 'evolve']);
    }
    const evolves = [...this.holders.evolve.get(key)].some((statement) => statement !== reader);
    // A name that is worked out at run time may mean another table each time.
    const mayBeOther = onlyLater || (reader !== undefined && hasComputedPart(key));
    return {
      variants,
      writers,
      doubt: mayBeOther ? 'other' : evolves || earlier.length < notLater.length ? 'more' : undefined,
    };
  }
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

function nearestFirst(statements: BoundStatement[], reader: BoundStatement | undefined): BoundStatement[] {
  const distance = ({ source }: BoundStatement): number => -nearness(source.path, reader?.source.path ?? '');
  // Within the reader's own file, the last one above it stands.
  const lateness = (statement: BoundStatement): number =>
    reader && runsEarlierInFile(statement, reader) ? statement.index : -1;
  return statements.sort((a, b) => distance(a) - distance(b) || lateness(b) - lateness(a));
}

/** The first, and in a package the others of its name, since any of them may be the one that is called. */
function withOverloads([first, ...others]: readonly BoundStatement[]): BoundStatement[] {
  if (!first?.environment.dialect.semantics.packages) return first ? [first] : [];
  const nameOf = ({ source, roles }: BoundStatement): string => `${source.path} ${roles[0]?.table.text ?? ''}`;
  return [first, ...others.filter((other) => nameOf(other) === nameOf(first))];
}

function synonymReferral(definers: readonly BoundStatement[]): Referral {
  const [names = NOTHING, ...rivals] = definers.map(({ roles }) => roles[0]?.targets ?? NOTHING);
  return { kind: rivals.some(([first]) => first?.key !== names[0]?.key) ? 'disputed synonym' : 'synonym', names };
}

/** A file's last definition is the one that stands. One that the reader's own file has just made stands alone. */
function variantsOf(
  declarers: readonly BoundStatement[],
  defines: (statement: BoundStatement) => boolean,
  reader: BoundStatement | undefined,
): (readonly BoundStatement[])[] {
  if (declarers.length < 2) return declarers.length === 0 ? [] : [declarers];
  let variants: BoundStatement[][] = [];
  let migrations: BoundStatement[] = [];
  for (const [path, statements] of groupBy(declarers, ({ source }) => source.path)) {
    const replaces = (statement: BoundStatement): boolean => defines(statement) && !isConditional(statement);
    const replaced = statements.findLastIndex(replaces);
    const certain = statements.findLastIndex((statement) => replaces(statement) && !mayNotRun(statement));
    const from = certain >= 0 ? certain : statements.findIndex(replaced >= 0 ? replaces : defines);
    if (from < 0) {
      for (const statement of statements) migrations.push(statement);
      continue;
    }
    const own = statements.flatMap((statement, at) =>
      at === from || (at > from && defines(statement) && (replaces(statement) || followsDrop(statement, 'possible')))
        ? [statements.slice(at).filter((later) => later === statement || !defines(later))]
        : [],
    );
    if (replaced >= 0 && path === reader?.source.path) return own;
    if (replaced >= 0) {
      // A migration that makes the table anew undoes the migrations before it.
      variants = variants.filter(([first]) => !first || !isEarlierMigration(first.source.path, path));
      migrations = migrations.filter(({ source }) => !isEarlierMigration(source.path, path));
    }
    variants.push(...own);
  }
  return variants.length > 0 ? variants.map((variant) => variant.concat(migrations)) : [migrations];
}

function isConditional(statement: BoundStatement): boolean {
  const { body } = statement.syntax;
  return body.kind === 'create' && body.ifNotExists && !followsDrop(statement, 'certain');
}

function mayNotRun({ roles }: BoundStatement): boolean {
  return roles.some((role) => role.mayNotRun);
}

function followsDrop({ roles }: BoundStatement, certainty: Role['afterDrop']): boolean {
  return roles.some(({ afterDrop }) => afterDrop === certainty);
}

function declaresColumns({ syntax: { body } }: BoundStatement): boolean {
  return body.kind !== 'create' || body.columns.length > 0 || body.source !== undefined;
}

function runsEarlierInFile(statement: BoundStatement, reader: BoundStatement): boolean {
  return statement.source.path === reader.source.path && statement.index < reader.index;
}

/** Another file can know a temporary object only through `%run`, and so sees what its own file has done, too. */
function isBefore(statement: BoundStatement, reader: BoundStatement): boolean {
  if (statement.source.path === reader.source.path) return statement.index < reader.index;
  return statement.roles.some(({ table }) => table.key.includes(`:${statement.source.path}:`));
}

function mayBeSame(a: TableName, b: TableName): boolean {
  return endsWithParts(a.parts, b.parts) || endsWithParts(b.parts, a.parts);
}

export function compareStatements(a: BoundStatement, b: BoundStatement): number {
  return comparePaths(a.source.path, b.source.path) || a.index - b.index;
}
