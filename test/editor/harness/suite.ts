import { setTimeout as pause } from 'node:timers/promises';

/** Only there to end a hang, so it is generous: a busy machine must not fail a test. */
export const PATIENCE_MS = 45_000;

/** Tests by name. They run in order in one window, so each puts back what it changes. */
export type Suite<Context = void> = Readonly<Record<string, (context: Context) => Promise<void>>>;

export interface Result {
  readonly name: string;
  readonly failure?: string;
}

export type Part = (filter: string, report: (result: Result) => void) => Promise<void>;

export async function* runSuites<Context>(
  suites: readonly Suite<Context>[],
  context: Context,
  filter: string,
): AsyncGenerator<Result> {
  for (const [name, test] of suites.flatMap((suite) => Object.entries(suite))) {
    if (!name.includes(filter)) continue;
    yield await withDeadline(test(context), 3 * PATIENCE_MS, 'The test').then(
      () => ({ name }),
      (error: unknown) => ({ name, failure: describeError(error) }),
    );
  }
}

/** Repeats `check` until it stops throwing, and fails with its last error. */
export async function eventually<T>(check: () => T | PromiseLike<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(100);
    }
  }
}

export function withDeadline<T>(work: Promise<T>, milliseconds: number, subject: string): Promise<T> {
  const expiry = pause(milliseconds, undefined, { ref: false }).then(() => {
    throw new Error(`${subject} did not end within ${milliseconds / 1000} s.`);
  });
  return Promise.race([work, expiry]);
}

export function describeError(error: unknown): string {
  return error instanceof Error ? (error.stack ?? error.message) : String(error);
}
