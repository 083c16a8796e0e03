import { expect, it } from 'vitest';
import { ROOMY } from '../../webview/layout/geometry';
import { place } from '../../webview/layout/place';
import { Placer, type PlacingWorker } from '../../webview/layout/placer';
import type { Plan } from '../../webview/layout/plan';

/** Answers only when it is told to. */
class HeldWorker implements PlacingWorker {
  onmessage: ((event: MessageEvent) => void) | null = null;
  onerror: ((event: ErrorEvent) => void) | null = null;
  plans: Plan[] = [];
  isTerminated = false;

  postMessage(plan: Plan) {
    this.plans.push(plan);
  }

  terminate() {
    this.isTerminated = true;
  }

  answer() {
    this.onmessage?.(new MessageEvent('message', { data: this.plans.map(place).at(-1) }));
  }
}

const planOf = (...heights: number[]): Plan => ({ ...ROOMY, heights, pairs: [], origin: 0 });

function setUp() {
  const workers: HeldWorker[] = [];
  const placer = new Placer(() => {
    const worker = new HeldWorker();
    workers.push(worker);
    return worker;
  });
  return { workers, placer };
}

it('ends a layout that a newer one overtakes', async () => {
  const { workers, placer } = setUp();
  const [first, second] = [placer.place(planOf(50)), placer.place(planOf(50, 60))];
  workers[1]?.answer();
  expect(await first).toBeUndefined();
  expect((await second)?.corners).toHaveLength(2);
  expect(workers.map(({ isTerminated }) => isTerminated)).toEqual([true, false]);
});

it('lays out an unchanged plan once, and keeps an idle worker', () => {
  const { workers, placer } = setUp();
  for (const plan of [planOf(50), planOf(50), planOf(70)]) {
    void placer.place(plan);
    workers[0]?.answer();
  }
  expect(workers.map(({ plans }) => plans.length)).toEqual([2]);
});

it('reports a failure, and tries again with a new worker', async () => {
  const { workers, placer } = setUp();
  const failing = placer.place(planOf(50));
  workers[0]?.onerror?.({ message: 'No room' } as ErrorEvent);
  await expect(failing).rejects.toThrow('No room');
  void placer.place(planOf(50));
  expect(workers).toHaveLength(2);
});
