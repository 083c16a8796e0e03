import { causeOf } from '../../host/io-error';
import { printable } from '../../model/printable';
import { UserError } from '../../model/user-error';

const CHUNK_LENGTH = 64 * 1024;

/** What a write fails with when the reader has had enough, as `head` does. */
const READER_LEFT = new Set(['EPIPE', 'ECONNRESET', 'EOF', 'ERR_STREAM_DESTROYED']);

/** Takes lines only as fast as the reader does, and resolves when the last has left this process. */
export async function writeLines(stream: NodeJS.WriteStream, lines: Iterable<string>): Promise<void> {
  let chunk = '';
  for (const line of lines) {
    chunk += `${line}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    if (!(await deliver(stream, chunk))) return;
    chunk = '';
  }
  if (chunk) await deliver(stream, chunk);
}

/** Asks for no more batches once the reader has left. */
export async function writeBatches(
  stream: NodeJS.WriteStream,
  batches: AsyncIterable<readonly string[]>,
): Promise<void> {
  for await (const lines of batches) if (lines.length > 0 && !(await deliver(stream, `${lines.join('\n')}\n`))) return;
}

export function warn(message: string): Promise<void> {
  return writeLines(process.stderr, [`warning: ${printable(message)}`]);
}

async function deliver(stream: NodeJS.WriteStream, chunk: string): Promise<boolean> {
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) => stream.write(chunk, done));
  if (!error) return true;
  if (READER_LEFT.has(error.code ?? '')) return false;
  throw new UserError(`Could not write the output: ${causeOf(error)}. Send it somewhere else.`);
}
