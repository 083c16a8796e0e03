import type { WorkspaceOptions } from '../options';

export function forget(from: string, to: string, options: WorkspaceOptions): Promise<void> {
  return Promise.reject(new Error(`Not built yet: ${JSON.stringify([from, to, options])}`));
}
