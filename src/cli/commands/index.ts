// A bundle of its own, which `--help` does not load.
export { overridesOf, requireKnownDialect, rootOf } from '../open-workspace';
export { check } from './check';
export { printDeadEnds } from './dead-ends';
export { printDrift } from './drift';
export { printEvidence } from './evidence';
export { forget } from './forget';
export { printGraph } from './graph';
export { impact } from './impact';
export { addHook } from './install-hook';
export { printLiterals } from './literals';
export { publish } from './publish';
export { printSources } from './sources';
export { sync } from './sync';
export { trace } from './trace';
export { printTree } from './tree';
