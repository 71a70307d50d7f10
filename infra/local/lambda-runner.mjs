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

// The parent can cut a long wait short. Timers that all ran faster would also fire on a machine that is merely busy.
const LONG_MS = 10_000;
const longTimers = new Map();
const real = { setTimeout, clearTimeout };
globalThis.setTimeout = (callback, ms, ...given) => {
  const fire = () => {
    clearTimeout(timer);
    callback(...given);
  };
  const timer = real.setTimeout(fire, ms);
  if (ms >= LONG_MS) longTimers.set(timer, { fire, due: performance.now() + ms });
  return timer;
};
globalThis.clearTimeout = (timer) => {
  longTimers.delete(timer);
  real.clearTimeout(timer);
};

const loaded = import(pathToFileURL(process.argv[2]));
process.on('disconnect', () => process.exit());
process.on('message', async ({ event, now, remainingMs, hurry }) => {
  if (hurry) return [...longTimers.values()].sort((a, b) => a.due - b.due)[0]?.fire();
  offset = now - RealDate.now();
  const end = performance.now() + remainingMs;
  const { handler } = await loaded;
  const response = await handler(event, { getRemainingTimeInMillis: () => end - performance.now() });
  writeSync(1, `${JSON.stringify({ response: response ?? null })}\n`);
});
