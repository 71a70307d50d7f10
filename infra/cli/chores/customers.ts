import { readFile } from 'node:fs/promises';
import { DeleteObjectCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import { CUSTOMERS_KEY } from '../../../shared/pipeline/keys.ts';
import { readDirectory } from '../../../shared/reading/customers.ts';
import { chore, counted } from './chore.ts';

const help = `Usage: freight-intake customers FILE|off --env NAME

Checks a customer directory (CSV, as a spreadsheet saves it) and uploads it in place of the last one. From then on
a sender who is not in it is held as "unknown_customer". "off" removes the directory.
`;

export const run = chore(
  { help, options: {}, takes: 'one CSV file, or off' },
  async ({ name, s3, settings }, _, [file]) => {
    const object = { Bucket: settings.bucket, Key: CUSTOMERS_KEY };
    if (file === 'off') {
      await s3.send(new DeleteObjectCommand(object));
      console.log(`${name} has no customer directory now, so no sender is held as unknown.`);
      return 0;
    }
    const { bytes, count } = await checked(file).catch((error: NodeJS.ErrnoException) => {
      const why = error.code === 'ENOENT' ? 'There is no such file.' : error.message;
      throw new Error(`${file}: ${why}\nNothing was uploaded.`);
    });
    await s3.send(new PutObjectCommand({ ...object, Body: bytes, ContentType: 'text/csv' }));
    console.log(`Uploaded ${counted(count, 'customer')}. ${name} uses them within ten seconds.`);
    return 0;
  },
);

async function checked(file: string): Promise<{ bytes: Buffer; count: number }> {
  const bytes = await readFile(file);
  return { bytes, count: (await readDirectory(bytes)).customers.length };
}
