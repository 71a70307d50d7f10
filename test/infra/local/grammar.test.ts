import fc from 'fast-check';
import { expect, it } from 'vitest';
import { grammarOf } from '../../../infra/local/grammar.ts';
import { ANSWER, aQuestion } from '../../support/question.ts';

const { tool } = aQuestion();

/** Our grammars do not recurse, so each is a regular expression in other clothes. */
function regexOf(grammar: string): RegExp {
  const rules = Object.fromEntries(grammar.split('\n').map((line) => line.split(' ::= ')));
  const expand = (rule: string): string =>
    rule.replace(/"(?:\\.|[^"])*"|\[(?:\\.|[^\]])*\]|\{[\d,]+\}|[a-z]+| /g, (token) => {
      if (token.startsWith('"')) return `(?:${JSON.parse(token).replace(/[\\.*+?()[\]{}|]/g, '\\$&')})`;
      return rules[token] ? `(?:${expand(rules[token])})` : token.trim();
    });
  return new RegExp(`^${expand(rules.root)}$`);
}

const grammar = regexOf(grammarOf(tool.schema));
const withOrder = (order) => JSON.stringify({ ...ANSWER, orders: [order] });
const stop = (...rest) => ({ stops: [['pickup', 'From', '', '', '', 'Ulm', ...rest]] });

it('allows only what the schema accepts', () => {
  const isValid = (text) => tool.input.safeParse(JSON.parse(text)).success;
  fc.assert(fc.property(fc.stringMatching(grammar, { size: 'xsmall' }), isValid), { seed: 1, numRuns: 200 });
});

it.each([
  JSON.stringify(ANSWER),
  '{"summary": "Says \\"danke\\" – 谢谢", "intent": "other", "action": "no_order"}',
  withOrder(stop('DE')),
  withOrder({ ...stop('US-TX', '+2 (übermorgen)', 'open 7-15', 'A1'), temperature: '-18 C' }),
])('allows %s', (text) => {
  expect(text).toMatch(grammar);
});

it.each([
  ['a short row', withOrder(stop())],
  ['a long row', withOrder(stop('DE', '', '', '', ''))],
  ['a broken pattern', withOrder(stop('Germany'))],
  ['the action first', '{"action":"hold","summary":"","intent":"other"}'],
])('forbids %s', (_, text) => {
  expect(text).not.toMatch(grammar);
});

it.each([{ type: 'number' }, { type: 'string', pattern: '^\\w+$' }, { type: 'string', pattern: 'a' }])(
  'says so when it cannot hold to %j',
  (schema) => {
    expect(() => grammarOf(schema)).toThrow(/no grammar/);
  },
);
