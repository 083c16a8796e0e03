import type { EvidenceOptions } from '../options';

export function printEvidence(name: string, options: EvidenceOptions): Promise<void> {
  return Promise.reject(new Error(`Not built yet: ${JSON.stringify([name, options])}`));
}
