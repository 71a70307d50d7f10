import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { addDays, dayThere, nearestWeek, weekdayOf } from '../../../shared/domain/calendar.ts';
import { aBody, anAnswer, checked, deliveryRow, pickupRow } from '../../support/orders.ts';

function withPickup(text, day, { time = '', locale = 'en-DE', receivedAt, ...rest } = {}) {
  const answer = anAnswer({ stops: [pickupRow(day, time), deliveryRow()] }, { locale, ...rest });
  const decision = checked(aBody({ pickup: text }), answer, { mail: receivedAt ? { receivedAt } : {} });
  return { ...decision, stop: decision.order.stops[0] };
}

describe('days', () => {
  it.each([
    ['12.01.2027', '01-12', 'de-DE', '2027-01-12'],
    ['Di 12.1.', 'tue 01-12', 'de-DE', '2027-01-12'],
    ['2027-01-12', '01-12', 'sv-SE', '2027-01-12'],
    ['20270112', '01-12', 'sv-SE', '2027-01-12'],
    ['12-Jan-2027', '01-12', 'en-GB', '2027-01-12'],
    ['12-01-27', '01-12', 'nl-NL', '2027-01-12'],
    ['01/12/27', '01-12', 'en-US', '2027-01-12'],
    ['Jan 12th', '01-12', 'en-US', '2027-01-12'],
    ['12 stycznia', '01-12', 'pl-PL', '2027-01-12'],
    ['martes 12 de enero', 'tue 01-12', 'es-ES', '2027-01-12'],
    ['le 1er février', '02-01', 'fr-FR', '2027-02-01'],
    ['12. Jänner', '01-12', 'de-AT', '2027-01-12'],
    ['1月12日', '01-12', 'ja-JP', '2027-01-12'],
    ['民國116年1月12日', '01-12', 'zh-TW', '2027-01-12'],
    ['202701120600', '01-12', 'nl-NL', '2027-01-12'],
    ['vendredi 15, pas jeudi 15 janvier', 'fri 01-15', 'fr-FR', '2027-01-15'],
    ['št 14.1.', 'thu 01-14', 'sk-SK', '2027-01-14'],
    ['v.2: tis', 'tue W2 (tis)', 'sv-SE', '2027-01-12'],
    ['dia 12, fechado 26/03', '01-12', 'pt-PT', '2027-01-12'],
    ['Weds 13th, closed 26/03', 'wed 01-13', 'en-GB', '2027-01-13'],
    ['mardi prochain le 12, fermé 26/03', 'tue 01-12', 'fr-FR', '2027-01-12'],
    ['2027. 01. 12.', '01-12', 'hu-HU', '2027-01-12'],
    ['Tuesday the 12th', 'tue 01-12', 'en-GB', '2027-01-12'],
    ['80101911/12.01.2027', '01-12', 'de-DE', '2027-01-12'],
    ['übermorgen', '+2 (übermorgen)', 'de-DE', '2027-01-06'],
    ['the day after tomorrow', '+2 (day after tomorrow)', 'en-GB', '2027-01-06'],
    ['w środę', 'wed (w środę)', 'pl-PL', '2027-01-06'],
    ['Tuesday next week', 'tue W+1 (Tuesday next week)', 'en-GB', '2027-01-12'],
    ['Dienstag KW 2', 'tue W2 (Dienstag KW 2)', 'de-DE', '2027-01-12'],
  ])('reads %s', (text, day, locale, date) => {
    const { faults, stop } = withPickup(text, day, { locale });
    expect([faults, stop.date, stop.date_to]).toEqual([[], date, undefined]);
  });

  it.each([
    ['KW 2', 'W2 (KW 2)', '2027-01-11', '2027-01-15'],
    ['12.-14.01.', '01-12..01-14', '2027-01-12', '2027-01-14'],
    ['Jan 12-14', '01-12..01-14', '2027-01-12', '2027-01-14'],
    ['by Friday', '..fri (Friday)', undefined, '2027-01-08'],
  ])('reads the range %s', (text, day, date, last) => {
    const { faults, stop } = withPickup(text, day);
    expect([faults, stop.date, stop.date_to]).toEqual([[], date, last]);
  });

  it.each([
    ['12.01.2027', '01-13', 'not_in_source'],
    ['12.01.2027', '12-01', 'not_in_source'],
    ['Friday', 'thu (Friday)', 'not_in_source'],
    ['tomorrow', '+2 (tomorrow)', 'not_in_source'],
    ['the day after tomorrow', '+1 (tomorrow)', 'not_in_source'],
    ['KW 2', 'W3 (KW 2)', 'not_in_source'],
    ['30.02.2027', '02-30', 'not_in_source'],
    ['Tue 06.01.', 'tue 01-06', 'conflict'],
    ['Tue 06.01.', '01-06', 'conflict'],
    ['Monday', 'mon (Monday)', 'ambiguous'],
    ['05/01/2027', '05-01', 'ambiguous'],
  ])('holds %s read as %s', (text, day, code) => {
    const { faults, stop } = withPickup(text, day);
    expect(faults[0]).toBe(`${code} stops[0].date`);
    expect(stop.date).toBeUndefined();
  });

  it('takes the year from the text, else the nearest', () => {
    expect(withPickup('12.01.2026', '01-12').faults).toEqual(['date_in_past stops[0].date']);
    expect(withPickup('3.1.', '01-03', { receivedAt: '2026-12-28T10:00:00+01:00' }).stop.date).toBe('2027-01-03');
  });

  it("counts from the sender's own day, and in quoted text from the day of that text", () => {
    expect(withPickup('tomorrow', '+1 (tomorrow)', { receivedAt: '2027-01-05T00:30:00+01:00' }).stop.date).toBe(
      '2027-01-06',
    );
    expect(withPickup('tomorrow', '+1 (tomorrow) @01-02').faults).toEqual(['date_in_past stops[0].date']);
  });

  it('takes ASAP for no date', () => {
    expect(withPickup('ASAP', '').faults).toEqual(['missing_field stops[0].date']);
  });

  it("finds no support in the other stop's day", () => {
    const answer = anAnswer({ stops: [pickupRow('01-14'), deliveryRow('01-14')] });
    for (const pickup of ['ASAP', '12.01.2027']) {
      expect(checked(aBody({ pickup, delivery: '14.01.2027' }), answer).faults).toEqual([
        'not_in_source stops[0].date',
      ]);
    }
  });

  it("finds no support in the order's own date", () => {
    const answer = anAnswer({ stops: [pickupRow('01-05'), deliveryRow()] });
    expect(checked(aBody({ top: 'order 5521 of 05.01.2027.' }), answer).faults).toEqual([
      'not_in_source stops[0].date',
    ]);
  });

  it('holds a delivery before its pickup', () => {
    const answer = anAnswer({ stops: [pickupRow(), deliveryRow('01-11')] });
    expect(checked(aBody({ delivery: '11.01.2027' }), answer).faults).toEqual(['conflict stops[1].date']);
  });

  it('counts a delivery from the stop before', () => {
    const dayOf = (text, day) =>
      checked(aBody({ delivery: text }), anAnswer({ stops: [pickupRow(), deliveryRow(day)] })).order.stops[1].date;
    expect(dayOf('next morning', 'prev+1 (next morning)')).toBe('2027-01-13');
    expect(dayOf('on Thursday', 'thu (Thursday)')).toBe('2027-01-14');
  });

  it('finds any day in the spelling of any locale, and no day beside it', () => {
    const locales = fc.constantFrom(
      'en-US',
      'en-GB',
      'de-DE',
      'fr-FR',
      'es-ES',
      'it-IT',
      'nl-NL',
      'pl-PL',
      'pt-PT',
      'cs-CZ',
      'tr-TR',
      'ja-JP',
      'el-GR',
      'ro-RO',
    );
    const styles = fc.constantFrom('full', 'long', 'medium');
    const property = fc.property(fc.integer({ min: 0, max: 150 }), locales, styles, (ahead, locale, dateStyle) => {
      const day = addDays('2027-01-04', ahead);
      const text = new Date(day).toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' });
      expect(withPickup(text, day.slice(5), { locale }).stop.date).toBe(day);
      expect(withPickup(text, addDays(day, 1).slice(5), { locale }).action).toBe('hold');
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('times', () => {
  it.each([
    ['7h30 - 16h00', '7:30-16', { time_from: '07:30', time_to: '16:00', time_kind: 'window' }],
    ['0800-1pm', '8-13', { time_from: '08:00', time_to: '13:00' }],
    ['1300HRS', '13', { time_from: '13:00', time_kind: 'appointment' }],
    ['1530PM', '15:30', { time_from: '15:30' }],
    ['3.30 PM', '15:30', { time_from: '15:30' }],
    ['1000', '10', { time_from: '10:00' }],
    ['bis 14 Uhr', '-14', { time_to: '14:00', time_kind: 'window' }],
    ['ore 8/10', '8-10', { time_from: '08:00', time_to: '10:00' }],
    ['ok\n[04/01/27 7:15] Ines: after 10', '10-', { time_from: '10:00' }],
    ['07:00\t12.01.2027 11:00', '7-11', { time_from: '07:00', time_to: '11:00' }],
    ['07:00:00 until 12 Jan 2027 11:00:00', '7-11', { time_from: '07:00', time_to: '11:00' }],
    ['10u', '10', { time_from: '10:00' }],
    ['efter kl. 12, kontor 7.30-16.00', '12-', { time_from: '12:00' }],
    ['klo 12-15.30', '12-15:30', { time_from: '12:00', time_to: '15:30' }],
    ['ab 8', '8-', { time_from: '08:00', time_kind: 'window' }],
    ['Warenannahme 7-15 Uhr', 'open 7-15', { time_from: '07:00', time_to: '15:00', time_kind: 'opening_hours' }],
    ['22:00-04:00', '22-4', { date: '2027-01-12', date_to: '2027-01-13', time_from: '22:00', time_to: '04:00' }],
    ['halb acht', '7:30', { time_from: '07:30' }],
  ])('reads %s', (text, time, expected) => {
    const { faults, stop } = withPickup(`12.01.2027 ${text}`, '01-12', { time, spelled: [['halb acht', '7:30']] });
    expect(faults).toEqual([]);
    expect(stop).toMatchObject(expected);
  });

  it.each(['9', '20', '8:30', '12', '3', '8-12'])('does not take 08:00 for %s', (time) => {
    expect(withPickup('12.01.2027 08:00', '01-12', { time }).faults).toEqual(['not_in_source stops[0].time_from']);
  });

  it('does not take the time of a chat line', () => {
    expect(withPickup('12.01.2027\n[04/01/27 7:15] Ines: thanks', '01-12', { time: '7:15' }).action).toBe('hold');
  });

  it('does not take the day on which a quoted mail was written', () => {
    expect(withPickup('ASAP\nOn 4 January 2027 at 07:15, Ines wrote:', '01-04').action).toBe('hold');
  });

  it('does not take one end of a range of days for the day', () => {
    const actionFor = (day) => withPickup('12.01.2027 - 13.01.2027', day).action;
    expect(['01-12..01-13', '01-12', '01-13'].map(actionFor)).toEqual(['book', 'hold', 'hold']);
  });

  it('does not take one end of a window for an appointment', () => {
    expect(withPickup('12.01.2027 08:00-11:30', '01-12', { time: '8' }).action).toBe('hold');
  });

  it("finds no support in the other stop's time", () => {
    const body = aBody({ pickup: '12.01.2027 08:00', delivery: '15:00' });
    const answer = anAnswer({ stops: [pickupRow('01-12', '15'), deliveryRow('', '8')] });
    expect(checked(body, answer).faults).toEqual([
      'not_in_source stops[0].time_from',
      'not_in_source stops[1].time_from',
    ]);
  });
});

describe('the calendar', () => {
  it('puts 1 January 2027 in week 53 of 2026', () => {
    expect(nearestWeek(53, '2027-01-01')).toBe('2026-12-28');
  });

  it('starts every week on a Monday', () => {
    const property = fc.property(fc.integer({ min: 1, max: 52 }), fc.nat(3000), (week, ahead) => {
      expect(weekdayOf(nearestWeek(week, addDays('2027-01-04', ahead)))).toBe(0);
    });
    fc.assert(property, { seed: 1 });
  });

  it("knows the sender's day", () => {
    expect(dayThere(new Date('2027-01-05T03:00:00Z'), '2027-01-04T08:00:00-06:00')).toBe('2027-01-04');
  });
});
