import fc from 'fast-check';
import { expect, it } from 'vitest';
import { comparePaths } from '../../src/model/path-order';

it('orders numbered files as a person would', () => {
  const ordered = ['V1.9__a.sql', 'V1.10__a.sql', 'V02__b.sql', 'V2__b.sql', 'V2__c.sql', 'V10__a.sql', 'Va.sql'];
  expect(ordered.toReversed().sort(comparePaths)).toEqual(ordered);
});

it('orders any two paths as it would with their numbers padded', () => {
  const path = fc.string({ unit: fc.constantFrom(...'0129a/._'), maxLength: 8 });
  const padded = (text: string) => `${text.replace(/\d+/g, (digits) => digits.padStart(20, '0'))} ${text}`;
  const property = fc.property(path, path, path, (shared, a, b) => {
    const [first, second] = [padded(shared + a), padded(shared + b)];
    expect(comparePaths(shared + a, shared + b)).toBe(Number(first > second) - Number(first < second));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
