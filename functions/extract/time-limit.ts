/** The function ran out of time before the message was finished. Its next delivery goes on from there. */
export class OutOfTime extends Error {
  override name = 'OutOfTime';
}

/** The work did not even answer the signal to stop. */
export class Stalled extends Error {
  override name = 'Stalled';
}

export interface TimeLimit {
  /** Ends model calls while there is still time to hand their messages back. */
  signal: AbortSignal;
  isHalfGone(): boolean;
  /** Gives up on work that goes on after the signal. */
  within<T>(work: Promise<T>): Promise<T>;
  clear(): void;
}

export function timeLimit(remainingMs: number): TimeLimit {
  const start = performance.now();
  const controller = new AbortController();
  const waiting: ((error: Error) => void)[] = [];
  const stop = setTimeout(() => controller.abort(), remainingMs * 0.9);
  const giveUp = setTimeout(() => {
    for (const reject of waiting) reject(new Stalled());
  }, remainingMs * 0.93);

  return {
    signal: controller.signal,
    isHalfGone: () => performance.now() - start > remainingMs / 2,
    within: (work) =>
      new Promise((resolve, reject) => {
        waiting.push(reject);
        work.then(resolve, reject);
      }),
    clear() {
      clearTimeout(stop);
      clearTimeout(giveUp);
    },
  };
}
