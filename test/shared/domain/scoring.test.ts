import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { score } from '../../../shared/domain/scoring.ts';
import { cheapestPairs } from '../../../shared/domain/scoring-pairs.ts';

const booked = (...orders) => ({ action: 'book', intent: 'new_order', reasons: [], orders });
const scoreOf = (expected, given) => score({ action: 'book', orders: [expected] }, booked(given));

describe('scoring', () => {
  it('tells the five outcomes apart, and scores only what the label lists', () => {
    const { fields } = scoreOf(
      { reference: 'A1', equipment: 'box', tail_lift: true, price: null, container: null, notes: 'x' },
      { reference: 'A1', equipment: 'van', price: { amount: 1 }, pallet_exchange: true },
    );
    expect(fields).toEqual({
      reference: { right: 1 },
      equipment: { wrong: 1 },
      tail_lift: { missed: 1 },
      price: { invented: 1 },
      container: { absent: 1 },
    });
  });

  it.each([
    ['Große Str. 5', 'GROSSE STR 5', true],
    ['İzmir', 'izmir', true],
    ['Köln', 'Koln', false],
    [1000, 1005, true],
    [1000, 1006, false],
    [1.6, 1.65, true],
    [-18, 18, false],
    ['-18', 18, false],
    ['13.6', 13.6, true],
    [[], undefined, true],
  ])('compares %j with %j', (expected, given, isSame) => {
    expect(scoreOf({ value: expected }, { value: given }).faults.length === 0).toBe(isSame);
  });

  it('counts a lost goods line as one fault, whatever the order of the rest', () => {
    const goods = [1, 2, 3].map((quantity) => ({ quantity, weight_kg: quantity * 100 }));
    expect(scoreOf({ goods }, { goods: [goods[2], goods[1]] })).toMatchObject({
      wrong_booking: true,
      faults: [{ path: 'orders[0].goods[0]', outcome: 'missed' }],
    });
  });

  it('takes right stops in the wrong order as a wrong booking', () => {
    const stops = [{ city: 'Bonn' }, { city: 'Gent' }];
    expect(scoreOf({ stops }, { stops: stops.toReversed() }).wrong_booking).toBe(true);
  });

  it('takes a wrong price as a failure, but no wrong booking', () => {
    const marks = scoreOf({ price: { amount: 900 } }, { price: { amount: 800 } });
    expect(marks).toMatchObject({ wrong_booking: false, faults: [{ expected: 900, given: 800 }] });
  });

  it('counts booking a hold and dropping one apart, and misses a reason that is not given', () => {
    const label = { action: 'hold', reasons: ['conflict'] };
    expect(score(label, booked())).toMatchObject({ wrong_booking: true, dropped_order: false });
    expect(score(label, { ...booked(), action: 'no_order' })).toMatchObject({
      wrong_booking: false,
      dropped_order: true,
    });
    expect(score(label, { ...booked(), action: 'hold' }).faults).toMatchObject([{ expected: 'conflict' }]);
  });

  it('pairs elements at the least cost that any pairing has', () => {
    const least = ([row, ...rest], free) =>
      row
        ? Math.min(
            ...free.map(
              (at) =>
                row[at] +
                least(
                  rest,
                  free.filter((other) => other !== at),
                ),
            ),
          )
        : 0;
    const exactly = (item, length) => fc.array(item, { minLength: length, maxLength: length });
    const tables = fc.integer({ min: 1, max: 5 }).chain((size) => exactly(exactly(fc.nat(9), size), size));
    const isCheapest = fc.property(tables, (costs) => {
      const columns = cheapestPairs(costs);
      expect(columns.toSorted()).toEqual([...costs.keys()]);
      expect(columns.reduce((total, at, row) => total + costs[row][at], 0)).toBe(least(costs, [...costs.keys()]));
    });
    fc.assert(isCheapest, { seed: 1 });
  });
});
