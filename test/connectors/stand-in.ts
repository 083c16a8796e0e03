import { onTestFinished } from 'vitest';
import { folderWith } from '../host/temporary-folder';
import { type Handler, serve } from './loopback-server';

export * from './loopback-server';

/** A server that closes when the test that started it ends. */
export async function standIn(handler: Handler, { https = false } = {}) {
  const served = await serve(handler, https ? folderWith({}) : undefined);
  onTestFinished(served.close);
  return served;
}
