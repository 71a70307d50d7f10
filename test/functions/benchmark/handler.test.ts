import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { createHandler } from '../../../functions/benchmark/handler.ts';
import { pinBaseline } from '../../../shared/benchmark/archive.ts';
import { memoryStore } from '../../../shared/pipeline/store.ts';
import { answering, caseFile, caseOf, right } from '../../shared/benchmark/support.ts';

const casesFolder = mkdtempSync(join(tmpdir(), 'cases-'));
writeFileSync(join(casesFolder, 'one.json'), JSON.stringify(caseFile('70001')));
afterAll(() => rmSync(casesFolder, { recursive: true }));

let minute = 0;

/** Gives the line that the function logged, with the run that it wrote. */
async function invoke({ bucket = memoryStore(), answer, prompt, ...rest } = {}) {
  const services = answering(answer);
  const now = new Date(Date.UTC(2027, 0, 5, 3, minute++));
  const pipeline = { ...services, prompt: { ...services.prompt, ...prompt }, now: () => now };
  const settings = { casesFolder, maxUsd: 1, tokensPerMinute: 1e9 };
  const handler = createHandler({ pipeline, bucket, environment: 'dev', settings, ...rest });
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    const { run } = await handler({}, { getRemainingTimeInMillis: () => 900_000 });
    return { ...JSON.parse(write.mock.lastCall[0]), run: JSON.parse(await bucket.get(run)), asked: services.asked };
  } finally {
    write.mockRestore();
  }
}

describe('the benchmark function', () => {
  it("runs the bundled cases and the desk's, and writes only the run and its report", async () => {
    const bucket = memoryStore();
    await bucket.putIfAbsent('benchmark/cases/ours.json', JSON.stringify(caseFile('70002')));
    const write = vi.spyOn(bucket, 'putIfAbsent');
    expect(await invoke({ bucket })).toMatchObject({
      run: { cases: [{ id: 'desk/ours' }, { id: 'm70001' }] },
      BenchmarkAccuracy: 100,
      BenchmarkWrongBookings: 0,
      BenchmarkStoppedShort: 0,
      BenchmarkFinished: 1,
    });
    expect(write.mock.calls.map(([key]) => key.replace(/[^/]+\./, '*.'))).toEqual([
      'benchmark/runs/*.json',
      'benchmark/runs/*.html',
    ]);
  });

  it("reads the desk's cases as written to that desk, and the bundled ones as written to the example's", async () => {
    const bucket = memoryStore();
    await bucket.putIfAbsent('benchmark/cases/ours.json', JSON.stringify(caseFile('70002')));
    const { asked } = await invoke({ bucket, desk: { name: 'Acme Haulage', domains: ['acme.example'] } });
    expect(asked.filter(({ text }) => text.includes('Acme Haulage'))).toMatchObject([{ messageId: 'm70002' }]);
  });

  it('counts a lost field only against a pinned baseline, and never moves that baseline', async () => {
    const bucket = memoryStore();
    const answer = () => ({ ...right('70001'), orders: [{ ...right('70001').orders[0], price: undefined }] });
    expect(await invoke({ bucket, answer })).toMatchObject({ BenchmarkRegressions: 0, BenchmarkAccuracy: 0 });
    const cases = { [caseOf(caseFile('70001')).sha]: { runs: 16 } };
    await pinBaseline(
      { format: 1, pinned_at: '2027-01-04T08:00:00.000Z', prompt_version: '1', prompt_sha: 'a', model_id: 'm', cases },
      bucket,
    );
    for (const _ of [1, 2]) expect((await invoke({ bucket, answer })).BenchmarkRegressions).toBe(1);
  });

  it('clears no alarm with a run that did not check every case', async () => {
    const line = await invoke({ answer: () => Promise.reject(new Error('throttled')) });
    expect(line).toMatchObject({ BenchmarkStoppedShort: 1, failed_calls: 1 });
    expect(line).not.toHaveProperty('BenchmarkWrongBookings');
  });

  it('goes on past a broken case of the desk, names it, and counts the run as unfinished', async () => {
    const bucket = memoryStore();
    await bucket.putIfAbsent('benchmark/cases/bad.json', '{');
    expect(await invoke({ bucket })).toMatchObject({
      BenchmarkStoppedShort: 1,
      BenchmarkAccuracy: 100,
      run: { warnings: [expect.stringContaining('bad.json')] },
    });
  });

  it('notices a version that first ran with another hash, until that hash is back', async () => {
    const bucket = memoryStore();
    const seen = [];
    for (const sha of ['aaa', 'bbb', 'aaa']) seen.push((await invoke({ bucket, prompt: { sha } })).VersionReused);
    expect(seen).toEqual([0, 1, 0]);
  });

  it.each([
    ['runs the same', async () => ({ prompt_sha: 'aaa', model_id: 'test-model' }), 0],
    ['runs another model', async () => ({ prompt_sha: 'aaa', model_id: 'other' }), 1],
    ['does not answer', () => Promise.reject(new Error('down')), 1],
  ])('reports an extractor that %s', async (_, describeExtractor, differs) => {
    expect((await invoke({ describeExtractor, prompt: { sha: 'aaa' } })).ExtractorNotBenchmarked).toBe(differs);
  });
});
