import { debuglog } from 'node:util';
import { CommanderError } from 'commander';
import { printable } from '../model/printable';
import { isUserError } from '../model/user-error';
import { ExitStatus } from './exit-status';
import { createProgram } from './program';

function reportFailure(error: unknown): void {
  process.exitCode = ExitStatus.couldNotRun;
  // Commander has already printed its help, version or complaint.
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) process.exitCode = ExitStatus.fine;
  } else if (isUserError(error)) {
    process.stderr.write(`error: ${printable(error.message)}\n`);
  } else {
    const cure = 'This is a fault in Lineage Lens; NODE_DEBUG=lineage-lens shows where.';
    process.stderr.write(`error: ${printable(String(error))}. ${cure}\n`);
    debuglog('lineage-lens')('%O', error);
  }
}

// A failed write is handled where it is made. With no listener, Node would also crash on it.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

// With nothing left to do, the system frees the heap sooner than Node would.
process.once('beforeExit', () => process.exit());

createProgram((status) => (process.exitCode = status))
  .parseAsync()
  .catch(reportFailure);
