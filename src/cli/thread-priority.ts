// V8 compiles on four threads however few the cores. On two, the analysis waits behind them for a tenth of its time.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { availableParallelism, constants, getPriority, setPriority } from 'node:os';
import { attempt } from '../host/io-error';

const CORES = 2;

/** At this many steps of `nice` below it, the four together weigh about as much as the main thread. */
const STEPS_DOWN = 7;

/**
 * Lowers the priority of this process's other threads, which Linux alone allows. Not on a busy machine, where other
 * programs would take their turns and the analysis would wait longer for its compiled code.
 */
export function putMainThreadFirst(): void {
  if (process.platform !== 'linux' || availableParallelism() !== CORES) return;
  attempt(() => {
    if (!hasOwnProc() || !hasCoreForEveryTask()) return;
    const lower = Math.min(getPriority() + STEPS_DOWN, constants.priority.PRIORITY_LOW);
    for (const id of readdirSync('/proc/self/task').map(Number)) if (id !== process.pid) setPriority(id, lower);
  });
}

/** A /proc from outside a container numbers threads differently, and its numbers could be other processes' here. */
function hasOwnProc(): boolean {
  return readlinkSync('/proc/self') === String(process.pid);
}

/** The fourth field is the tasks that are ready to run now, out of all: `2/180`. */
function hasCoreForEveryTask(): boolean {
  return Number.parseInt(readFileSync('/proc/loadavg', 'utf8').split(' ')[3] ?? '', 10) <= CORES;
}
