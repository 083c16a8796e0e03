import type { Connector } from '../core/connector';

export const syncDatabricks: Connector = () => Promise.resolve();
