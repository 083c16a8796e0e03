import {
  type Dataset,
  type Edge,
  edgeKey,
  endKey,
  type Entity,
  entityKey,
  type EvidenceSet,
  type TableEnd,
  type TableFacts,
  type Window,
} from '../../model/evidence';
import { withoutUserNames } from '../../model/redact';
import { isUserError } from '../../model/user-error';
import { redactedDataset, redactedEntity } from './redaction';
import { latest, type Sightings, summed } from './sightings';

/** An edge as one row of a source shows it. */
export interface Observation extends Edge {
  readonly seen?: Sightings;
  readonly by?: readonly Entity[];
}

export type SetHeading = Pick<EvidenceSet, 'source' | 'label' | 'origin'>;

/** What one sync has read for one set, in memory that grows with the distinct edges and not with the rows. */
export class Collection {
  readonly observations = new Map<string, Observation>();
  readonly tables = new Map<string, TableFacts>();
  /** By `endKey`: the tables whose stored column list no longer holds, and that get no other. */
  readonly unlisted = new Map<string, TableEnd>();
  readonly names = new Map<string, string>();
  readonly warnings = new Set<string>();
  readonly windows: Window[] = [];
  /** Starts as the last sync left it. */
  readonly state: Record<string, string>;
  isComplete = true;
  /** How many rows were left out, because neither end was wanted. */
  skipped = 0;

  constructor(
    readonly heading: SetHeading,
    readonly previous: EvidenceSet | undefined,
    private readonly isWanted: (dataset: Dataset) => boolean,
  ) {
    this.state = { ...previous?.state };
  }

  /**
   * An edge between columns is one between their tables as well. The caller observes that too, if it has its runs.
   * A catalog observes all that it reads: what is not connected to the workspace is dropped when the sync ends.
   */
  observe(given: Observation): void {
    const observation = this.redacted(given);
    const { from, to, fromColumn, toColumn } = observation;
    if (endKey(from) === endKey(to) && (toColumn === undefined || fromColumn?.toLowerCase() === toColumn.toLowerCase()))
      return;
    if (this.heading.origin !== 'catalog' && !this.isWanted(from) && (to.kind === 'entity' || !this.isWanted(to))) {
      this.skipped += Object.values(observation.seen?.days ?? { once: 1 }).reduce((sum, runs) => sum + runs, 0);
      return;
    }
    const key = edgeKey(observation);
    const earlier = this.observations.get(key);
    this.observations.set(key, earlier ? together(earlier, observation) : observation);
  }

  noteTable(facts: TableFacts): void {
    const key = endKey(facts.table);
    this.tables.set(key, laterFacts(this.tables.get(key) ?? facts, facts));
  }

  withdrawColumns(table: TableEnd): void {
    this.unlisted.set(endKey(table), table);
  }

  name(entity: Entity, name: string): void {
    this.names.set(entityKey(redactedEntity(entity)), withoutUserNames(name));
  }

  /** Says that the history of these days has been read in full. */
  cover(window: Window): void {
    this.windows.push(window);
  }

  /** Something could not be read. The sync goes on, and removes nothing. */
  miss(sentenceWithCure: string): void {
    this.isComplete = false;
    this.warnings.add(sentenceWithCure);
  }

  /** For a part that the rest can do without: a failure that the user can cure is a miss. */
  async unlessUnreadable(reading: Promise<void>): Promise<void> {
    try {
      await reading;
    } catch (error) {
      if (!isUserError(error)) throw error;
      this.miss(error.message);
    }
  }

  /** A limit of what was read, which no further sync would lift. */
  warn(sentence: string): void {
    this.warnings.add(sentence);
  }

  private redacted({ from, to, by, ...rest }: Observation): Observation {
    return {
      ...rest,
      from: redactedDataset(from, this.isWanted),
      to: to.kind === 'entity' ? redactedEntity(to) : redactedDataset(to, this.isWanted),
      by: by?.map(redactedEntity),
    };
  }
}

function together(a: Observation, b: Observation): Observation {
  const seen = a.seen && b.seen ? summed(a.seen, b.seen) : (a.seen ?? b.seen);
  return { ...a, seen, by: unitedEntities(a.by, b.by) };
}

/** An edge that a new notebook writes each day would otherwise grow for ever. */
const MAX_ENTITIES = 20;

export function unitedEntities(a: readonly Entity[] = [], b: readonly Entity[] = []): readonly Entity[] | undefined {
  const entities = new Map([...a, ...b].map((entity) => [entityKey(entity), entity]));
  const keys = [...entities.keys()].sort().slice(0, MAX_ENTITIES);
  return keys.length > 0 ? keys.flatMap((key) => entities.get(key) ?? []) : undefined;
}

export function laterFacts(old: TableFacts, facts: TableFacts): TableFacts {
  const later = (a: string | undefined, b: string | undefined): string | undefined =>
    a && b ? latest(a, b) : (a ?? b);
  return {
    table: old.table,
    columns: facts.columns ?? old.columns,
    recreatedAt: later(old.recreatedAt, facts.recreatedAt),
    lastUntypedWrite: later(old.lastUntypedWrite, facts.lastUntypedWrite),
    version: facts.version ?? old.version,
  };
}
