import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

export const projectRoot = dirname(dirname(fileURLToPath(import.meta.url)));

/** Set by a run that has built this checkout once, and shares the result among several commands. */
export const isBuilt = projectRoot === process.env.LINEAGE_LENS_BUILT;
