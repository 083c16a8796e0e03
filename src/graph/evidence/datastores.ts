// How the datastores that a catalog names stand to the workspace and to each other.
import { uniqueBy } from '../../model/collections';
import { type Config, type DatastoreRule, OWN_DATASTORE } from '../../model/config';
import { type DialectName, dialectSpelled } from '../../model/dialect-name';
import type { Dataset, EvidenceSet, TableEnd } from '../../model/evidence';

/** The platforms that are not spelled as their dialects are. */
const PLATFORMS: ReadonlyMap<string, DialectName> = new Map([
  ['unitycatalog', 'databricks'],
  ['unity-catalog', 'databricks'],
  ['awsathena', 'athena'],
]);

type Catalog = Pick<EvidenceSet, 'datastores' | 'home'>;

export class Datastores {
  private readonly rules: ReadonlyMap<string, DatastoreRule>;
  /** What the source's `home` is now called, unless the configuration has overruled it. */
  private readonly home: string | undefined;

  constructor(
    config: Config,
    private readonly catalog: Catalog = {},
  ) {
    this.rules = new Map(
      Object.entries(config.datastores ?? {}).map(([name, rule]) => [
        datastoreKey(name),
        typeof rule === 'string' ? { as: rule } : rule,
      ]),
    );
    const { home, datastores = [] } = catalog;
    const isOverruled =
      home === undefined ||
      this.isSetApart(home) ||
      datastores.some((other) => platformOf(other) === platformOf(home) && this.isMappedHere(other));
    this.home = isOverruled ? undefined : this.finalName(home);
  }

  /** The name that its tables are shown under, or nothing if they are the workspace's own. */
  shownAs(datastore: string): string | undefined {
    const name = this.finalName(datastore);
    return name === OWN_DATASTORE || name === this.home ? undefined : name;
  }

  isMappedHere(datastore: string): boolean {
    return this.finalName(datastore) === OWN_DATASTORE;
  }

  /** Whether the configuration gives it a name that is neither the workspace nor another spelling on its platform. */
  isSetApart(datastore: string): boolean {
    return !this.isMappedHere(datastore) && platformOf(this.finalName(datastore)) !== platformOf(datastore);
  }

  mapped<End extends Dataset>(end: End): End | TableEnd {
    if (end.kind !== 'table' || end.datastore === undefined) return end;
    const parts = this.chain(end.datastore).reduce((now, name) => rewritten(now, this.rules.get(name)), end.parts);
    return { kind: 'table', parts, datastore: this.shownAs(end.datastore) };
  }

  /** The only one on the dialect's platform, else the one that was chosen before, else the only one that there is. */
  chooseHome(dialect: string): string | undefined {
    const { datastores = [], home } = this.catalog;
    const distinct = uniqueBy(datastores, (name) => (this.isMappedHere(name) ? name : this.finalName(name)));
    const free = distinct.filter((name) => !this.isSetApart(name));
    const native = free.filter((name) => platformOf(name) === dialect);
    if (native.length === 1) return native[0];
    if (home !== undefined && datastores.includes(home)) return home;
    return distinct.length === 1 ? free[0] : undefined;
  }

  private finalName(datastore: string): string {
    return this.chain(datastore).at(-1) as string;
  }

  /** It, and each name that `as` leads on to. Those that lead to each other all end at the first in the alphabet. */
  private chain(datastore: string): string[] {
    const names = [datastoreKey(datastore)];
    for (const name of names) {
      const next = name === OWN_DATASTORE ? undefined : this.rules.get(name)?.as;
      if (next === undefined) break;
      const loop = names.indexOf(datastoreKey(next));
      if (loop >= 0) return names.slice(0, names.indexOf(names.slice(loop).sort()[0] as string) + 1);
      names.push(datastoreKey(next));
    }
    return names;
  }
}

function datastoreKey(name: string): string {
  return name.toLowerCase().replace(/(?<![:/])\/+$/, '');
}

function platformOf(datastore: string): string {
  const [scheme = ''] = datastore.toLowerCase().split(':');
  return PLATFORMS.get(scheme) ?? dialectSpelled(scheme) ?? scheme;
}

type Parts = readonly string[];

/** Each as the parts that it takes away and those that it puts there, longest first. The prefix takes none away. */
function replacementsOf({ replace = {}, prefix = '' }: DatastoreRule): (readonly [Parts, Parts])[] {
  const split = (text: string): Parts => text.split('.').filter(Boolean);
  return [...Object.entries(replace), ['', prefix] as const]
    .map(([old, now]) => [split(old), split(now)] as const)
    .sort(([a], [b]) => b.length - a.length);
}

function replaced(parts: Parts, old: Parts, now: Parts): Parts | undefined {
  if (old.length + now.length === 0) return parts;
  if (!old.every((part, index) => part.toLowerCase() === parts[index]?.toLowerCase())) return undefined;
  const whole = [...now, ...parts.slice(old.length)];
  return whole.length > 0 ? whole : undefined;
}

function rewritten(parts: Parts, rule: DatastoreRule | undefined): Parts {
  return (
    (rule &&
      replacementsOf(rule)
        .flatMap(([old, now]) => [replaced(parts, old, now)])
        .find(Boolean)) ??
    parts
  );
}
