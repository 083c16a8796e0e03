import type { SetHeading } from '../core/collection';
import type { Connector } from '../core/connector';
import { exportedRows } from './exported-rows';
import { readLineage } from './lineage';
import { liveRows } from './live-rows';
import { openSession } from './session';

export const ORACLE_SET: SetHeading = { source: 'oracle', label: 'Oracle lineage', origin: 'collected' };

export const syncOracle: Connector = async (sync) => {
  const { from } = sync.options;
  const collection = await sync.collect(ORACLE_SET);
  if (from !== undefined) return readLineage(exportedRows(from, sync, collection), sync, collection);
  const session = await openSession(sync);
  try {
    await readLineage(liveRows(session.query, sync, collection), sync, collection, session.schema);
  } finally {
    await session.close();
  }
};
