import { CONFIG_FILE } from './config';
import { evidencePath } from './evidence';
import type { Support } from './link';
import type { Location } from './location';
import { describeSupport } from './support-text';

/** One origin's word for an edge, as reports give it. */
export type EdgeOrigin = { readonly origin: 'code' } | Omit<Support, 'line'>;

export function originsOf(isInCode: boolean, supports: readonly Support[]): EdgeOrigin[] {
  return [
    ...(isInCode ? [{ origin: 'code' } as const] : []),
    ...supports.map((support) => ({ ...support, line: undefined })),
  ];
}

/** `in the code; manual: nightly extract`. Undefined for an edge of the code alone, which needs no remark. */
export function describeOrigins(origins: readonly EdgeOrigin[] | undefined): string | undefined {
  if (!origins?.some(({ origin }) => origin !== 'code')) return undefined;
  return origins.map((entry) => (entry.origin === 'code' ? 'in the code' : describeSupport(entry))).join('; ');
}

/** Where an edge that is not the code's is written down: its line in the configuration, or else its source's file. */
export function locationOfSupports(supports: readonly Support[]): Location {
  const { origin, source, line = 0 } = supports.find(({ origin }) => origin === 'manual') ?? (supports[0] as Support);
  const start = { line, character: 0 };
  return { file: origin === 'manual' ? CONFIG_FILE : evidencePath(source), range: { start, end: start } };
}
