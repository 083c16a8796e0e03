// The catalogs need only the HTTP core, so they share one bundle.
import { ALATION } from './alation';
import { ATLAN } from './atlan';
import { COLLIBRA } from './collibra';
import { DATAHUB } from './datahub';
import { PURVIEW } from './purview';
import { connectorFor } from './sync-catalog';

export const syncAlation = connectorFor(ALATION);
export const syncAtlan = connectorFor(ATLAN);
export const syncCollibra = connectorFor(COLLIBRA);
export const syncDataHub = connectorFor(DATAHUB);
export const syncPurview = connectorFor(PURVIEW);
