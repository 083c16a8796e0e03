import type { Config } from '../../model/config';
import {
  type Dataset,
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
import type { TableName } from '../../model/table-name';
import { compareText } from '../../model/text';
import { Datastores } from './datastores';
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
    const links = this.sets.flatMap((set) => linksOf(set, config));
    const listed: TableName[] = [];
    for (const set of this.sets.toSorted((a, b) => compareText(a.lastSync.at, b.lastSync.at))) {
      const nameOf = namesIn(set, config);
      for (const { table, columns } of set.tables) {
        const name = nameOf(table);
        if (set.origin === 'catalog') listed.push(name);
        if (columns?.length) this.columns.set(name.key, columns);
      }
    }
    const current = links.filter(({ support }) => support.stale === undefined);
    this.withHistory = new Links(links, listed);
    this.current = new Links(current, listed);
    this.stale = new Links(links.filter(({ support }) => support.stale !== undefined));
  }

  /** As the latest sync that listed them found them. */
  columnsOf(key: string): readonly RecordedColumn[] | undefined {
    return this.columns.get(key);
  }
}

function namesIn(set: EvidenceSet, config: Config): (dataset: Dataset) => TableName {
  const datastores = new Datastores(config, set);
  return (dataset) => nameOfDataset(datastores.mapped(dataset));
}

function linksOf(set: EvidenceSet, config: Config): Link[] {
  const days = config.freshnessDays ?? DEFAULT_FRESHNESS_DAYS;
  const nameOf = namesIn(set, config);
  const facts = new Map<string, TableFacts>(
    set.origin === 'collected' ? set.tables.map((table) => [endKey(table.table), table]) : [],
  );
  return set.edges.map((edge) => linkOf(edge, set, nameOf, staleness(edge, facts.get(endKey(edge.to)), days)));
}

function linkOf(
  { from, to, fromColumn, toColumn, basis, via, runs, by }: StoredEdge,
  set: EvidenceSet,
  nameOf: (dataset: Dataset) => TableName,
  stale: string | undefined,
): Link {
  const { origin, source, label } = set;
  const target = to.kind === 'entity' ? undefined : to;
  return {
    from: nameOf(from),
    to: target && nameOf(target),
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
