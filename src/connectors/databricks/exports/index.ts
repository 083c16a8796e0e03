import type { Sync } from '../../core/connector';

export function syncExports(sync: Sync, from: string): Promise<void> {
  return Promise.reject(new Error(`Not built yet: ${from} ${sync.now}`));
}
