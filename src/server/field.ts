/** Follows keys into data that a client or a file supplied, and that may have any shape. */
export function field(value: unknown, ...keys: string[]): unknown {
  return keys.reduce<unknown>(
    (outer, key) => (typeof outer === 'object' && outer !== null ? (outer as Record<string, unknown>)[key] : undefined),
    value,
  );
}
