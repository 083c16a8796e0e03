import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { it } from 'vitest';
import { examine } from './examine';
import { beginningsOf, spoilt } from './inputs';
import { type Target, TARGETS } from './targets';

const RUNS = Number(process.env.FUZZ_RUNS ?? 200);
const seed = Number(process.env.FUZZ_SEED ?? 20261225);
const RUNS_PER_STRETCH = 100;
const STRETCHED_LENGTH = 50 * Math.min(RUNS, 1000);
/** Only there to end a hang, which the test runner cannot do to synchronous code. */
const timeout = 60_000 + RUNS * 20;

function inputsFor({ samples, cost = 1 }: Target): string[] {
  const runs = RUNS / cost;
  const take = (inputs: fc.Arbitrary<string>, count: number) => fc.sample(inputs, { seed, numRuns: Math.ceil(count) });
  const { mutated, random, stretched } = spoilt(samples);
  const cut = fc.shuffledSubarray([...samples], { minLength: samples.length });
  const beginnings = fc.sample(cut, { seed, numRuns: 1 }).flat().flatMap(beginningsOf);
  return [
    ...beginnings.slice(0, runs * 2),
    ...take(mutated, runs),
    ...take(random, runs / 4),
    ...take(stretched(STRETCHED_LENGTH), runs / RUNS_PER_STRETCH),
  ];
}

it.for(TARGETS)('$name ends on any text, with every range inside its file', { timeout }, (target) => {
  let current = '';
  const examineAll = () => {
    for (current of inputsFor(target)) examine(target, current);
  };
  try {
    runInNewContext('examineAll()', { examineAll }, { timeout });
  } catch (cause) {
    throw new Error(`It failed on ${JSON.stringify(current)}`, { cause });
  }
});
