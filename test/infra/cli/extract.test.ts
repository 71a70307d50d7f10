import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { Refusal, startModelEndpoint } from '../../../infra/local/model-endpoint.ts';
import { DEFAULT_MODEL_ID } from '../../../shared/aws/models.ts';
import { png } from '../../shared/reading/support.ts';
import { startHub } from '../../support/hub.ts';
import { ANSWER } from '../../support/question.ts';

const LAUNCHER = resolve('infra/cli/launch.js');
const REFERENCE = resolve('test/fixtures/reference-message.json');
const MESSAGE = JSON.parse(readFileSync(REFERENCE, 'utf8'));
const folder = mkdtempSync(join(tmpdir(), 'extract-'));
const hub = await startHub();

afterAll(() => {
  hub.close();
  rmSync(folder, { recursive: true });
});

/** Runs the command as it is installed, beside a hub that refuses every download. */
function cli(args: string[], variables = {}) {
  const env = { ...process.env, HF_ENDPOINT: hub.url, XDG_CACHE_HOME: join(folder, 'cache'), ...variables };
  return new Promise((done) => {
    execFile('node', [LAUNCHER, ...args], { cwd: folder, env }, (error, stdout, stderr) => {
      done({ code: error?.code ?? 0, stdout, stderr });
    });
  });
}

const linesOf = ({ stdout }) =>
  stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

function jsonl(name: string, ...values: unknown[]): string {
  writeFileSync(join(folder, name), values.map((value) => JSON.stringify(value)).join('\n'));
  return name;
}

const ANSWERS = jsonl('answers.jsonl', { id: 'reference', answer: ANSWER });

describe('extract', () => {
  it('prints a table and writes a page', async () => {
    const { code, stdout } = await cli(['extract', REFERENCE, '--answers', ANSWERS, '--html', 'pages/a.html']);
    expect(code).toBe(0);
    expect(stdout).toMatch(/reference +book +Nordholz GmbH +88213 +Hamburg > Lille +2027-01-12 +7350 kg/);
    expect(readFileSync(join(folder, 'pages/a.html'), 'utf8')).toContain('Billbrookdeich 44');
  });

  it('takes the answer to an exported request, and refuses it once the request has changed', async () => {
    const [{ id, request_sha }] = linesOf(await cli(['extract', REFERENCE, '--dry-run']));
    const args = ['extract', REFERENCE, '--json', '--answers', jsonl('sha.jsonl', { id, request_sha, answer: ANSWER })];
    const fresh = await cli(args);
    expect(fresh).toMatchObject({ code: 0, stderr: expect.not.stringContaining('AWS') });
    expect(linesOf(fresh)).toMatchObject([{ action: 'book', provenance: { request_sha } }]);
    const stale = await cli([...args, '--desk', 'Acme']);
    expect(stale).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(request_sha) });
  });

  it('goes on past inputs that get no result, names each, and exits with 1', async () => {
    const messages = jsonl('mixed.jsonl', {}, { id: 'unanswered', body: 'Hello' }, MESSAGE);
    const run = await cli(['extract', messages, '--answers', ANSWERS, '--json']);
    expect(run).toMatchObject({ code: 1, stderr: expect.stringMatching(/jsonl:1: .*empty.*\n.*jsonl:2: No answer/) });
    expect(linesOf(run)).toMatchObject([{ id: 'reference' }]);
  });

  it("exports a scan's two requests in the order in which answers are taken", async () => {
    const photo = { name: 'order.png', base64: png(1600, 1400).toString('base64') };
    const message = jsonl('photo.jsonl', { ...MESSAGE, body: 'Our order is attached.', attachments: [photo] });
    const requests = linesOf(await cli(['extract', message, '--dry-run']));
    expect(requests.map(({ request }) => request.toolConfig.toolChoice.tool.name)).toEqual(['record', 'transcribe']);
    const answers = [ANSWER, { texts: [MESSAGE.body] }].map((answer, at) => ({ ...requests[at], answer }));
    const run = await cli(['extract', message, '--json', '--answers', jsonl('two.jsonl', ...answers)]);
    expect(linesOf(run)).toMatchObject([{ action: 'book', provenance: { attempts: 2 } }]);
  });

  it('stops at the first denied call to Bedrock, with the mend', async () => {
    let calls = 0;
    const bedrock = await startModelEndpoint(async () => {
      throw new Refusal(`Denied (${++calls})`, 'AccessDeniedException', 403);
    });
    onTestFinished(bedrock.close);
    const messages = jsonl('denied.jsonl', MESSAGE, { body: 'Hello' });
    const run = await cli(['extract', messages, '--model', DEFAULT_MODEL_ID], { AWS_ENDPOINT_URL: bedrock.url });
    expect(run).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('bedrock:InvokeModel') });
    expect(calls).toBe(1);
  });

  it('installs nothing and replays nothing when the default model is refused', async () => {
    const run = await cli(['extract', REFERENCE]);
    expect(run).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(/answered 403.*--model local:/s) });
    expect(existsSync(join(folder, 'cache'))).toBe(false);
  });
});

it.each([
  [['extrakt'], /no command "extrakt"/],
  [['extract', 'gone.eml'], /no file or folder gone.eml/],
  [['extract', REFERENCE, '--jsno'], /--jsno/],
  [['extract', REFERENCE, '--model', 'haiku'], /--model takes/],
  [['extract', REFERENCE, '--model', 'local:models/gone.gguf'], /neither a file nor a hub name/],
  [['extract', REFERENCE, '--answers', REFERENCE], /line 1/],
])('exits with 2 for the wrong call %#, and says why', async (args, why) => {
  expect(await cli(args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(why) });
});

it('demo says first that it replays when the model is refused, and decides the examples years from now', async () => {
  writeFileSync(
    join(folder, 'clock.cjs'),
    `Date = class extends Date {
    constructor(...given) { super(...(given.length > 0 ? given : [Date.now()])); }
    static now = () => super.now() + 5 * 365 * 864e5;
  };`,
  );
  const { code, stdout } = await cli(['demo'], { NODE_OPTIONS: '--require ./clock.cjs' });
  expect(stdout).toMatch(/^Replaying recorded answers.*answered 403/);
  expect(stdout.match(/ (book|hold|no_order) /g).join('')).toBe(' book  book  hold  no_order ');
  expect(readFileSync(join(folder, 'out/demo.html'), 'utf8')).toContain('Celsiusweg 40');
  expect(code).toBe(0);
});
