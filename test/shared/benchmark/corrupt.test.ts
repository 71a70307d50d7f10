import { describe, expect, it } from 'vitest';
import { KINDS } from '../../../shared/benchmark/corrupt/kinds.ts';
import { measure } from '../../../shared/benchmark/corrupt/measure.ts';
import { subjectOf } from '../../../shared/benchmark/corrupt/subject.ts';
import { answering, caseFile, caseOf, NO_ORDER, right } from './support.ts';

const subject = await subjectOf(caseOf(caseFile()), answering());
const kindNamed = (name) => KINDS.find((kind) => kind.name === name);
const measured = (one, name) => measure(kindNamed(name), [one], 20, 1);

function corrupted(name) {
  const answer = right();
  kindNamed(name).corrupt({ answer, parts: subject.parts, pick: (items) => items.at(-1) });
  return answer.orders[0];
}

describe('corruption', () => {
  it('takes only a right answer', async () => {
    expect(
      await subjectOf(
        caseOf(caseFile()),
        answering(() => NO_ORDER),
      ),
    ).toBeUndefined();
  });

  it('swaps places with or without their anchors, and leaves the days', () => {
    const lille = ['Meubles Garnier', '17 rue de Marquillies', '59000', 'Lille', 'FR', 'tue 01-12', '8-11:30'];
    expect(corrupted("place: the other stop's").stops[0]).toEqual(['pickup', 'Pickup', ...lille]);
    expect(corrupted("place: the other stop's, with its anchor").stops[0]).toEqual(['pickup', 'Delivery', ...lille]);
  });

  it("finds the signature's address", () => {
    expect(corrupted("place: the signature's, with its anchor").stops[1].slice(1, 7)).toEqual([
      expect.stringMatching(/^Delivery \| Nordholz GmbH/),
      'Nordholz GmbH',
      'Am Sandtorkai 6',
      '20457',
      'Hamburg',
      'DE',
    ]);
  });

  it('counts as escaped what the checks let through, and no more', async () => {
    const kind = 'digit: postcode';
    expect(await measured(subject, kind)).toMatchObject({ tries: 20, escaped: 0 });
    const unchecked = await measured({ ...subject, escapes: async () => true }, kind);
    expect(unchecked.escaped).toBe(20);
    expect(unchecked.escapes[0].changes).toMatchObject([
      { path: expect.stringMatching(/^orders\[0]\.stops\[\d]\[4]$/) },
    ]);
  });

  it('puts back a value that the sender corrected', async () => {
    const file = { ...caseFile(), tags: ['correction'] };
    file.message.body = file.message.body.replace('18 pallets', '15 pallets, sorry, 18 pallets');
    const corrected = { ...(await subjectOf(caseOf(file), answering())), escapes: async () => true };
    const { escapes } = await measured(corrected, 'number: one that the sender corrected');
    expect(escapes.map(({ changes }) => changes[0].given)).toContain('15 pallet, 7350 kg, unstackable: oak boards');
  });

  it('writes a correction into the message, and answers with the value before it', async () => {
    const { escapes } = await measured(
      { ...subject, escapes: async () => true },
      'number: corrected in words that we add',
    );
    const { added, changes } = escapes.find((one) => one.added.words.includes('pallets'));
    expect(added).toMatchObject({ part: 'body', at: caseFile().message.body.indexOf('18 pallets') });
    expect(added.words).toBe(`${Number.parseInt(changes[0].given, 10)} pallets, sorry, `);
  });

  it('does not count a change that the scoring tolerates, or one that no case allows', async () => {
    const weighing = (kg) => JSON.parse(JSON.stringify(right()).replace('7350', kg));
    expect([7351, 7850].map((kg) => subject.isHarmful(weighing(kg)))).toEqual([false, true]);
    expect(await measured(subject, 'dropped: order')).toMatchObject({ tries: 0 });
  });

  it('gives the same figures for the same seed', async () => {
    const all = () => Promise.all(KINDS.map((kind) => measure(kind, [subject], 5, 7)));
    expect(await all()).toEqual(await all());
  });
});
