import type { Connector } from '../core/connector';
import { syncExports } from './exports';

export const syncDatabricks: Connector = (sync) =>
  sync.options.from === undefined ? Promise.resolve() : syncExports(sync, sync.options.from);
