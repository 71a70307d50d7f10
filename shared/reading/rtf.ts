import { text as textFrom } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import iconv, { type Encoding } from 'iconv-lite';
import { deEncapsulateSync, Tokenize } from 'rtf-stream-parser';
import { ToPlainText } from 'rtf-stream-parser/dist/src/ToPlainText.js';
import { Unreadable } from './documents/unreadable.ts';
import type { Letter } from './letter.ts';
import { LIMITS, pastLimit } from './limits.ts';
import { bufferOf, headOf } from './sniff.ts';

const OPTIONS = {
  decode: (bytes: Buffer, encoding: string): string => iconv.decode(bytes, encoding as Encoding),
  // By default its warnings, which quote the file, go to the console.
  warn: (): void => undefined,
};
const [BACKSLASH, BRACE] = Buffer.from('\\{');
const NOT_TEXT = ['info', 'pict', 'object', 'listtext'];
const UNSEEN = ['v', 'strike', 'striked', 'deleted'];

/** Outlook wraps a body of HTML or text in RTF. Any other RTF is a document. */
export async function readRtf(bytes: Uint8Array): Promise<Letter> {
  if (bytes.reduce((sum, byte) => sum + Number(byte === BACKSLASH || byte === BRACE), 0) > LIMITS.rtfCommands) {
    throw new Unreadable(pastLimit(LIMITS.rtfCommands, 'RTF commands'));
  }
  if (!/\\from(?:html|text)/.test(headOf(bytes, 256))) return { text: await textOf(bytes), attachments: [] };
  const { mode, text } = deEncapsulateSync(bufferOf(bytes), OPTIONS);
  return { [mode]: String(text), attachments: [] };
}

/** The library is taught tables, and to leave out what is hidden or struck out. */
async function textOf(bytes: Uint8Array): Promise<string> {
  const reader = new ToPlainText(OPTIONS);
  const unseen = (value: boolean): undefined => void Object.assign(reader._state, { unseen: value });
  const endCell = (mark: string) => (): undefined => void reader.push(mark);
  reader._featureHandlers.push({
    controlHandlers: {
      ...Object.fromEntries(UNSEEN.map((word) => [word, (_, { param }) => unseen(param !== 0)])),
      plain: () => unseen(false),
      cell: endCell('\t'),
      nestcell: endCell('\t'),
      row: endCell('\n'),
    },
    outputDataFilter: ({ _state: state }) =>
      Reflect.get(state, 'unseen') || NOT_TEXT.some((name) => state.allDestinations?.[name]) || undefined,
  });
  const text = await pipeline([bufferOf(bytes)], new Tokenize(), reader, textFrom);
  return text.replace(/\t?\r?\n/g, '\n').trim();
}
