/** Long enough for the model to write out a list of 50 orders. */
export const TIMEOUT_SECONDS = 300;
/** Lambda is paid while it waits for the model, so messages that come this close together share the wait. */
export const BATCHING_SECONDS = 5;

const FIRST_WAIT_SECONDS = 10;
/** After an outage, every message is back within this time. */
const LONGEST_WAIT_SECONDS = 600;
/** Twice the six hours that must pass with no person involved. */
const OUTAGE_SECONDS = 12 * 3600;

/** How long a failed delivery waits: doubling, and between half and all of that, so that a burst spreads out. */
export function waitAfter(receives: number, random: number): number {
  const ceiling = Math.min(LONGEST_WAIT_SECONDS, FIRST_WAIT_SECONDS * 2 ** (receives - 1));
  return Math.round((ceiling * (1 + random)) / 2);
}

/** How often a message is received in an outage if it always draws the shortest wait. */
function receivesWithin(seconds: number): number {
  let receives = 1;
  for (let waited = 0; waited < seconds; receives++) waited += waitAfter(receives, 0);
  return receives;
}

export const QUEUE = {
  /**
   * Only a crashed batch waits this out, so it is short. AWS advises six timeouts, to spare the receives of a
   * throttled function: this one reserves no concurrency, has receives to spare, and may see a message twice.
   */
  visibilitySeconds: TIMEOUT_SECONDS + 60,
  maxReceiveCount: receivesWithin(OUTAGE_SECONDS),
  /** A message that always draws the longest wait must reach the dead-letter queue before it expires. */
  retentionDays: Math.ceil((receivesWithin(OUTAGE_SECONDS) * (LONGEST_WAIT_SECONDS + TIMEOUT_SECONDS)) / 86_400) + 5,
};
