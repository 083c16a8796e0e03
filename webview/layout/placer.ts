import type { Placement, Plan } from './plan';

export type PlacingWorker = Pick<Worker, 'postMessage' | 'terminate' | 'onmessage' | 'onerror'>;

/** Runs one plan at a time in a worker. A newer plan ends the one that is running. */
export class Placer {
  private worker: PlacingWorker | undefined;
  private last: { readonly key: string; readonly result: Promise<Placement | undefined> } | undefined;
  private cancel: (() => void) | undefined;

  constructor(private readonly startWorker: () => PlacingWorker) {}

  /** Undefined when a newer plan took its place. */
  place(plan: Plan): Promise<Placement | undefined> {
    const key = JSON.stringify(plan);
    if (key !== this.last?.key) {
      this.cancel?.();
      this.last = { key, result: this.run(plan) };
    }
    return this.last.result;
  }

  private run(plan: Plan): Promise<Placement | undefined> {
    return new Promise((resolve, reject) => {
      const worker = (this.worker ??= this.startWorker());
      const stop = (): void => {
        worker.onmessage = worker.onerror = null;
        worker.terminate();
        this.worker = this.cancel = undefined;
      };
      this.cancel = () => {
        stop();
        resolve(undefined);
      };
      worker.onmessage = ({ data }: MessageEvent<Placement>) => {
        this.cancel = undefined;
        resolve(data);
      };
      worker.onerror = ({ message }) => {
        stop();
        this.last = undefined;
        reject(new Error(message || 'The layout worker did not start.'));
      };
      worker.postMessage(plan);
    });
  }
}
