import type { Dataset, EvidenceSet, TableFacts } from '../../model/evidence';
import { endKey } from '../../model/evidence';
import type { SyncWorkspace } from '../../model/sync';
import { Collection } from './collection';
import { keepConnected } from './connected';
import type { Connector, Sync } from './connector';
import { merged } from './merge';
import { Unmatched } from './unmatched';

/** One source's stored set, held against every other writer until it is closed. */
export interface HeldSet {
  readonly previous: EvidenceSet | undefined;
  save(set: EvidenceSet): Promise<void>;
  close(): Promise<void>;
}

export interface SyncHost extends Pick<Sync, 'options' | 'env' | 'signal' | 'now' | 'progress'> {
  workspace(noted: (table: Dataset) => TableFacts | undefined): SyncWorkspace;
  open(source: string): Promise<HeldSet>;
}

export interface SyncOutcome {
  readonly set: EvidenceSet;
  readonly previous: EvidenceSet | undefined;
  /** How many distinct edges this sync saw, and how many rows it left out because neither end was wanted. */
  readonly seen: number;
  readonly skipped: number;
  readonly isStored: boolean;
  /** Why the source's names do not meet the workspace's, with the cure. */
  readonly advice: string | undefined;
  /** Which of a catalog's datastores was taken for the workspace's own. */
  readonly note: string | undefined;
}

/** Nothing is stored until the connector has ended, so a sync that fails or is cancelled changes nothing. */
export async function runSync(connector: Connector, host: SyncHost): Promise<SyncOutcome[]> {
  const opened: { readonly held: HeldSet; readonly collection: Collection; readonly unmatched: Unmatched }[] = [];
  const workspace = host.workspace((table) =>
    opened.map(({ collection }) => collection.tables.get(endKey(table))).find((facts) => facts?.columns),
  );
  try {
    await connector({
      ...host,
      workspace,
      async collect(heading) {
        const held = await host.open(heading.source);
        const unmatched = new Unmatched(workspace.tables);
        const collection = new Collection(heading, held.previous, (dataset) => {
          unmatched.note(dataset);
          return workspace.wants(dataset);
        });
        opened.push({ held, collection, unmatched });
        return collection;
      },
    });
    host.signal.throwIfAborted();

    const outcomes: SyncOutcome[] = [];
    for (const { held, collection, unmatched } of opened) {
      const kept = collection.heading.origin === 'catalog' ? keepConnected(collection, workspace) : undefined;
      for (const dataset of kept?.named ?? []) unmatched.note(dataset);
      const isAllSkipped = collection.observations.size === 0 && collection.skipped > 0;
      const advice = unmatched.explain(isAllSkipped);
      const set: EvidenceSet = {
        ...merged(collection, { at: host.now, mode: host.options.from === undefined ? 'live' : 'export' }),
        ...(kept?.datastores.length && { datastores: kept.datastores, home: kept.placing.home }),
      };
      // To store its days would claim that they hold nothing about the workspace.
      const isStored = !isAllSkipped || held.previous !== undefined;
      if (isStored) await held.save(set);
      outcomes.push({
        set,
        previous: held.previous,
        seen: collection.observations.size,
        skipped: collection.skipped,
        isStored,
        advice,
        note: kept?.placing.note,
      });
    }
    return outcomes;
  } finally {
    for (const { held } of opened) await held.close();
  }
}
