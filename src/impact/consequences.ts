import { consumersOfTable, standsAlone } from '../graph/edges';
import type { Graph } from '../graph/graph';
import { persistentWrites } from '../graph/statement-facts';
import { concatMap, getOrAdd, groupBy, uniqueBy } from '../model/collections';
import type { Affected, Change, Impact } from '../model/impact';
import { EFFECTS } from '../model/impact-report';
import type { StatementLineage } from '../model/lineage';
import { locate } from '../model/location';
import type { TableName } from '../model/table-name';
import type { Causes } from './causes';
import type { Hit } from './hit';
import { clauseOf, type Fate, type LinkedEffects } from './linked-effects';

/** The reason why an effect is deliberate, if the change gives one. */
export type Excuse = (affected: Pick<Affected, 'causes'> & Partial<Affected>) => string | undefined;

/** A table whose readers are affected in turn. */
type Spoiled = Pick<Affected, 'target' | 'effect' | 'causes' | 'acknowledged'> & Partial<Pick<Affected, 'statement'>>;

/** Gathers hits into one entry for each consumer, and carries each break on downstream. */
export class Consequences {
  private readonly entries = new Map<StatementLineage, Map<string | undefined, Affected>>();
  private readonly pending: Spoiled[] = [];
  private readonly told = new Map<string, readonly Change[]>();

  constructor(
    private readonly graph: Graph,
    private readonly causes: Causes,
    private readonly excuse: Excuse,
    private readonly linked: LinkedEffects,
  ) {}

  add({ statement, target, effect, reason, places, changes }: Hit, ownFault?: Change): void {
    if (!standsAlone(this.graph, statement)) return;
    const causes = ownFault ? [ownFault] : this.causes.rootsOf(changes);
    const isCertain = changes.length === 0 || this.causes.isCertain(changes);
    const via = uniqueBy(
      changes.map(({ table }) => table),
      ({ key }) => key,
    );

    // A statement fails as a whole, whichever of its writes is at fault.
    for (const table of target && effect !== 'breaks' ? [target] : targetsOf(statement)) {
      this.record({
        statement,
        target: table,
        effect: isCertain ? effect : 'possible',
        reason,
        places,
        causes,
        via,
        acknowledged: undefined,
      });
    }
  }

  /** Tells the consumers outside the code of a difference in a table. */
  addLinked(change: Change): void {
    const clause = this.linked.isIdle ? undefined : clauseOf(change);
    if (clause === undefined) return;
    const causes = this.causes.rootsOf([change]);
    const effect = change.kind === 'load-removed' && change.certain ? 'stale' : 'possible';
    this.recordLinked({
      table: change.table,
      column: change.column,
      clause,
      effect,
      causes,
      acknowledged: this.excuse({ causes }),
    });
  }

  private recordLinked(fate: Fate): void {
    for (const entry of this.linked.add(fate)) if (entry.effect === 'stale') this.pending.push(entry);
  }

  private record(found: Affected): void {
    const entry = { ...found, acknowledged: found.acknowledged ?? this.excuse(found) };
    const byTarget = getOrAdd(this.entries, entry.statement, () => new Map<string | undefined, Affected>());
    const earlier = byTarget.get(entry.target?.key);
    const merged = earlier ? merge(earlier, entry) : entry;
    byTarget.set(entry.target?.key, merged);
    const isWorse = !earlier || rank(merged) < rank(earlier) || merged.causes.length > earlier.causes.length;
    if (isWorse && (merged.effect === 'breaks' || merged.effect === 'stale')) this.pending.push(merged);
  }

  /** A property graph breaks with a view that it is made on, and its queries break with it. */
  private breakGraphs({ statement, target, causes, acknowledged }: Spoiled): void {
    const { propertyGraphs } = this.graph;
    const broken = { effect: 'breaks', causes, acknowledged } as const;
    if (target && statement?.definition?.object === 'view') {
      const reason = `is made on ${target.text}, a view that breaks`;
      for (const { statement: declaration } of propertyGraphs.membershipsOf(target.key))
        this.record({
          ...broken,
          statement: declaration,
          target: undefined,
          reason,
          places: [declaration],
          via: [target],
        });
    }
    const name = statement?.graphs?.declared?.name;
    if (!statement || !name) return;
    const reason = `queries ${name.text}, a property graph that breaks`;
    const readers = new Map(propertyGraphs.queriesOf(statement).map(({ query, place }) => [query, place]));
    for (const [reader, place] of readers) {
      for (const further of this.graph.readersThrough(reader)) if (!readers.has(further)) readers.set(further, place);
      for (const written of standsAlone(this.graph, reader) ? targetsOf(reader) : [])
        this.record({ ...broken, statement: reader, target: written, reason, places: [place], via: [name] });
    }
  }

  /** Thousands of statements may load one table and break alike, and its readers need hear of it only once. */
  private isNews({ causes, acknowledged }: Spoiled, fate: string): boolean {
    const key = JSON.stringify([fate, acknowledged]);
    const told = this.told.get(key);
    if (told?.length === causes.length && told.every((cause, index) => cause === causes[index])) return false;
    this.told.set(key, causes);
    return true;
  }

  /** Readers of a broken view break. Readers of a table whose load breaks, or reads something stale, are stale. */
  finish(): Pick<Impact, 'affected' | 'linked'> {
    for (const spoiled of this.pending) {
      const { statement, target, effect, causes, acknowledged } = spoiled;
      if (effect === 'breaks') this.breakGraphs(spoiled);
      if (!target) continue;
      const isBrokenView = effect === 'breaks' && statement?.definition?.object === 'view';
      const clause = isBrokenView
        ? 'a view that breaks'
        : effect === 'breaks'
          ? 'whose load breaks'
          : 'which goes stale';
      const reason = `reads ${target.text}, ${clause}`;
      if (!this.isNews(spoiled, `${target.key} ${reason}`)) continue;
      this.recordLinked({ table: target, clause, effect: isBrokenView ? 'possible' : 'stale', causes, acknowledged });
      const table = this.graph.table(target.key);
      for (const consumer of table ? consumersOfTable(this.graph, table) : []) {
        const next = isBrokenView ? 'breaks' : 'stale';
        this.record({
          statement: consumer.statement,
          target: consumer.target?.name,
          effect: next,
          reason,
          places: [consumer.place],
          causes,
          via: [target],
          acknowledged,
        });
      }
    }
    const affected = distinct(concatMap([...this.entries.values()], (byTarget) => [...byTarget.values()]));
    // A column that an ALTER drops leaves the copies that `*` made of it, though their schemas do not show that.
    for (const { target, effect, causes, acknowledged } of this.linked.isIdle ? [] : affected) {
      if (effect !== 'changes' || !target) continue;
      for (const cause of causes.filter(
        ({ by, kind }) => by && (kind === 'column-dropped' || kind === 'column-renamed'),
      ))
        this.linked.add({
          table: target,
          column: cause.column,
          clause: 'which may be lost',
          effect: 'possible',
          causes: [cause],
          acknowledged,
        });
    }
    return { affected, linked: this.linked.finish(affected) };
  }
}

/** A query that has several forms is several statements, but one consumer. */
function distinct(all: readonly Affected[]): Affected[] {
  const byTarget = groupBy(all, ({ target }) => target?.key);
  return uniqueBy(all, (entry) => {
    const { target, effect, reason, places, via } = entry;
    if (byTarget.get(target?.key)?.length === 1) return entry;
    return JSON.stringify([target?.key, effect, reason, places.map(locate), via.map(({ key }) => key)]);
  });
}

function targetsOf(statement: StatementLineage): (TableName | undefined)[] {
  const written = persistentWrites(statement).map(({ table }) => table);
  return written.length > 0 ? written : [undefined];
}

/** Lower is more serious. Of two equal effects, the one that nobody has acknowledged matters. */
function rank({ effect, acknowledged }: Affected): number {
  return EFFECTS.indexOf(effect) * 2 + Number(acknowledged !== undefined);
}

function merge(a: Affected, b: Affected): Affected {
  if (rank(a) !== rank(b)) return rank(a) < rank(b) ? a : b;
  return {
    ...a,
    places: uniqueBy([...a.places, ...b.places], ({ source, start }) => `${source.path}:${start}`),
    causes: [...new Set([...a.causes, ...b.causes])],
    via: uniqueBy([...a.via, ...b.via], ({ key }) => key),
  };
}
