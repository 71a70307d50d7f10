// Stands in for Lambda's runtime: loads a bundle, and calls it for each event that its parent sends.
import { writeSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

// The parent sets the clock, so that the example orders never grow stale.
let offset = 0;
const RealDate = Date;
globalThis.Date = class extends RealDate {
  constructor(...given) {
    super(...(given.length > 0 ? given : [Date.now()]));
  }
  static now = () => RealDate.now() + offset;
  static [Symbol.hasInstance] = (value) => value instanceof RealDate;
};

const loaded = import(pathToFileURL(process.argv[2]));
process.on('disconnect', () => process.exit());
process.on('message', async ({ event, now, remainingMs }) => {
  offset = now - RealDate.now();
  const end = performance.now() + remainingMs;
  const { handler } = await loaded;
  const response = await handler(event, { getRemainingTimeInMillis: () => end - performance.now() });
  writeSync(1, `${JSON.stringify({ response: response ?? null })}\n`);
});
