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
  const manual = supports.find(({ origin }) => origin === 'manual');
  const start = { line: manual?.line ?? 0, character: 0 };
  return { file: manual ? CONFIG_FILE : evidencePath(supports[0]?.source ?? ''), range: { start, end: start } };
}
