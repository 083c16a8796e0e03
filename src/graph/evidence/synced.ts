import type { Config } from '../../model/config';
import {
  endKey,
  type Entity,
  entityKey,
  type EvidenceSet,
  type RecordedColumn,
  type StoredEdge,
  type StoredEvidence,
  type TableFacts,
} from '../../model/evidence';
import type { Link, Runner } from '../../model/link';
import { compareText } from '../../model/text';
import { DEFAULT_FRESHNESS_DAYS, staleness } from './freshness';
import { Links } from './links';
import { caseless, nameOfDataset } from './names';

/** All that has been synced, under the workspace's names. It does not depend on the code, so revisions share it. */
export class SyncedEvidence {
  readonly sets: readonly EvidenceSet[];
  readonly current: Links;
  readonly stale: Links;
  readonly withHistory: Links;
  private readonly columns = new Map<string, readonly RecordedColumn[]>();

  constructor(
    readonly stored: StoredEvidence,
    config: Config,
  ) {
    this.sets = stored.sets;
    const links = this.sets.flatMap((set) => linksOf(set, config.freshnessDays ?? DEFAULT_FRESHNESS_DAYS));
    this.withHistory = new Links(links);
    this.current = new Links(links.filter(({ support }) => support.stale === undefined));
    this.stale = new Links(links.filter(({ support }) => support.stale !== undefined));
    for (const { tables } of this.sets.toSorted((a, b) => compareText(a.lastSync.at, b.lastSync.at))) {
      for (const { table, columns } of tables) if (columns?.length) this.columns.set(nameOfDataset(table).key, columns);
    }
  }

  /** As the latest sync that listed them found them. */
  columnsOf(key: string): readonly RecordedColumn[] | undefined {
    return this.columns.get(key);
  }
}

function linksOf(set: EvidenceSet, days: number): Link[] {
  const facts = new Map<string, TableFacts>(
    set.origin === 'collected' ? set.tables.map((table) => [endKey(table.table), table]) : [],
  );
  return set.edges.map((edge) => linkOf(edge, set, staleness(edge, facts.get(endKey(edge.to)), days)));
}

function linkOf(
  { from, to, fromColumn, toColumn, basis, via, runs, by }: StoredEdge,
  set: EvidenceSet,
  stale: string | undefined,
): Link {
  const { origin, source, label } = set;
  const target = to.kind === 'entity' ? undefined : to;
  return {
    from: nameOfDataset(from),
    to: target && nameOfDataset(target),
    consumer: to.kind === 'entity' ? runnerOf(to, set) : undefined,
    fromColumn: fromColumn === undefined ? undefined : caseless(fromColumn),
    toColumn: toColumn === undefined ? undefined : caseless(toColumn),
    ends: [from, target],
    support: {
      origin,
      source,
      label,
      basis,
      via,
      runs: runs?.count,
      firstSeen: runs?.firstSeen,
      lastSeen: runs?.lastSeen,
      by: by?.map((entity) => runnerOf(entity, set).name),
      stale,
    },
  };
}

function runnerOf(entity: Entity, { source, names }: EvidenceSet): Runner {
  const key = entityKey(entity);
  const known = Object.hasOwn(names, key) ? names[key] : undefined;
  return { key: `${source} ${key}`, type: entity.type, name: `${entity.type} ${known ?? entity.id}`.trim() };
}
