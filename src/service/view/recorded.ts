import type { Evidence } from '../../graph/evidence/evidence';
import type { Graph } from '../../graph/graph';
import { getOrAdd } from '../../model/collections';
import { type ConsumerKind, isConsumerKind } from '../../model/graph-view';
import type { Link, Runner } from '../../model/link';

/** A dashboard, job or the like that a warehouse saw reading tables and writing none. */
export class RecordedConsumer {
  readonly links: Link[] = [];

  constructor(readonly runner: Runner) {}

  get id(): string {
    return recordedId(this.runner);
  }

  get kind(): ConsumerKind {
    return isConsumerKind(this.runner.type) ? this.runner.type : 'client';
  }
}

export function recordedId({ key }: Pick<Runner, 'key'>): string {
  return `recorded ${key}`;
}

const known = new WeakMap<Evidence, ReadonlyMap<string, RecordedConsumer>>();

/** By id. */
export function recordedConsumers({ evidence }: Graph): ReadonlyMap<string, RecordedConsumer> {
  const found = known.get(evidence);
  if (found) return found;
  const consumers = new Map<string, RecordedConsumer>();
  for (const link of evidence.all()) {
    const { consumer } = link;
    if (consumer) getOrAdd(consumers, recordedId(consumer), () => new RecordedConsumer(consumer)).links.push(link);
  }
  known.set(evidence, consumers);
  return consumers;
}
