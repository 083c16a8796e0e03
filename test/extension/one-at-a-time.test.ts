import { setImmediate as tick } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { oneAtATime } from '../../src/extension/one-at-a-time';

it('answers every call that came during a run with one more run', async () => {
  const ends: (() => void)[] = [];
  const run = oneAtATime(() => new Promise((resolve) => ends.push(resolve)));
  void run();
  await tick();
  const later = Promise.all([run(), run(), run()]);
  await tick();
  expect(ends).toHaveLength(1);

  ends[0]?.();
  await tick();
  ends[1]?.();
  await later;
  expect(ends).toHaveLength(2);
});

it('runs again after a failure', async () => {
  const run = oneAtATime(vi.fn<() => Promise<void>>().mockRejectedValueOnce(new Error('No')).mockResolvedValue());
  await expect(run()).rejects.toThrow('No');
  await expect(run()).resolves.toBeUndefined();
});
