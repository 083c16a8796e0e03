import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { putMainThreadFirst } from './thread-priority';

// A function may be compiling on another thread as these are set. V8 reads `--max-inlined-bytecode-size` twice for
// each call that it inlines, and aborts the process if the two differ, so that flag must never be among them.
const FLAGS = [
  // Inlining any but the smallest functions costs more to compile than it saves.
  '--max-inlined-bytecode-size-cumulative=130',
  // What runs only a few times for each file is not worth compiling, and on two cores that takes turns from the analysis.
  '--interrupt-budget=90000',
  // What does get that far is wanted at once, whatever its size. By default a long function waits several times as long.
  '--max-bytecode-size-for-early-opt=300',
  '--ticks-before-optimization=1',
  '--bytecode-size-allowance-per-tick=300',
  // Lists here are short, so copying a loop's first round, or the body of `map` into each caller, only delays the rest.
  '--no-turbo-loop-peeling',
  '--no-turbo-inline-array-builtins',
  // The young generation may as well grow at once.
  '--semi-space-growth-factor=16',
];

/** With fewer, the heap seldom grows as far as its first full collection. */
const MANY_FILES = 1000;

/**
 * Suits V8 to a run of seconds that keeps most of what it allocates. Only for the V8 of Node 20, where this was
 * measured, since a release that lacks a flag complains of it on standard error.
 */
export function tuneForShortRun(fileCount: number): void {
  if (!process.versions.v8.startsWith('11.')) return;
  setFlagsFromString(FLAGS.join(' '));
  if (fileCount < MANY_FILES) return;
  putMainThreadFirst();
  postponeFullCollection();
}

/** Only a full collection sets the size at which the next is due. One now is cheap, and puts that at about 250 MB. */
function postponeFullCollection(): void {
  setFlagsFromString('--expose-gc --heap-growing-percent=2500');
  runInNewContext('gc()');
  setFlagsFromString('--no-expose-gc --heap-growing-percent=0');
}
