// The machine is a stand-in here, since a real one is as busy as the other tests make it.
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { putMainThreadFirst } from '../../src/cli/thread-priority';

const IDLE = { cores: 2, ready: 1, self: String(process.pid), priority: 0, refuses: false };
const [FIRST, SECOND] = [process.pid + 1, process.pid + 2];
let machine = IDLE;
const lowered = new Map<number, number>();

vi.mock('node:fs', () => ({
  readlinkSync: () => machine.self,
  readFileSync: () => `0.10 0.20 0.30 ${machine.ready}/180 4000\n`,
  readdirSync: () => [process.pid, FIRST, SECOND].map(String),
}));
vi.mock('node:os', () => ({
  constants: { priority: { PRIORITY_LOW: 19 } },
  availableParallelism: () => machine.cores,
  getPriority: () => machine.priority,
  setPriority: (id: number, priority: number) => {
    if (machine.refuses) throw new Error('permission denied');
    lowered.set(id, priority);
  },
}));

function prioritiesOn(changes: Partial<typeof IDLE>) {
  machine = { ...IDLE, ...changes };
  putMainThreadFirst();
  return Object.fromEntries(lowered);
}

describe.runIf(process.platform === 'linux')('the helper threads', () => {
  beforeEach(() => lowered.clear());

  test('go below the main thread on two idle cores', () => {
    expect(prioritiesOn({})).toEqual({ [FIRST]: 7, [SECOND]: 7 });
  });

  test('go no lower than the lowest priority', () => {
    expect(prioritiesOn({ priority: 15 })).toEqual({ [FIRST]: 19, [SECOND]: 19 });
  });

  test.each([
    ['a busy machine', { ready: 3 }],
    ['one core', { cores: 1 }],
    ['eight cores', { cores: 8 }],
    ["another namespace's /proc", { self: String(process.pid + 1000) }],
    ['a system that refuses', { refuses: true }],
  ])('are left alone with %s', (_, changes) => {
    expect(prioritiesOn(changes)).toEqual({});
  });
});
