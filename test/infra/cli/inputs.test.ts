import { mkdirSync, mkdtempSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { filesAt, inputsIn } from '../../../infra/cli/inputs.ts';
import { jsonLine, table } from '../../../infra/cli/terminal.ts';

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), 'inputs-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

async function inputsAt(folder) {
  const inputs = [];
  for await (const input of inputsIn(filesAt([folder])))
    inputs.push({ ...input, source: relative(folder, input.source) });
  return inputs;
}

const LINES = '{"body":"a"}\r\n\r\n{"body":"b"}\r\n';

it("takes a folder's files in natural order, without the system's clutter", async () => {
  const folder = folderOf({ '10.txt': 'x', '2.txt': 'x', 'old/1.txt': 'x', '.DS_Store': 'x', '~$list.xlsx': 'x' });
  expect((await inputsAt(folder)).map(({ source }) => source)).toEqual(['2.txt', '10.txt', 'old/1.txt']);
});

it.each([
  ['JSON Lines', 'm.jsonl', LINES],
  ['JSON Lines by another name', 'm.json', LINES],
  ['JSON Lines from PowerShell', 'm.jsonl', Buffer.from(`\ufeff${LINES}`, 'utf16le')],
  ['JSON Lines from an old Mac', 'm.jsonl', LINES.replaceAll('\n', '')],
  ['a JSON list', 'm.json', '[\n {"body":"a"},\n {"body":"b"}\n]'],
])('splits %s into messages', async (_, name, content) => {
  const inputs = await inputsAt(folderOf({ [name]: content }));
  expect(inputs.map(({ delivery }) => JSON.parse(delivery.body).body)).toEqual(['a', 'b']);
});

it('keeps a broken line to itself, under its number', async () => {
  const inputs = await inputsAt(folderOf({ 'm.jsonl': `# exported today\n${LINES}` }));
  expect(inputs.map(({ source }) => source)).toEqual(['m.jsonl:1', 'm.jsonl:2', 'm.jsonl:4']);
  expect(inputs[0].unread).toMatch(/not JSON/);
});

it('dates an undated message by its file, and goes on after one that it cannot read', async () => {
  const folder = folderOf({ 'b.txt': '10 pallets tomorrow' });
  symlinkSync('gone', join(folder, 'a.txt'));
  utimesSync(join(folder, 'b.txt'), new Date('2027-01-04T08:00Z'), new Date('2027-01-04T08:00Z'));
  expect(await inputsAt(folder)).toMatchObject([
    { unread: expect.stringContaining('ENOENT') },
    { delivery: { name: 'b.txt', enqueuedAt: '2027-01-04T08:00:00.000Z' } },
  ]);
});

it("lets no sender's text drive the terminal, and loses none of it in JSON", () => {
  const texts = fc.string({ unit: fc.constantFrom('a', '\x1b', '\x9b', '\n', '\r', '\u202e', '\u2028', '"', '東') });
  const staysText = (text) => {
    expect(table([[text, text]]) + jsonLine(text)).not.toMatch(/[\p{Cc}\u202e\u2028]/u);
    expect(JSON.parse(jsonLine(text))).toBe(text);
  };
  fc.assert(fc.property(texts, staysText), { seed: 1 });
});
