import { describe, expect, it } from 'vitest';
import { aBody, anAnswer, checked, deliveryRow, pickupRow } from '../../support/orders.ts';

describe('a measure that the sender corrected', () => {
  it.each([
    '10 pallets, sorry, 12 pallets',
    '10 pallets, make that 12',
    '12 pallets, not 10',
    '12 Paletten statt 10 Paletten',
    '10 palés. Son 12, no 10',
  ])('is not booked from "%s"', (load) => {
    const actionFor = (count) => checked(aBody({ load }), anAnswer({ goods: [`${count} pallet`] })).action;
    expect([actionFor(10), actionFor(12)]).toEqual(['hold', 'book']);
  });

  it.each(['10 pallets. Sorry for the rush, 12 more next week', '10 pallets, gate 14, dock no 10'])(
    'is not seen in "%s"',
    (load) => expect(checked(aBody({ load }), anAnswer({ goods: ['10 pallet'] })).faults).toEqual([]),
  );
});

it.each([
  ['18 degrees below zero', '-18 C', '18 C'],
  ['18 °C bajo cero', '-18 C', '18 C'],
  ['minus 18 °C', '-18 C', '18 C'],
  ['min 2 °C, max 8 °C', '2..8 C', '-8..2 C'],
])('reads the sign of %s', (words, right, wrong) => {
  const actionFor = (temperature) =>
    checked(aBody({ load: `8 pallets, 4200 kg, ${words}` }), anAnswer({ temperature })).action;
  expect([actionFor(right), actionFor(wrong)]).toEqual(['book', 'hold']);
});

it.each([
  ['the same day', 0],
  ['am nächsten Tag', 1],
  ['当天', 0],
])('tells how many days "%s" is after the pickup', (delivery, days) => {
  const actionFor = (count) =>
    checked(aBody({ delivery }), anAnswer({ stops: [pickupRow(), deliveryRow(`prev+${count} (${delivery})`)] })).action;
  expect([actionFor(days), actionFor(1 - days)]).toEqual(['book', 'hold']);
});

it('holds an order that runs from the place of unloading to that of loading', () => {
  const [pickup, delivery] = [pickupRow(''), deliveryRow('01-12')];
  const stops = [delivery.with(0, 'pickup'), pickup.with(0, 'delivery')];
  expect(checked(aBody({ pickup: '', delivery: '12.01.2027' }), anAnswer({ stops })).faults).toEqual([
    'not_in_source stops',
  ]);
});
