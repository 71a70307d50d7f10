import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { run as bench } from '../../../infra/cli/bench.ts';
import { run as addCase } from '../../../infra/cli/case.ts';
import { openEnvironment } from '../../../infra/cli/environment.ts';
import { UsageError } from '../../../infra/cli/usage.ts';
import { serve } from '../../../infra/local/serve.ts';
import { take } from '../../../shared/pipeline/take.ts';
import { answering, caseFile, right } from '../../shared/benchmark/support.ts';

const folder = mkdtempSync(join(tmpdir(), 'bench-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, text) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

const lines = (name, ...values) => file(name, values.map((value) => JSON.stringify(value)).join('\n'));

async function cli(command, ...args) {
  const log = vi.spyOn(console, 'log').mockReturnValue();
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  try {
    const code = await command(args);
    return { code, stdout: log.mock.calls.join('\n'), stderr: write.mock.calls.join('') };
  } finally {
    vi.restoreAllMocks();
  }
}

const CASE = lines('cases/one.json', caseFile());
const RIGHT = lines('right.jsonl', { id: 'm88213', answer: right() });
const NO_PRICE = lines('no-price.jsonl', {
  id: 'm88213',
  answer: { ...right(), orders: [{ ...right().orders[0], price: undefined }] },
});
const score = (...args) => cli(bench, ...args, '--runs', join(folder, 'runs'));

describe('bench', () => {
  it('leads with the harms, lists a failure unless quiet, and gates on the share booked when asked', async () => {
    const { code, stdout } = await score(CASE, '--answers', NO_PRICE);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^Measure.*\nWrong bookings +0 of 1/);
    expect(stdout).toContain('orders[0].price.amount missed: expected 1290, given nothing');
    const quiet = await score(CASE, '--answers', NO_PRICE, '--quiet', '--min-booked', '95');
    expect(quiet).toMatchObject({ code: 1, stdout: expect.not.stringContaining('m88213') });
  });

  it('fails for a wrong booking, and for a case without an answer', async () => {
    const elsewhere = lines('elsewhere.json', caseFile('88213', { stops: [{ city: 'Kiel' }, { city: 'Lille' }] }));
    const wrong = await score(elsewhere, '--answers', RIGHT, '--json');
    expect([wrong.code, JSON.parse(wrong.stdout).summary.wrong_bookings.count]).toEqual([1, 1]);
    const unanswered = await score(lines('other.json', caseFile('70001')), '--answers', RIGHT);
    expect(unanswered).toMatchObject({ code: 1, stdout: expect.stringContaining('m70001: call failed') });
  });

  it('exports only the requests that are not answered yet', async () => {
    const { id, request_sha } = JSON.parse((await score(CASE, '--dry-run')).stdout);
    const answers = lines('hashed.jsonl', { id, request_sha, answer: right() });
    expect(await score(CASE, '--dry-run', '--answers', answers)).toMatchObject({ code: 0, stdout: '' });
    expect((await score(CASE, '--dry-run', '--answers', answers, '--desk', 'Other')).stdout).toContain(id);
  });

  it('compares two runs, and holds one against a pinned baseline', async () => {
    const [a, b, baseline] = ['a.json', 'b.json', 'baseline.json'].map((name) => join(folder, name));
    await cli(bench, 'pin', CASE, '--answers', RIGHT, '--baseline', baseline);
    expect((await score(CASE, '--answers', RIGHT, '--baseline', baseline, '--out', a)).code).toBe(0);
    expect((await score(CASE, '--answers', NO_PRICE, '--baseline', baseline, '--out', b)).code).toBe(1);
    expect((await cli(bench, 'compare', a, b)).stdout).toMatch(
      /0 fixed and 1 broken.*chance[\s\S]*Broken: 1\n +m88213/,
    );
  });

  it('reads a case as Notepad saves it', async () => {
    const saved = file('notepad.json', Buffer.from(`\ufeff${JSON.stringify(caseFile(), null, 2)}`, 'utf16le'));
    expect((await score(saved, '--answers', RIGHT, '--min-booked', '100')).code).toBe(0);
  });

  it.each([
    [[join(folder, 'nowhere')], /no file or folder/],
    [[lines('typo.json', { ...caseFile(), expected: { action: 'Book' } })], /expected.action must be book or/],
    [[lines('day.json', caseFile('1', { stops: [{ date: '12.01.2027' }] }))], /stops\[0].date must be YYYY-MM-DD/],
    [['compare', CASE, CASE], /not a benchmark run/],
  ])('names what is wrong with a call', async (args, message) => {
    const error = await cli(bench, ...args).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toMatch(message);
  });
});

describe('in an environment', async () => {
  const { aws } = await serve({ ...answering(), port: 0, batchSize: 1 });
  afterAll(() => aws.close());
  const env = ['--env', `local:${new URL(aws.endpoint).port}`];
  const { store } = await openEnvironment(env[1]);
  const body = JSON.stringify(caseFile().message);
  const [{ result }] = await take({ body, enqueuedAt: '2027-01-04T08:00:00Z' }, { ...answering(), store });
  const add = (...args) => cli(addCase, 'add', result.result_id, ...env, ...args);

  it('turns a corrected result into a case, which is then scored and pinned', async () => {
    await add('--set', 'orders[0].stops[1].postcode=05900', '--set', 'orders[0].price=null');
    const { cases } = JSON.parse((await score(CASE, ...env, '--answers', RIGHT, '--json')).stdout);
    expect(cases[0]).toMatchObject({ id: `desk/${result.result_id}`, confirmed: ['wrong_booking'] });
    expect(cases[0].score.faults).toMatchObject([{ expected: '05900', given: '59000' }, { outcome: 'invented' }]);
    await cli(bench, 'pin', CASE, ...env, '--answers', RIGHT);
    expect((await score(CASE, ...env, '--answers', RIGHT)).code).toBe(0);
  });

  it('writes a case to a file, and never over one', async () => {
    const out = join(folder, 'mine.json');
    await add('--out', out);
    expect(JSON.parse(readFileSync(out, 'utf8')).message).toEqual(caseFile().message);
    expect((await score(out, '--answers', RIGHT, '--min-booked', '100')).code).toBe(0);
    await expect(add('--out', out)).rejects.toThrow('exists already');
  });

  it.each([
    ['orders[0].stops[0].town=Kiel', 'there is no "town"'],
    ['orders[0].stops[0].date=12.01.2027', 'YYYY-MM-DD'],
    ['orders[0].totals.weight_kg=7,350', 'a number'],
    ['orders[5].reference=1', 'there is no "5"'],
  ])('refuses the correction %s', async (correction, message) => {
    await expect(add('--set', correction)).rejects.toThrow(message);
  });
});
