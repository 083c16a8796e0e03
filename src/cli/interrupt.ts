import { UserError } from '../model/user-error';

/** Ctrl-C, or a parent's message, lets the work cancel its statements on the server before the process ends. */
export async function untilInterrupted<Result>(
  whenCancelled: string,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  const events = ['SIGINT', 'SIGTERM', 'message'];
  for (const event of events) process.on(event, cancel);
  try {
    return await work(controller.signal);
  } catch (error) {
    throw controller.signal.aborted ? new UserError(whenCancelled) : error;
  } finally {
    for (const event of events) process.off(event, cancel);
  }
}
