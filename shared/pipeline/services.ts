import type { Directory } from '../domain/directory.ts';
import type { Desk } from '../domain/mail.ts';
import type { Rejection, Result } from '../domain/result.ts';
import type { Objects } from '../reading/arrival.ts';
import type { Model } from './model.ts';
import type { Prompt } from './prompt.ts';
import type { Store } from './store.ts';

/** What the desk can change without a deploy. */
export interface Controls {
  /** Holds every would-be booking. */
  review: boolean;
  directory?: Directory;
}

/** Everything that the pipeline depends on. The handler, the benchmark and the command line differ only here. */
export interface Services {
  prompt: Prompt;
  model: Model;
  store: Store;
  objects: Objects;
  desk: Desk;
  controls(): Promise<Controls>;
  buildSha: string;
  now(): Date;
  /** On a queue an order can grow stale. Files and benchmark cases are judged as of the day received. */
  live: boolean;
}

/** A queue message or a file. */
export interface Delivery {
  body: string | Uint8Array;
  /** A file's name. */
  name?: string;
  /** ISO 8601. */
  enqueuedAt: string;
  /** Ends the model call early; the delivery then fails and can be retried. */
  signal?: AbortSignal;
}

/** What became of one message. `fresh` is false when an earlier delivery had already stored it. */
export type Outcome = { key: string; fresh: boolean } & (
  | { result: Result }
  | { rejection: Rejection }
  | { resolved: { result_id: string; outcome: string; prompt_sha: string } }
);
