import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Leaves out any evidence that someone has synced in the example itself. */
export function copyExample(example: string, to: string): string {
  cpSync(example, to, { recursive: true, filter: (path) => !path.endsWith('.lineage-lens') });
  return to;
}

/** The example's code alone: with no catalog before its names, and no manual edges. */
export function copyExampleCode(example: string, to: string): void {
  const config = join(copyExample(example, to), 'lineage-lens.yml');
  writeFileSync(config, readFileSync(config, 'utf8').replace(/\n# The rest joins[^]*/, ''));
}
