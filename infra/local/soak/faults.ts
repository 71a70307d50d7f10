import { diceOf } from './dice.ts';

export interface Fault {
  /** `s3`, `s3:PutObject` and the like, `*` for any call, or `answer` for what the model says. */
  on: string;
  does: 'error' | 'hang' | 'cut' | 'short' | 'refuse' | 'kill' | 'max_tokens' | 'malformed' | 'model_error';
  error?: [name: string, status: number];
  /** The call takes effect first. A reply that hangs, is cut or is short then stops halfway. */
  after?: true;
  /** It strikes once in about so many such calls. */
  every: number;
}

export const FAULTS: Fault[] = [
  { on: 'bedrock', does: 'error', error: ['ThrottlingException', 429], every: 100 },
  { on: 'bedrock', does: 'error', error: ['InternalServerException', 500], every: 200 },
  { on: 'bedrock', does: 'error', error: ['ServiceUnavailableException', 503], every: 200 },
  { on: 'bedrock', does: 'error', error: ['ModelTimeoutException', 408], every: 200 },
  { on: 'bedrock', does: 'hang', every: 500 },
  { on: 'bedrock', does: 'hang', after: true, every: 500 },
  { on: 'bedrock', does: 'cut', every: 200 },
  { on: 'bedrock', does: 'cut', after: true, every: 200 },
  { on: 'bedrock', does: 'short', after: true, every: 200 },
  { on: 'answer', does: 'max_tokens', every: 200 },
  { on: 'answer', does: 'malformed', every: 100 },
  { on: 'answer', does: 'model_error', every: 300 },
  { on: 's3', does: 'error', error: ['SlowDown', 503], every: 1000 },
  { on: 's3', does: 'error', error: ['InternalError', 500], every: 1000 },
  { on: 's3', does: 'hang', every: 10_000 },
  { on: 's3', does: 'hang', after: true, every: 10_000 },
  { on: 's3', does: 'cut', every: 1000 },
  { on: 's3', does: 'cut', after: true, every: 500 },
  { on: 's3:PutObject', does: 'error', error: ['InternalError', 500], after: true, every: 300 },
  { on: 's3:PutObject', does: 'error', error: ['ConditionalRequestConflict', 409], every: 300 },
  { on: 's3:PutObject', does: 'error', error: ['ConditionalRequestConflict', 409], after: true, every: 300 },
  { on: 'events', does: 'error', error: ['InternalException', 500], every: 50 },
  { on: 'events', does: 'refuse', every: 50 },
  { on: 'events', does: 'cut', after: true, every: 100 },
  { on: 'sqs', does: 'error', error: ['InternalError', 500], every: 50 },
  { on: '*', does: 'kill', every: 2000 },
  { on: '*', does: 'kill', after: true, every: 2000 },
];

export const nameOf = ({ on, does, error, after }: Fault): string =>
  `${on} ${error?.[0] ?? does}${after ? ', after the call took effect' : ''}`;

/** These go on for up to five tries of the same call, or the SDK's retries would hide them from the handler. */
const LASTING: Fault['does'][] = ['error', 'cut', 'malformed', 'model_error'];

export interface Schedule {
  /** The fault for the next call that is one of `targets`. `call` is the same for each of its tries. */
  next(targets: string[], call: string): Fault | undefined;
  /** How often each has struck, by name. */
  struck: Record<string, number>;
}

/** Each fault first strikes within `soon` of its calls, so that a short run meets them all. */
export function scheduleOf(faults: Fault[], seed: number, soon: number): Schedule {
  const struck = Object.fromEntries(faults.map((fault) => [nameOf(fault), 0]));
  const lasting = new Map<string, Fault[]>();
  const timers = faults.map((fault) => {
    const dice = diceOf(seed, nameOf(fault));
    return { fault, dice, left: dice.below(Math.min(soon, Math.ceil(fault.every / 10))) };
  });

  function draw(targets: string[], call: string): Fault | undefined {
    const [due] = timers.filter((timer) => targets.includes(timer.fault.on) && timer.left-- <= 0);
    if (!due) return undefined;
    const { fault, dice } = due;
    due.left = dice.below(2 * fault.every);
    if (LASTING.includes(fault.does)) lasting.set(call, Array(dice.pick([0, 0, 1, 2, 4])).fill(fault));
    return fault;
  }

  return {
    struck,
    next(targets, call) {
      const fault = lasting.get(call)?.pop() ?? draw(targets, call);
      if (fault) struck[nameOf(fault)] = (struck[nameOf(fault)] ?? 0) + 1;
      return fault;
    },
  };
}
