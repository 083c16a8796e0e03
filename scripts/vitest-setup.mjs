import { buildAll } from './bundles.mjs';
import { isBuilt } from './project.mjs';

/** A bundle that does not build is missing from dist/, so it fails the tests that run it and no others. */
export async function setup() {
  if (!isBuilt) await buildAll();
}
