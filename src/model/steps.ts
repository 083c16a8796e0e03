/** Long work that pauses at each `yield`, so that whoever runs it can do other things in between. */
export type Steps<Result = void> = Generator<void, Result>;

export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
