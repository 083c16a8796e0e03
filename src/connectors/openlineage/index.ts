import { basename } from 'node:path';
import { causeOf } from '../../host/io-error';
import { evidencePath } from '../../model/evidence';
import { count } from '../../model/text';
import { UserError } from '../../model/user-error';
import type { Connector } from '../core/connector';
import { parseEvent } from './event';
import { objectsIn } from './objects';
import { Runs } from './runs';

const FAULTS_SHOWN = 10;

export const syncOpenLineage: Connector = async (sync) => {
  const { from } = sync.options;
  if (from === undefined) throw new UserError('OpenLineage events are read from a file. Give it with --from.');
  const collection = await sync.collect({ source: 'openlineage', label: 'OpenLineage events', origin: 'catalog' });
  const runs = new Runs(collection);
  const faults: string[] = [];
  let [good, bad] = [0, 0];
  try {
    for await (const { line, text } of objectsIn(from)) {
      sync.signal.throwIfAborted();
      const event = parseEvent(text);
      if (typeof event !== 'string') {
        runs.add(event);
        if (++good % 10_000 === 0) sync.progress(`Read ${count(good, 'event')}`);
      } else if (++bad <= FAULTS_SHOWN) faults.push(`${basename(from)}:${line}: left out an event, as ${event}.`);
    }
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new UserError(`Cannot read ${from}: ${causeOf(error)}. Give --from a file of OpenLineage events.`);
  }
  if (good === 0) {
    const cure = 'It must be a JSON list of events, one event, or one event a line.';
    throw new UserError([`${from} holds no OpenLineage event.`, ...faults.slice(0, 1), cure].join(' '));
  }
  runs.finish();
  // A file of runs that failed or are under way says nothing of the lineage that is stored.
  if (collection.observations.size === 0 && collection.previous?.edges.length)
    collection.miss(`${basename(from)} gives no edge. If none is left, delete ${evidencePath('openlineage')}.`);
  runs.keepEdgesOfUnfinishedJobs();
  for (const fault of faults) collection.miss(fault);
  if (bad > FAULTS_SHOWN) collection.miss(`In all, ${count(bad, 'event')} could not be read.`);
};
