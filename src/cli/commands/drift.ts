import type { CommonOptions } from '../options';

export function printDrift(options: CommonOptions): Promise<void> {
  return Promise.reject(new Error(`Not built yet: ${JSON.stringify([options])}`));
}
