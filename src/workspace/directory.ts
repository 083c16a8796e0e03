import { SetMap } from '../model/collections';
import { NOTHING } from '../model/column';
import { isWildcard, type TableName } from '../model/table-name';
import type { BoundStatement, Referral, Role } from '../resolve';
import { compareStatements, nearestFirst } from './run-order';

/** Who defines, writes and needs each object. It holds no lineage, so it is ready before anything is resolved. */
export class Directory {
  constructor(
    readonly holders: Readonly<Record<Role['kind'], SetMap<string, BoundStatement>>> = {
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
    return this.matchesOf(name, reader);
  }

  private matchesOf(name: TableName, reader: BoundStatement | undefined): Referral | undefined {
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

  hasDeclaredColumns(key: string): boolean {
    for (const statement of this.holders.define.get(key)) if (declaresColumns(statement)) return true;
    return false;
  }
}

function synonymReferral(definers: readonly BoundStatement[]): Referral {
  const [names = NOTHING, ...rivals] = definers.map(({ roles }) => roles[0]?.targets ?? NOTHING);
  return { kind: rivals.some(([first]) => first?.key !== names[0]?.key) ? 'disputed synonym' : 'synonym', names };
}

function declaresColumns({ syntax: { body } }: BoundStatement): boolean {
  return body.kind !== 'create' || body.columns.length > 0 || body.source !== undefined;
}
