/** Calls that come while `work` runs share one more run after it, so that fast typing builds no queue. */
export function oneAtATime(work: () => Promise<void>): () => Promise<void> {
  let idle = Promise.resolve();
  let next: Promise<void> | undefined;
  return () => {
    if (next) return next;
    next = idle.then(() => {
      next = undefined;
      return work();
    });
    idle = next.catch(() => undefined);
    return next;
  };
}
