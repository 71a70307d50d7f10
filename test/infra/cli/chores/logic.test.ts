import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { differences } from '../../../../infra/cli/chores/differences.ts';
import { openHolds } from '../../../../infra/cli/chores/open-holds.ts';
import { names } from '../../../../infra/cli/chores/sources.ts';
import { csvOf } from '../../../../infra/cli/chores/spreadsheet.ts';

const result = (result_id, action, orderIds, relates_to = [], intent = 'new_order') => ({
  ...{ result_id, action, intent, relates_to, reasons: [] },
  orders: orderIds.map((order_id) => ({ order_id, stops: [] })),
});
const open = (...results) => openHolds(results, new Set()).map(({ result_id }) => result_id);

describe('an open hold', () => {
  it('gives way to the hold that carries its order on', () => {
    expect(open(result('a', 'hold', ['1']), result('b', 'hold', ['1'], ['a']))).toEqual(['b']);
  });

  it('stays while one of its orders is not completed', () => {
    expect(open(result('a', 'hold', ['1', '2']), result('b', 'book', ['1'], ['a']))).toEqual(['a']);
  });

  it('stays beside its amendment, and a cancellation beside the order that it overtook', () => {
    expect(open(result('a', 'hold', ['1']), result('b', 'hold', ['1'], ['a'], 'amendment'))).toEqual(['a', 'b']);
    expect(open(result('a', 'hold', ['1'], [], 'cancellation'), result('b', 'hold', ['1'], ['a']))).toEqual(['a', 'b']);
  });

  it('ends when its message is forgotten', () => {
    expect(open({ ...result('a', 'hold', ['1']), id: 'a' })).toEqual([]);
  });

  it('is not hidden by a turn that arrived at the same moment', () => {
    expect(open(result('a', 'hold', ['1'], ['b']), result('b', 'hold', ['1'], ['a']))).toEqual(['a', 'b']);
  });
});

it('no text becomes a formula or a further cell, with a comma or a semicolon as the separator', () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@;," \t\r\na1＝') });
  fc.assert(
    fc.property(text, (cell) => {
      const csv = csvOf([['x', cell]]);
      const rows = parse(csv, { bom: true });
      expect(rows).toEqual([['x', expect.any(String)]]);
      expect(rows[0][1]).not.toMatch(/^\s*[=+\-@＝]/);
      for (const piece of csv.split(';').slice(1)) expect(piece).not.toMatch(/^[\s"]*[=+\-@＝]/);
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('a replay differs in what a dispatcher acts on, not in wording', () => {
  const reading = (order) => ({ ...result('a', 'book', []), orders: [{ stops: [], ...order }] });
  expect(differences(reading({ notes: 'Call first' }), reading({ notes: 'Phone ahead' }))).toEqual([]);
  expect(differences(reading({ tail_lift: true }), reading({}))).toEqual(['orders[0].tail_lift: true → none']);
});

it.each([
  ['Write to Ola+1@fjord.example.', true],
  ['"Regards\\nola+1@fjord.example"', true],
  ['nola+1@fjord.example', false],
  ['ola+1@fjord.example.org', false],
  ['olaa1@fjord.example', false],
])('tells whether %s names ola+1@fjord.example', (text, isNamed) => {
  expect(names(text, 'ola+1@fjord.example')).toBe(isNamed);
});
