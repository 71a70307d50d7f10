import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { aBody, anAnswer, anOrder, checked, deliveryRow, pickupRow } from '../../support/orders.ts';

const SIGNATURE = ['Kieferwerk GmbH', 'Am Hafen 6', '28217', 'Bremen'];
const placed = (row, place, anchor = row[1]) => [row[0], anchor, ...place, ...row.slice(6)];
const placeOf = (row) => row.slice(2, 6);
const END = '\n\n8 pallets, 4200 kg, order 5521\nKieferwerk GmbH';

describe('places', () => {
  it('books a right answer, with each value pointing to its words', () => {
    const body = aBody();
    const { action, evidence } = checked(body, anAnswer());
    expect(action).toBe('book');
    const street = evidence['orders[0].stops[1].street'];
    expect([street.part, body.slice(street.start, street.end), street.text]).toEqual([
      'body',
      'Ringstraße 27',
      'Ringstraße 27',
    ]);
    expect(evidence).not.toHaveProperty(['orders[0].stops[1].country']);
  });

  it("finds a town in the company's name", () => {
    const body = aBody().replace('Delivery:', 'Customs: Zollamt Augsburg\nDelivery:');
    const stops = [pickupRow(), ['customs', 'Customs', 'Zollamt Augsburg', '', '', 'Augsburg', 'DE'], deliveryRow()];
    expect(checked(body, anAnswer({ stops })).faults).toEqual([]);
  });

  it("holds the signature's address for a stop in the same town", () => {
    const body = aBody().replace('86150 Augsburg', '28195 Bremen');
    const stops = [pickupRow(), placed(deliveryRow(), SIGNATURE, 'Delivery | Kieferwerk GmbH, Am')];
    expect(checked(body, anAnswer({ stops })).action).toBe('hold');
  });

  it('holds places that were swapped', () => {
    const stops = [placed(pickupRow(), placeOf(deliveryRow())), placed(deliveryRow(), placeOf(pickupRow()))];
    const { action, order } = checked(aBody(), anAnswer({ stops }));
    expect([action, order.stops[0].street, order.stops[1].street]).toEqual(['hold', undefined, undefined]);
  });

  it.each(['Delivery', 'Delivery | Kieferwerk GmbH, Am'])(
    "holds the signature's address under the anchor %s",
    (anchor) => {
      const stops = [pickupRow(), placed(deliveryRow(), SIGNATURE, anchor)];
      expect(checked(aBody(), anAnswer({ stops })).faults).toContain('not_in_source stops[1].street');
    },
  );

  it('takes the signature when the text points to it', () => {
    const body = aBody().replace('Sägewerk Lohr, Mühlweg 3, 34117 Kassel', 'at our place');
    const stops = [placed(pickupRow(), SIGNATURE, 'Pickup | Kieferwerk GmbH, Am'), deliveryRow()];
    expect(checked(body, anAnswer({ stops })).faults).toEqual([]);
  });

  it('holds any one wrong digit of an address', () => {
    const property = fc.property(
      fc.nat(1),
      fc.constantFrom(3, 4),
      fc.nat(),
      fc.integer({ min: 1, max: 9 }),
      (stop, column, at, by) => {
        const stops = [pickupRow(), deliveryRow()];
        const digits = [...stops[stop][column].matchAll(/\d/g)];
        const { index, 0: digit } = digits[at % digits.length];
        stops[stop][column] = [...stops[stop][column]].with(index, String((Number(digit) + by) % 10)).join('');
        expect(checked(aBody(), anAnswer({ stops })).action).toBe('hold');
      },
    );
    fc.assert(property, { seed: 1 });
  });

  it.each([
    ['capitals', 'SAGEWERK LOHR\nMUHLWEG 3\nD-34117 KASSEL'],
    ['spaced letters', 'S ä g e w e r k  L o h r, Mühl-\nweg 3, DE34117 Kassel'],
    ['another order', 'Sägewerk Lohr, 3 Mühlweg, Kassel 34117'],
    ['labels', '\nName: Sägewerk Lohr\nContact: Mr Lohr, 0561 555 010\nStreet: Mühlweg 3\nTown: 34117 KasselDE'],
  ])('finds an address written with %s', (_, address) => {
    expect(checked(aBody().replace('Sägewerk Lohr, Mühlweg 3, 34117 Kassel', address), anAnswer()).faults).toEqual([]);
  });

  it.each(['\t', '     ', ' | ', ';'])('keeps columns apart', (gap) => {
    const rows = [
      ['Pickup', 'Delivery'],
      ['Sägewerk Lohr', 'Holzmarkt Süd'],
      ['Mühlweg 3', 'Ringstraße 27'],
      ['34117 Kassel', '86150 Augsburg'],
      ['12.01.2027', '14.01.2027'],
      ['08:00', '15:00'],
    ];
    const body = rows.map((row) => row.join(gap)).join('\n') + END;
    const [pickup, delivery] = [pickupRow('01-12', '8'), deliveryRow('01-14', '15')];
    expect(checked(body, anAnswer({ stops: [pickup, delivery] })).faults).toEqual([]);
    expect(
      checked(body, anAnswer({ stops: [placed(pickup, placeOf(delivery)), placed(delivery, placeOf(pickup))] })).action,
    ).toBe('hold');
    expect(checked(body, anAnswer({ stops: [pickupRow('01-12', '15'), deliveryRow('01-14', '8')] })).action).toBe(
      'hold',
    );
  });

  it('reads stops that are written against driving order', () => {
    const body = `Deliver to Holzmarkt Süd, Ringstraße 27, 86150 Augsburg, collect at Sägewerk Lohr, Mühlweg 3, 34117 Kassel on 12.01.${END}`;
    const stops = [pickupRow().with(1, 'collect at'), deliveryRow().with(1, 'Deliver to')];
    expect(checked(body, anAnswer({ stops })).faults).toEqual([]);
  });

  it("keeps each row's day with its own order", () => {
    const row = (n) =>
      `A-${n}\t${n}.01.2027\tSägewerk Lohr\tMühlweg 3\t34117 Kassel\tLager ${n}\tWeg ${n}\t861${n} Augsburg\t${n}00 kg`;
    const order = (n, day = n) => {
      const delivery = ['delivery', `Lager ${n}`, `Lager ${n}`, `Weg ${n}`, `861${n}`, 'Augsburg', 'DE'];
      return anOrder({
        ref: `A-${n}`,
        stops: [pickupRow(`01-${day}`).with(1, 'Sägewerk Lohr'), delivery],
        goods: [`${n}00 kg`],
      });
    };
    const body = `Kieferwerk GmbH\n\n${[12, 13, 14].map(row).join('\n')}`;
    expect(checked(body, anAnswer({}, { orders: [order(12), order(13), order(14)] })).faults).toEqual([]);
    expect(checked(body, anAnswer({}, { orders: [order(12), order(13, 14), order(14)] })).faults).toEqual([
      'not_in_source orders[1].stops[0].date',
    ]);
  });

  it('drops a country prefix, keeps a leading zero, and gives a region only where there are states', () => {
    const body = aBody().replace('34117 Kassel', 'D-01067 Dresden');
    const stops = [pickupRow().with(4, 'D-01067').with(5, 'Dresden').with(6, 'DE-SN'), deliveryRow().with(6, 'UK')];
    const [pickup, delivery] = checked(body, anAnswer({ stops })).order.stops;
    expect([pickup.postcode, pickup.region, delivery.country]).toEqual(['01067', undefined, 'GB']);
  });

  it('takes a town alone for no full stop', () => {
    const stops = [pickupRow(), ['delivery', 'Delivery', '', '', '', 'Augsburg', 'DE']];
    expect(checked(aBody(), anAnswer({ stops })).faults).toEqual(['missing_field stops[1].street']);
  });

  it("takes an address from a customer's notes, and names them", () => {
    const note = {
      id: 'knowledge/kieferwerk',
      sha: '',
      source: true,
      text: '"Werk 2" is Sägewerk Lohr, Mühlweg 3, 34117 Kassel.',
    };
    const body = aBody().replace('Sägewerk Lohr, Mühlweg 3, 34117 Kassel', 'our Werk 2');
    const answer = anAnswer({ stops: [pickupRow().with(1, 'Pickup | Werk 2'), deliveryRow()] });
    const { faults, evidence } = checked(body, answer, { chosen: [note] });
    expect([faults, evidence['orders[0].stops[0].street'].part]).toEqual([[], 'knowledge/kieferwerk']);
    expect(checked(body, answer, { chosen: [{ ...note, source: false }] }).action).toBe('hold');
  });
});
