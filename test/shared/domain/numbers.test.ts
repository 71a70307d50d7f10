import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readingsOf } from '../../../shared/domain/checks/numerals.ts';
import { aBody, anAnswer, checked } from '../../support/orders.ts';

const withLoad = (load, order, rest) => checked(aBody({ load }), anAnswer(order, rest));

describe('sizes', () => {
  it.each([
    ['4 pallets, 1.200 kg', '4 pallet, 1200 kg', { weight_kg: 1200 }],
    ['4 pallets, 1,200 lbs', '4 pallet, 1200 lb', { weight_kg: 544.3 }],
    ['4 pallets, 1 200 kg', '4 pallet, 1200 kg', { weight_kg: 1200 }],
    ['4 pallets, 1\u202f200 kg', '4 pallet, 1200 kg', { weight_kg: 1200 }],
    ['4 pallets, 1’200 kg', '4 pallet, 1200 kg', { weight_kg: 1200 }],
    ['4 Pal. à 600 kg', '4 pallet, 600 kg each', { weight_kg: 2400 }],
    ['24 to', '24 t', { weight_kg: 24000 }],
    ['20 tons', '20 ton', { weight_kg: 18143.7 }],
    ['42k lbs', '42000 lb', { weight_kg: 19050.9 }],
    ['12,400 ldm 18000,000 kg', '12.4 ldm, 18000 kg', { ldm: 12.4, weight_kg: 18000 }],
    ['18.0 pallets', '18 pallet', { quantity: 18, package_type: 'pallet' }],
    ['8,000 FP 850,000 KG', '8 pallet, 850 kg', { quantity: 8, weight_kg: 850 }],
    ['6 mpl, 8t', '6 places, 8 t', { pallet_places: 6 }],
    ['8 bancali di vino\n4050 kg: sono 9 e non 8', '9 pallet, 4050 kg: vino', { quantity: 9 }],
    ['Plts\t21\t21\nWt\t33,600\t33,600', '21 pallet, 33600 lb', { quantity: 21 }],
    ['Tiles 60x60 grey\t10\t10100\t10350', '10 pallet, 10350 kg: Tiles', { weight_kg: 10350 }],
    ['Cheddar, 960 cases\nNet kg\n9,200\nGross kg\n9,800', '9800 kg: Cheddar', { weight_kg: 9800 }],
    ['Fries\t2 200 cartons\t22 880 kg\nTare\t4 480 kg\tyes', '2200 carton, 22880 kg', { quantity: 2200 }],
    ['4 bancali, kg 1.180 cad.', '4 pallet, 1180 kg each', { weight_kg: 4720 }],
    ['Orchids, 6,5 ldm, 4200 kg\nNot 6,5 but 7,0', '4200 kg, 7 ldm: Orchids', { ldm: 7 }],
    ['Now 23, 9,430 kg\n> 20 pallets of salad?', '23 pallet, 9430 kg: salad', { quantity: 23 }],
    ['10 EUR pallets', '10 pallet', { quantity: 10 }],
    ['١٢ طبلية، ٩ طن', '12 pallet, 9 t', { quantity: 12, weight_kg: 9000 }],
    ['２２パレット', '22 pallet', { quantity: 22 }],
    ['2 pallets 1,2x0,8x1,5', '2 pallet, 1.2x0.8x1.5 m', { length_cm: 120, width_cm: 80, height_cm: 150 }],
    ['2 skids 48x40x60', '2 pallet, 48x40x60 in', { length_cm: 121.9, width_cm: 101.6, height_cm: 152.4 }],
    ['66 pallets on 33 places', '66 pallet, 33 places', { quantity: 66, pallet_places: 33 }],
    ['240 cartons on 7 pallets', '240 carton, 7 pallet', { quantity: 7, package_type: 'pallet' }],
  ])('reads %s', (load, line, expected) => {
    const { faults, order } = withLoad(load, { goods: [line] });
    expect(faults).toEqual([]);
    expect(order.goods[0]).toMatchObject(expected);
  });

  it.each([
    ['another digit', '8 pallet, 4300 kg', 'weight_kg'],
    ['a decimal reading of a grouped weight', '8 pallet, 4.2 kg', 'weight_kg'],
    ['another unit', '8 pallet, 4200 lb', 'weight_kg'],
    ["the pickup's house number", '3 pallet, 4200 kg', 'quantity'],
    ["the signature's house number", '6 pallet, 4200 kg', 'quantity'],
    ['the day of the month', '12 pallet, 4200 kg', 'quantity'],
    ['loading metres worked out from pallets', '8 pallet, 4200 kg, 3.2 ldm', 'ldm'],
  ])('takes out %s', (_, line, field) => {
    const { faults, order } = withLoad('8 pallets, 4.200 kg', { goods: [line] });
    expect(faults).toEqual([`not_in_source goods[0].${field}`]);
    expect(order.goods[0]).not.toHaveProperty(field);
  });

  it.each([
    ['8 pallets, 2 340 kg', '8 pallet, 340 kg'],
    ['8 pallets, 4200 kg', '0 pallet, 4200 kg'],
    ['8 skids 48x40x52', '8 pallet, 48x40 in'],
    ['Unit 2 - 20 tarimas, 9600 kg', '2 pallet, 9600 kg'],
  ])('does not take %s for %s', (load, line) => {
    expect(withLoad(load, { goods: [line] }).action).toBe('hold');
  });

  it('counts spelled numbers as stated, but not digits passed off as words', () => {
    const spelled = (words) =>
      withLoad('a dozen pallets, 8 crates', { goods: ['12 pallet'] }, { spelled: [[words, '12']] });
    expect(spelled('a dozen').evidence['orders[0].goods[0].quantity'].text).toBe('a dozen');
    expect(spelled('8 crates').action).toBe('hold');
  });

  it('sums lines, and points the sum to them', () => {
    const { order, evidence } = withLoad('2 pallets 600 kg\n5 pallets 400 kg', {
      goods: ['2 pallet, 600 kg', '5 pallet, 400 kg'],
    });
    expect(order.totals).toEqual({ quantity: 7, weight_kg: 1000 });
    expect(evidence['orders[0].totals.weight_kg'].inputs).toEqual([
      'orders[0].goods[0].weight_kg',
      'orders[0].goods[1].weight_kg',
    ]);
  });

  it('gives no sum that leaves out a line', () => {
    const { order } = withLoad('2 pallets 600 kg\n5 pallets', { goods: ['2 pallet, 600 kg', '5 pallet'] });
    expect(order.totals).toEqual({ quantity: 7 });
  });

  it.each([
    [1015, []],
    [1030, ['conflict totals.weight_kg']],
  ])('allows a stated total 2%% off its lines: %i', (total, expected) => {
    const load = `2 pallets 600 kg\n5 pallets 400 kg\ntotal ${total} kg`;
    const { faults, order } = withLoad(load, { goods: ['2 pallet, 600 kg', '5 pallet, 400 kg'], total: `${total} kg` });
    expect([faults, order.totals.weight_kg]).toEqual([expected, total]);
  });

  it.each([
    ['40 t', 'totals.weight_kg'],
    ['20 ldm', 'totals.ldm'],
  ])('finds %s implausible', (load, path) => {
    expect(withLoad(load, { goods: [load] }).faults).toEqual([`implausible ${path}`]);
  });

  it('takes neither a printed zero nor a count of cartons for a size', () => {
    expect(withLoad('30 cartons, 0 kg', { goods: ['30 carton, 0 kg'] }).faults).toEqual(['missing_field totals']);
  });

  it('reads every grouping and decimal sign back to its number', () => {
    const locales = fc.constantFrom('en', 'de', 'de-CH', 'fr', 'es');
    const property = fc.property(fc.integer({ min: 1, max: 99_999_999 }), locales, (cents, locale) => {
      const written = (cents / 100).toLocaleString(locale).replace(/\s/g, ' ').replace(/’/g, "'");
      expect(readingsOf(written).map(({ value }) => value)).toContain(cents / 100);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('prices', () => {
  const load = '8 pallets, 4200 kg\nWarenwert 48.000 €, Fracht 950,- € all in, Maut 96,50 €';

  it('finds the freight and adds its parts', () => {
    const { order, evidence } = withLoad(load, { price: '950+96.5 EUR' });
    expect(order.price).toEqual({ amount: 1046.5, currency: 'EUR' });
    expect(evidence['orders[0].price.amount'].inputs.map((path) => evidence[path].text)).toEqual(['950', '96,50']);
  });

  it.each(['960 EUR', '950 USD', '4200 EUR', '48 EUR'])('takes out %s', (price) => {
    expect(withLoad(load, { price }).faults).toEqual(['not_in_source price.amount']);
  });
});

describe('temperatures, hazards and containers', () => {
  const withRemark = (remark, order, rest) => withLoad(`8 pallets, 4200 kg\n${remark}`, order, rest);

  it.each([
    ['+2/+8', '2..8 C', { min: 2, max: 8 }],
    ['2-8°C', '2..8 C', { min: 2, max: 8 }],
    ['–18 °C', '-18 C', { min: -18, max: -18 }],
    ['-18 to -22°C', '-18..-22 C', { min: -22, max: -18 }],
    ['÷20 grader', '-20 C', { min: -20, max: -20 }],
    ['34F', '34 F', { min: 1.1, max: 1.1 }],
    ['max. 25 °C', '..25 C', { max: 25 }],
  ])('reads %s', (remark, temperature, expected) => {
    const { faults, order } = withRemark(remark, { temperature });
    expect([faults, order.temperature_c]).toEqual([[], expected]);
  });

  it.each([
    ['–18 °C', '18 C'],
    ['+18 °C', '-18 C'],
    ['2-8°C', '-8 C'],
    ['34F', '34 C'],
    ['2-8°C', '..8 C'],
    ['+2 to +6 °C', '6 C'],
  ])('does not take %s for %s', (remark, temperature) => {
    expect(withRemark(remark, { temperature }).faults).toContain('not_in_source temperature_c');
  });

  it('needs a temperature for a reefer, unless it runs dry', () => {
    expect(withRemark('frozen', { temperature: '?' }).faults).toEqual(['missing_field temperature_c']);
    expect(withRemark('reefer', { equipment: 'reefer' }).faults).toEqual(['missing_field temperature_c']);
    expect(withRemark('reefer, NOR', { equipment: 'reefer', temperature: 'off' }).action).toBe('book');
  });

  it.each([
    ['keep at -18°C', '-18°C', 'ambiguous'],
    ['paint UN1263', 'UN1263', 'dangerous_goods'],
    ['B/L CSQU3054383', 'CSQU3054383', 'ambiguous'],
  ])('holds for "%s" unless the answer explains it', (remark, value, code) => {
    expect(withRemark(remark).faults).toEqual([code]);
    expect(withRemark(remark, {}, { unused: [value] }).action).toBe('book');
  });

  it('raises no alarm at "no ADR", a freight class, a floor or a French article', () => {
    expect(withRemark('no ADR, Class 70, 2º izq, n° 12, un 2027').action).toBe('book');
  });

  it('always holds dangerous goods, and asks for a missing UN number', () => {
    expect(withRemark('UN 1263, 3, II', { hazards: [['1263', '3', 'II']] })).toMatchObject({
      faults: ['dangerous_goods dangerous_goods'],
      order: { dangerous_goods: [{ un_number: '1263', class: '3', packing_group: 'II' }] },
    });
    expect(withRemark('LQ', { hazards: [['', '', '']] }).reply).toContain('UN number');
  });

  it('joins a container number, and never mends its check digit', () => {
    const box = (written, number) => withRemark(`45G1 ${written}`, { container: ['40HC', number, ''] });
    expect(box('CSQU 305438-3', 'CSQU 305438-3')).toMatchObject({
      faults: [],
      order: { equipment: 'container', container: { number: 'CSQU3054383' } },
    });
    expect(box('CSQU3054384', 'CSQU3054384')).toMatchObject({
      faults: ['conflict container.number'],
      order: { container: { number: 'CSQU3054384' } },
    });
    expect(box('CSQU3054384', 'CSQU3054383').faults).toContain('not_in_source container.number');
  });

  it("needs a container's number or booking", () => {
    expect(withRemark("40' HQ", { container: ['40HC', '', ''] }).faults).toEqual(['missing_field container.number']);
  });
});
