import { expect, it } from 'vitest';
import { composeTurn } from '../../../shared/domain/compose.ts';
import { EXAMPLE_DESK } from '../../../shared/domain/mail.ts';
import { aMail, anAnswer, anOrder, checked, deliveryRow, pickupRow } from '../../support/orders.ts';

const END = '\n\n8 pallets, 4200 kg, order 5521\nKieferwerk GmbH';
const ROWS = `Name\tSägewerk Lohr\tHolzmarkt Süd
Street\tMühlweg 3\tRingstraße 27
Town\t34117 Kassel\t86150 Augsburg
Day\t12.01.2027\t13.01.2027
From\t07:00\t08:00
To\t08:30\t12:00`;

it.each(['\tPickup\tDelivery', '\tPickup\t\tDelivery\n'])('reads stops and their hours under %j', (headings) => {
  const faultsOf = (time) => {
    const stops = [pickupRow('01-12', '7-8:30'), deliveryRow('01-13', time)];
    return checked(`${headings}\n${ROWS}${END}`, anAnswer({ stops })).faults;
  };
  expect([faultsOf('8-12'), faultsOf('7-12')]).toEqual([[], ['not_in_source stops[1].time_from']]);
});

it('reads a column for each order, and mixes no two', () => {
  const body = `Pickup 12.01.2027: Sägewerk Lohr, Mühlweg 3, 34117 Kassel

\tTruck 1\tTruck 2
Delivery\tBaustoffe Nord\tHolzmarkt Süd
Street\tDeichweg 9\tRingstraße 27
Town\t24103 Kiel\t86150 Augsburg${END}`;
  const actionFor = (street) => {
    const first = ['delivery', 'Delivery', 'Baustoffe Nord', street, '24103', 'Kiel', 'DE'];
    return checked(body, anAnswer({}, { orders: [anOrder({ stops: [pickupRow(), first] }), anOrder()] })).action;
  };
  expect([actionFor('Deichweg 9'), actionFor('Ringstraße 27')]).toEqual(['book', 'hold']);
});

it("keeps a table's empty corner for the model", () => {
  const mail = aMail(`\n \n\tPickup\tDelivery\n${ROWS}`);
  expect(composeTurn({ mail, turns: [], desk: EXAMPLE_DESK, chosen: [] })).toContain('>\n\n\tPickup\tDelivery');
});

it('gives each order the day of its own row, where an address recurs', () => {
  const row = (reference, day) => `${reference}\tHolzmarkt Süd\tRingstraße 27\t86150 Augsburg\t${day}.01.2027`;
  const body = `Pickup 12.01.2027: Sägewerk Lohr, Mühlweg 3, 34117 Kassel\n\n${row('A-701', 13)}\n${row('A-702', 14)}${END}`;
  const actionFor = (...days) => {
    const orders = days.map((day, i) =>
      anOrder({ ref: `A-70${i + 1}`, stops: [pickupRow(), deliveryRow(day).with(1, 'Holzmarkt')] }),
    );
    return checked(body, anAnswer({}, { orders })).action;
  };
  expect([actionFor('01-13', '01-14'), actionFor('01-14', '01-13')]).toEqual(['book', 'hold']);
});

it('reads the days below two addresses that share a row', () => {
  const body = `Pickup\tSägewerk Lohr Mühlweg 3 34117 Kassel\tDelivery\tHolzmarkt Süd Ringstraße 27 86150 Augsburg
Day\t12.01.2027\tDay\t13.01.2027${END}`;
  const actionFor = (day) => checked(body, anAnswer({ stops: [pickupRow(day), deliveryRow('01-13')] })).action;
  expect([actionFor('01-12'), actionFor('01-13')]).toEqual(['book', 'hold']);
});
