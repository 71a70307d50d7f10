import { expect, it } from 'vitest';
import { mcNemar, rate } from '../../../shared/benchmark/statistics.ts';
import { percent } from '../../../shared/reports/benchmark-figures.ts';

it.each([
  [48, 50, 0.865, 0.989],
  [0, 100, 0, 0.037],
  [0, 381, 0, 0.00998],
  [0, 0, 0, 1],
])("gives Wilson's interval for %i of %i", (count, n, low, high) => {
  expect(rate(count, n)).toMatchObject({ low: expect.closeTo(low, 3), high: expect.closeTo(high, 3) });
});

it.each([
  [6, 0, 0.03125],
  [3, 8, 0.2266],
  [0, 0, 1],
  [1000, 1100, 0.0307],
])("gives McNemar's exact p for %i fixed and %i broken", (fixed, broken, p) => {
  expect(mcNemar(fixed, broken)).toBeCloseTo(p, 3);
});

it('never rounds a share to all or nothing', () => {
  expect([0, 0.0001, 0.9999, 1].map(percent)).toEqual(['0%', '0.1%', '99.9%', '100%']);
});
