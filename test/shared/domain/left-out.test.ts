import { describe, expect, it } from 'vitest';
import { aBody, anAnswer, anOrder, checked } from '../../support/orders.ts';

const messageOf = ({ reasons }) => reasons.map(({ message }) => message).join();

describe('what the answer leaves out', () => {
  it.each([
    ['a list', '8 pallets tiles, 4200 kg\n5 pallets glue, 900 kg'],
    ['a table', 'Goods\tCount\tWeight\nTiles\t8\t4200\nGlue\t5\t900'],
  ])('holds a second goods line in %s', (_, load) => {
    expect(messageOf(checked(aBody({ load }), anAnswer()))).toContain('looks like a goods line');
    expect(checked(aBody({ load }), anAnswer({ goods: ['8 pallet, 4200 kg', '5 pallet, 900 kg'] })).action).toBe(
      'book',
    );
  });

  it.each([
    ['a net weight', '8 pallets, 4200 kg\nnet 3900 kg'],
    ['the same load again', '8 pallets, 4200 kg\nIn all: 8 pallets, 4200 kg'],
    ['an older order', '8 pallets, 4200 kg\n\n> 5 pallets, 900 kg'],
  ])('takes %s for no goods line', (_, load) => {
    expect(checked(aBody({ load }), anAnswer()).faults).toEqual([]);
  });

  it("holds a further address under a stop's label, unless an older mail has it", () => {
    const third = 'Delivery 2: Baumarkt Ost, Talweg 9, 93047 Regensburg';
    expect(messageOf(checked(aBody({ delivery: `\n${third}` }), anAnswer()))).toContain('looks like a stop');
    expect(checked(`${aBody()}\n\nFrom: ines@kieferwerk.example\n${third}`, anAnswer()).faults).toEqual([]);
  });

  it('holds the next reference of a series', () => {
    const body = aBody({ load: 'Truck 1: 880412, 8 pallets, 4200 kg\nTruck 2: 880413, the same' });
    const orders = [anOrder({ ref: '880412' }), anOrder({ ref: '880413' })];
    expect(messageOf(checked(body, anAnswer({ ref: '880412' })))).toContain('looks like an order');
    expect(checked(body, anAnswer({}, { orders })).faults).toEqual([]);
  });
});
