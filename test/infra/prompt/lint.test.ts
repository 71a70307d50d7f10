import { describe, expect, it } from 'vitest';
import { declared } from '../../../infra/prompt/compile.ts';
import { annotation } from '../../../infra/prompt/finding.ts';
import { lint } from '../../../infra/prompt/lint.ts';
import { parseFiles } from '../../../infra/prompt/load.ts';
import { UNRELEASED } from '../../../infra/prompt/lock.ts';
import { DEFAULT_MODEL_ID, MODELS } from '../../../shared/aws/models.ts';
import { generatedFragments } from './generated-fragments.ts';
import { draftWith, type Fragments } from './support.ts';

function findings(changes?: Fragments) {
  const { sources, prompt } = draftWith(changes);
  return lint(sources, prompt);
}

const when = 'triggers_when: { mentions: [tank] }';
const tank = (...lines: string[]) => ({ 'sops/tank': ['id: sops/tank', ...lines].join('\n') });
const setter = (value: number, triggers_when: object, rest = {}) => ({
  triggers_when,
  sets: { prefix_tokens: value },
  ...rest,
});

describe('lint', () => {
  it.each<[string, Fragments, string, string, RegExp]>([
    ['a missing parent', tank(when, 'parent: sops/raod'), 'missing-parent', 'sops/tank.yaml:3', /mean "sops\/road"/],
    [
      'a missing requirement',
      tank(when, 'requires: [sops/refer]'),
      'missing-fragment',
      'sops/tank.yaml:3',
      /"sops\/reefer"/,
    ],
    [
      'a cycle',
      { 'sops/road': { parent: 'sops/reefer' } },
      'cycle',
      'sops/reefer.yaml:2',
      /reefer → sops\/road → sops\/reefer/,
    ],
    [
      'a repeated id',
      { 'sops/copy': '# a copy\nid: sops/road' },
      'repeated-id',
      'sops/copy.yaml:2',
      /sops\/road.yaml has/,
    ],
    ["an id that is not the file's", { 'sops/tank': 'id: sops/silo' }, 'wrong-id', 'sops/tank.yaml:1', /"sops\/tank"/],
    ['a misspelt key', tank('trigger_when: {}'), 'unknown-key', 'sops/tank.yaml:2', /mean "triggers_when"/],
    [
      'a misspelt inner key',
      tank('triggers_when:', '  mention: [x]'),
      'unknown-key',
      'sops/tank.yaml:3',
      /mean "mentions"/,
    ],
    ['an unknown stage', tank('triggers_when: { stage: [replay] }'), 'bad-value', 'sops/tank.yaml:2', /mean "reply"/],
    [
      'a number as a mention',
      tank('triggers_when: { mentions: [1203] }'),
      'bad-value',
      'sops/tank.yaml:2',
      /in quotes/,
    ],
    ['an empty file', { 'sops/tank': '' }, 'bad-value', 'sops/tank.yaml:1', /keys with values/],
    ['broken YAML', tank(when, 'text: Note: this'), 'yaml', 'sops/tank.yaml:3', /quote text/],
    ['a key given twice', tank(when, when), 'yaml', 'sops/tank.yaml:3', /unique/],
    ['another encoding', tank(when, 'text: k\ufffdhl'), 'encoding', 'sops/tank.yaml:3', /UTF-8/],
    ['an orphan', tank('text: Tanks.'), 'orphan', 'sops/tank.yaml:1', /never fire/],
    [
      'knowledge that never fits',
      { 'knowledge/faq': { text: 'word '.repeat(40), triggers_when: {} } },
      'orphan',
      'knowledge/faq.yaml:2',
      /budget for knowledge is 20/,
    ],
    [
      'an undeclared override',
      tank(when, 'sets:', '  max_questions: 3'),
      'undeclared-override',
      'sops/tank.yaml:4',
      /to 3, and base\/desk.* sets 1.*overrides: \[max_questions\]/,
    ],
    [
      'an override of nothing',
      tank(when, 'overrides: [max_questions]'),
      'idle-override',
      'sops/tank.yaml:3',
      /no value/,
    ],
    [
      'two values for one setting',
      { 'sops/a': setter(1, { mentions: ['a'] }), 'sops/b': setter(2, { mentions: ['b'] }) },
      'conflicting-settings',
      'sops/b.yaml:6',
      /sops\/a/,
    ],
    [
      'two wordings of one question',
      tank(when, 'ask: { temperature: { en: Warm? } }'),
      'conflicting-settings',
      'sops/tank.yaml:3',
      /sops\/reefer/,
    ],
    [
      'a conflict with an inherited fragment',
      tank(when, 'conflicts_with: [sops/road]'),
      'conflict',
      'sops/tank.yaml:3',
      /both/,
    ],
    [
      'stages that overlap',
      { 'stages/other': { triggers_when: { stage: ['reply'] } } },
      'stage-overlap',
      'stages/other.yaml:2',
      /stages\/known/,
    ],
    [
      'a stage left out',
      { 'stages/known': { triggers_when: { stage: ['reply'] } } },
      'stage-gap',
      'stages/known.yaml:2',
      /"answer"/,
    ],
    [
      'must_collect of no such thing',
      tank(when, 'must_collect: [temprature]'),
      'dead-must-collect',
      'sops/tank.yaml:3',
      /mean "temperature"/,
    ],
    [
      'must_collect without wording',
      tank(when, 'applies_to: any', 'must_collect: [price]'),
      'dead-must-collect',
      'sops/tank.yaml:4',
      /ask.price.en/,
    ],
    [
      'must_collect for no order',
      tank(when, 'must_collect: [price]', 'ask: { price: { en: Price? } }'),
      'dead-must-collect',
      'sops/tank.yaml:3',
      /applies_to/,
    ],
    [
      'a forbidden phrase',
      tank(when, 'ask:', '  opening:', '    en: We  CONFIRM it.'),
      'forbidden-phrase',
      'sops/tank.yaml:5',
      /"we confirm"/,
    ],
    [
      'a placeholder in the prefix',
      { 'base/more': { text: 'You work for {{desk}}.' } },
      'variable-prefix',
      'base/more.yaml:2',
      /{{desk}}/,
    ],
    [
      'a date in the prefix',
      { 'base/more': { text: 'Today is 2027-03-01.' } },
      'variable-prefix',
      'base/more.yaml:2',
      /would vary/,
    ],
    [
      'a trigger in the prefix',
      { 'base/more': { triggers_when: { stage: ['reply'] } } },
      'variable-prefix',
      'base/more.yaml:2',
      /no trigger/,
    ],
    [
      'a prefix that leans on a procedure',
      { 'base/more': { requires: ['sops/road'] } },
      'variable-prefix',
      'base/more.yaml:2',
      /sops\/road/,
    ],
    [
      'a prefix over its budget',
      { 'base/more': { sets: { prefix_tokens: 100 } } },
      'prefix-too-long',
      'base/more.yaml:3',
      /budget is 100/,
    ],
  ])('finds %s, with its place and mend', (_, changes, rule, place, words) => {
    const found = findings(changes).map((f) => [f.severity, f.rule, `${f.file}:${f.line}`, `${f.problem} ${f.mend}`]);
    expect(found).toEqual([['error', rule, place, expect.stringMatching(words)]]);
  });

  it('finds a prefix that is too short for the chosen model to cache', () => {
    const [model] = Object.entries(MODELS).find(([, { cacheMinimum }]) => cacheMinimum >= 4096);
    const { sources, prompt } = draftWith();
    expect(lint(sources, prompt, { modelId: DEFAULT_MODEL_ID })).toEqual([]);
    expect(lint(sources, prompt, { modelId: `eu.${model}` })).toMatchObject([{ rule: 'prefix-too-short' }]);
  });

  it.each<[string, Fragments]>([
    ['a declared override', tank(when, 'overrides: [max_questions]', 'sets: { max_questions: 3 }')],
    [
      'two values kept apart by language',
      { 'sops/a': setter(1, { language: ['de'] }), 'sops/b': setter(2, { language: ['fr'] }) },
    ],
    [
      'two values with a declared winner',
      { 'sops/a': setter(1, {}), 'sops/b': setter(2, {}, { overrides: ['prefix_tokens'] }) },
    ],
    ['a conflict kept apart by stage', tank('triggers_when: { stage: [reply] }', 'conflicts_with: [stages/new]')],
  ])('passes %s', (_, changes) => {
    expect(findings(changes)).toEqual([]);
  });

  it('knows that a subdomain fires with its domain', () => {
    const [a, b] = [setter(1, { sender_domain: ['acme.example'] }), setter(2, { sender_domain: ['de.acme.example'] })];
    expect(findings({ 'sops/a': a, 'sops/b': b })).toMatchObject([{ rule: 'conflicting-settings' }]);
  });

  it('passes the generated prompt of the scale benchmark', () => {
    const { sources, prompt } = declared(parseFiles(generatedFragments(100)), UNRELEASED);
    expect(prompt.fragments).toHaveLength(100);
    expect(lint(sources, prompt)).toEqual([]);
  });

  it('keeps a GitHub annotation on one line, whatever the YAML holds', () => {
    const [finding] = findings(tank('"a\\n::error::b": 1'));
    expect(annotation(finding, 'p')).toMatch(
      /^::error file=p\/sops\/tank.yaml,line=2,title=[^\n]+::"a%0A::error::b"[^\n]+$/,
    );
  });
});

it('gives a fragment the same hash however an editor saved it', () => {
  const typed = `id: sops/tank\n${when}\ntext: |\n  Kühl.\n  Two.\n`;
  const saved = [
    typed,
    `\ufeff${typed}`,
    typed.normalize('NFD'),
    typed.replaceAll('\n', '\r\n'),
    `---\n# Tanks\n${typed}\n\n`,
    `text: "Kühl.\\nTwo."\n${when}\nid: sops/tank`,
  ];
  const drafts = saved.map((text) => draftWith({ 'sops/tank': text }));
  expect(drafts.flatMap(({ sources }) => sources.findings)).toEqual([]);
  expect(new Set(drafts.map(({ prompt }) => prompt.sha)).size).toBe(1);
});
