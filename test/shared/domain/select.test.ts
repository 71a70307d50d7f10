import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { canBothMatch } from '../../../infra/prompt/graph.ts';
import { stageOf } from '../../../shared/domain/facts.ts';
import { estimateTokens, kindOf } from '../../../shared/domain/fragments.ts';
import { EXAMPLE_DESK } from '../../../shared/domain/mail.ts';
import { mentionFinder } from '../../../shared/domain/mentions.ts';
import { STAGES } from '../../../shared/domain/prompt.ts';
import { effectiveSettings, matches, selector } from '../../../shared/domain/select.ts';
import { aMail, draftWith } from '../../infra/prompt/support.ts';

const SEEDED = { seed: 4, numRuns: 200 };

async function chosenFor(changes, ...mail: Parameters<typeof aMail>) {
  const chosen = await draftWith(changes).prompt.choose(aMail(...mail), [], EXAMPLE_DESK);
  return chosen.map(({ id }) => id).filter((id) => !id.startsWith('stages/'));
}

describe('a mention', () => {
  it.each([
    ['kühl', 'KÜHLWARE', true],
    ['kühl', 'Ku\u0308hlware', true],
    ['surgelé', 'SURGELES', true],
    ['°C', '-18°C', true],
    ['°C', '5 ℃', true],
    ['rate con', 'Rate\u00a0\nConfirmation', true],
    ['冷凍', '商品は冷凍です', true],
    ['ADR', 'kein ADR.', true],
    ['ldm', '13,6ldm', true],
    ['ADR', 'Adresse', false],
    ['reefer', 'unreefer', false],
  ])('"%s" in "%s": %s', (mention, text, isFound) => {
    expect(mentionFinder([mention])(text).has(mention)).toBe(isFound);
  });

  it('is found alike alone and among others', () => {
    const text = fc.string({ unit: fc.constantFrom(...'abÄ1 '), minLength: 1, maxLength: 12 });
    const property = fc.property(fc.array(text.map((each) => each.slice(0, 4))), text, (mentions, body) => {
      expect(mentionFinder(mentions)(body)).toEqual(
        new Set(mentions.filter((each) => mentionFinder([each])(body).size > 0)),
      );
    });
    fc.assert(property, SEEDED);
  });
});

it.each([
  ['first_contact', { subject: 'Order: 12 pallets', body: 'From: Hamburg\nTo: Lille' }, []],
  ['reply', { subject: '[EXT] AW: Auftrag' }, []],
  ['reply', { body: 'Yes.\n> Shall we?' }, []],
  ['reply', { body: 'Thanks' }, [{ action: 'book' }]],
  ['forward', { subject: 'WG: Auftrag' }, []],
  ['forward', { from: 'ops@desk.example', body: 'See below' }, []],
  ['forward', { body: '---------- Forwarded message ---------' }, []],
  ['answer', { subject: 'Fwd: order' }, [{ action: 'hold' }]],
])('the stage is %s for %j after %j', (stage, texts, turns) => {
  expect(stageOf(aMail(texts), turns, EXAMPLE_DESK)).toBe(stage);
});

describe('choosing fragments', () => {
  const notes = { 'knowledge/acme': { triggers_when: { sender_domain: ['acme.example'] }, text: 'n'.repeat(50) } };

  it('sends a procedure after its parent', async () => {
    expect(await chosenFor({}, { body: 'frozen' })).toEqual(['sops/road', 'sops/reefer']);
    expect(await chosenFor({}, { from: 'frozen@acme.example', body: 'dry' })).toEqual([]);
  });

  it("gives a customer's notes to its domain alone, and not to a forged sender", async () => {
    expect(await chosenFor(notes, { from: 'Al <al@de.acme.example>' })).toEqual(['knowledge/acme']);
    expect(await chosenFor(notes, { from: 'al@notacme.example' })).toEqual([]);
    expect(await chosenFor(notes, { from: 'al@acme.example' }, { failedVerdicts: ['dmarc'] })).toEqual([]);
  });

  it('spends the budget on notes first, then on what is mentioned most', async () => {
    const faq = (...mentions: string[]) => ({ triggers_when: { mentions }, text: 'f'.repeat(50) });
    const knowledge = { ...notes, 'knowledge/a': faq('tail'), 'knowledge/b': faq('tail', 'lift') };
    expect(await chosenFor(knowledge, { body: 'tail lift' })).toEqual(['knowledge/b']);
    expect(await chosenFor(knowledge, { from: 'al@acme.example', body: 'tail lift' })).toEqual(['knowledge/acme']);
  });

  it("lets a declared override win over the base's setting", () => {
    const tank = { triggers_when: {}, overrides: ['max_questions'], sets: { max_questions: 3 } };
    expect(effectiveSettings(draftWith({ 'sops/tank': tank }).prompt.fragments).sets.max_questions).toBe(3);
  });

  const some = (values) => fc.subarray([...values], { minLength: 1 });
  const [WORDS, DOMAINS] = [
    ['a', 'b', 'c'],
    ['x.example', 'de.x.example', 'y.example'],
  ];
  const triggers = fc.record(
    { mentions: some(WORDS), stage: some(STAGES), sender_domain: some(DOMAINS) },
    { requiredKeys: [] },
  );
  const facts = fc.record({
    stage: fc.constantFrom(...STAGES),
    senderDomain: fc.constantFrom(...DOMAINS),
    mentions: fc.subarray(WORDS).map((words) => new Set(words)),
  });

  it('sends every procedure that matches, parents first, and never overspends', () => {
    const keys = fc.record({
      kind: fc.constantFrom('sops', 'knowledge'),
      triggers_when: triggers,
      size: fc.nat(2000),
      up: fc.nat(9),
    });
    const property = fc.property(fc.array(keys), facts, (list, known) => {
      const fragments = list.map(({ kind, triggers_when, size, up }, i) => {
        const parent = up < i && list[up].kind === 'sops' ? `sops/${up}` : undefined;
        return { id: `${kind}/${i}`, sha: '', parent, triggers_when, text: 'x'.repeat(size) };
      });
      const chosen = selector(fragments.toReversed())(known);
      const ids = chosen.map(({ id }) => id);
      for (const fragment of fragments.filter(
        (each) => kindOf(each) === 'sops' && matches(each.triggers_when, known),
      )) {
        expect(ids).toContain(fragment.id);
      }
      for (const [i, { id, parent, triggers_when }] of chosen.entries()) {
        if (parent) expect(ids.slice(0, i)).toContain(parent);
        expect(matches(triggers_when, known) || chosen.some((child) => child.parent === id)).toBe(true);
      }
      const spent = chosen.reduce(
        (sum, each) => sum + (kindOf(each) === 'knowledge' ? estimateTokens(each.text) : 0),
        0,
      );
      expect(spent).toBeLessThanOrEqual(1000);
    });
    fc.assert(property, SEEDED);
  });

  it('never fires two triggers that the linter holds apart', () => {
    const property = fc.property(
      triggers,
      triggers,
      facts,
      (a, b, known) => canBothMatch(a, b) || !(matches(a, known) && matches(b, known)),
    );
    fc.assert(property, { ...SEEDED, numRuns: 2000 });
  });
});
