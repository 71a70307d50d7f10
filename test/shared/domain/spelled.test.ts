import fc from 'fast-check';
import { toCardinal as de } from 'n2words/de-DE';
import { toCardinal as en } from 'n2words/en-US';
import { toCardinal as es } from 'n2words/es-ES';
import { toCardinal as fr } from 'n2words/fr-FR';
import { toCardinal as pl } from 'n2words/pl-PL';
import { describe, expect, it } from 'vitest';
import { credible } from '../../../shared/domain/checks/spelled.ts';
import { aBody, anAnswer, checked } from '../../support/orders.ts';

const stands = (words, reading, language) => credible([[words, `${reading}`]], language).length === 1;

describe('a reading of number words', () => {
  it.each([
    ['en', 'eleven thousand two hundred', '11200', '1200'],
    ['en', 'fifteen hundred', '1500', '15000'],
    ['en', 'nine forty', '940', '904'],
    ['en', 'six one one oh nine', '61109', '61019'],
    ['en', 'fourteen pallets', '14', '40'],
    ['en', 'two dozen', '24', '36'],
    ['en', 'eighteen below zero', '-18', '-80'],
    ['en', 'two thirty in the afternoon', '14:30', '14:13'],
    ['en', 'quarter to five', '16:45', '15:45'],
    ['en', 'half eight', '8:30', '6:30'],
    ['en', 'ten past one', '13:10', '13:15'],
    ['de', 'halb acht', '7:30', '8:30'],
    ['de', 'vierundzwanzig', '24', '42'],
    ['nl', 'tien over half drie', '14:40', '15:40'],
    ['fr', 'quatre-vingt-dix', '90', '80'],
    ['fr', 'huit heures et quart', '8:15', '6:15'],
    ['es', 'treinta y tres', '33', '23'],
    ['pl', 'dwadzieścia dwie', '22', '33'],
    ['zh', '下午两点', '14:00', '16:00'],
    ['zh', '十八', '18', '8'],
  ])('in %s takes "%s" for %s and not for %s', (language, words, right, wrong) => {
    expect([stands(words, right, language), stands(words, wrong, language)]).toEqual([true, false]);
  });

  it.each([
    ['fr', 'une vingtaine', '20'],
    ['de', 'eine halbe Tonne', '0.5'],
    ['en', 'noon', '12:00'],
    ['en', 'ten tents', '10'],
    ['fi', 'kaksitoista', '12'],
  ])('stands where the words do not speak against it: %s "%s"', (language, words, reading) => {
    expect(stands(words, reading, language)).toBe(true);
  });

  it('never refuses a number that is spelled properly, and refuses the next one under a thousand', () => {
    const language = fc.constantFrom(...Object.entries({ de, en, es, fr, pl }));
    const property = fc.property(language, fc.integer({ min: 2, max: 45_000 }), ([code, spell], value) => {
      expect(stands(spell(value), value, code)).toBe(true);
      expect(stands(spell(2 + (value % 98)), 3 + (value % 98), code)).toBe(false);
    });
    fc.assert(property, { seed: 7, numRuns: 400 });
  });

  it('holds the order when it is wrong', () => {
    const answer = anAnswer({ goods: ['40 pallet'] }, { spelled: [['fourteen', '40']] });
    expect(checked(aBody({ load: 'fourteen pallets' }), answer).faults).toContain('not_in_source goods[0].quantity');
  });
});
