/** Short enough that a request which arrives meanwhile is not felt to wait. */
const SLICE_MS = 10;

/** Repeats a step until it returns false, or its time is up. True if there may be more to do. */
export function runSlice(step: () => boolean): boolean {
  const deadline = performance.now() + SLICE_MS;
  while (step()) if (performance.now() > deadline) return true;
  return false;
}
