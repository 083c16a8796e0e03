// The catalog and schema that USE has chosen, where the code branches.
import type { MappedText } from '../mapped-text';
import { sqlAt } from '../sql-writer';
import type { Home } from './output';
import type { Run } from './run';
import { spell } from './spelling';
import { unknown } from './values';

const LEVELS = ['catalog', 'schema'] as const;

/** Goes on in whichever of these homes holds. A level that is not one known name in them all is a placeholder. */
export function settleIn(homes: readonly Home[], at: MappedText, run: Run): void {
  const { output, reads } = run;
  const [first] = homes;
  if (!first) return;
  const agreed = (level: keyof Home): boolean => homes.every((home) => isSameUse(home[level], first[level]));
  for (const level of LEVELS) {
    if (agreed(level) && isSameUse(output.home[level], first[level])) continue;
    const origin = homes.map((home) => home[level]?.text).join();
    const open = (): MappedText =>
      sqlAt(at)`USE ${level.toUpperCase()} ${spell({ ...unknown(level), origin }, at, run)}`;
    reads.pinNames();
    output.statement((agreed(level) ? first[level] : undefined) ?? open(), at);
  }
  if (LEVELS.every(agreed)) output.home = first;
  else output.gap(at, 'Which USE holds after this is decided at run time, so later names may mean other tables.');
}

function isSameUse(a: MappedText | undefined, b: MappedText | undefined): boolean {
  return a?.text.toLowerCase() === b?.text.toLowerCase();
}
