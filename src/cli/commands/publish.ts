import type { PublishOptions } from '../options';

export function publish(options: PublishOptions): Promise<void> {
  return Promise.reject(new Error(`Not built yet: ${JSON.stringify([options])}`));
}
