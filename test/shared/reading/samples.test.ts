import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { addressIn } from '../../../shared/domain/mail.ts';
import { mailOf, textsOf } from './support.ts';

const FOLDER = '../shared/mail';

describe('public mail samples', () => {
  if (!existsSync(FOLDER)) return void it.skip(`are not read, since ${FOLDER} is absent`);

  it.each(Object.entries(JSON.parse(readFileSync(`${FOLDER}/expected.json`, 'utf8'))))(
    'reads %s',
    async (name, expected) => {
      const bytes = readFileSync(`${FOLDER}/${name}`);
      const isForward = name.endsWith('.txt');
      const mail = await mailOf(isForward ? { body: bytes.toString() } : bytes, { name });
      const text = mail.parts.map((part) => part.text).join('\n');

      for (const words of expected.contains) expect(text).toContain(words);
      expect(mail.files.toSorted()).toEqual(expected.attachments.toSorted());
      if (isForward) {
        // The original's sender and subject stay in the body, where the model finds them.
        expect(text).toContain(expected.from);
        expect(text).toContain(expected.subject ?? expected.from);
      } else {
        expect(textsOf(mail).subject).toBe(expected.subject);
        expect(addressIn(mail.from)).toBe(expected.from);
      }
    },
  );
});
