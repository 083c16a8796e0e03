import type { Connector } from '../core/connector';
import { syncExports } from './exports';
import { syncLive } from './live';

export const syncBigQuery: Connector = (sync) =>
  sync.options.from === undefined ? syncLive(sync) : syncExports(sync, sync.options.from);
