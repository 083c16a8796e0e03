// A name means its schema's own object, else a public synonym. Either may lead on through more synonyms.
import { getOrAdd } from '../../model/collections';
import { endKey, type TableEnd } from '../../model/evidence';
import { type DatabaseTable, type Dictionary, quoted, tableIn } from '../core/database/dictionary';

export const PUBLIC = 'PUBLIC';

interface Synonym {
  readonly name: DatabaseTable;
  /** Across a database link, its name ends in `@link`. */
  readonly target: DatabaseTable;
  /** The target as SQL. */
  readonly written: string;
}

export class Synonyms {
  private readonly byKey = new Map<string, Synonym>();
  private readonly byName = new Map<string, DatabaseTable[]>();
  private readonly byTarget = new Map<string, DatabaseTable[]>();

  constructor(private readonly dictionary: Dictionary) {}

  add(name: DatabaseTable, owner: string, table: string, link: string | undefined): void {
    // The parser knows that DUAL is no source.
    if (table === 'DUAL') return;
    const target = linkedTable(owner, table, link);
    const at = link === undefined ? '' : `@${link.replace(/[^\w$#.@]/g, '_')}`;
    this.byKey.set(endKey(name), { name, target, written: quoted(owner, table) + at });
    getOrAdd(this.byName, name.parts[1].toLowerCase(), () => []).push(name);
    getOrAdd(this.byTarget, endKey(target), () => []).push(name);
  }

  /** Whether the schema has a table, a view or a synonym of this name. */
  isIn(schema: string, name: string): boolean {
    const key = endKey(tableIn(schema, name));
    return this.byKey.has(key) || this.dictionary.named(name).some((table) => endKey(table) === key);
  }

  /** What a chain ends in. Undefined for a loop. */
  resolved(name: DatabaseTable): DatabaseTable | undefined {
    const end = this.chainOf(name).at(-1)?.target ?? name;
    return this.byKey.has(endKey(end)) ? undefined : end;
  }

  leadingTo(table: TableEnd): DatabaseTable[] {
    const found = new Set(this.byTarget.get(endKey(table)));
    for (const name of found) for (const outer of this.byTarget.get(endKey(name)) ?? []) found.add(outer);
    return [...found];
  }

  /** A public synonym is declared as one of the schema, since only the dictionary knows whether something hides it. */
  declare(words: ReadonlySet<string>, schema: string): { sql: string[]; targets: DatabaseTable[] } {
    const links = [...words].flatMap((word) => {
      const shared = this.isIn(schema, word) ? undefined : this.byKey.get(endKey(tableIn(PUBLIC, word)));
      const bridge = shared ? [{ ...shared, name: tableIn(schema, shared.name.parts[1]) }] : [];
      const own = (this.byName.get(word) ?? []).filter(({ parts }) => words.has(parts[0].toLowerCase()));
      return [...bridge, ...[...own, ...(shared ? [shared.target] : [])].flatMap((name) => this.chainOf(name))];
    });
    return {
      sql: links.map(({ name, written }) => `CREATE SYNONYM ${quoted(...name.parts)} FOR ${written}`),
      targets: links.map(({ target }) => target),
    };
  }

  private chainOf(name: DatabaseTable): Synonym[] {
    const chain = new Set<Synonym>();
    let link = this.byKey.get(endKey(name));
    for (; link && !chain.has(link); link = this.byKey.get(endKey(link.target))) chain.add(link);
    return [...chain];
  }
}

export function linkedTable(owner: string, name: string, link: string | undefined): DatabaseTable {
  return tableIn(owner, link === undefined ? name : `${name}@${link}`);
}
