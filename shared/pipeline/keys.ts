/** Where everything lives in the bucket. */
export const FOLDERS = {
  inbox: 'inbox/',
  messages: 'messages/',
  drafts: 'drafts/',
  claims: 'claims/',
  threads: 'threads/',
  results: 'results/',
  rejected: 'rejected/',
  resolutions: 'resolutions/',
  /** Ties each hold that a replay published to the result that it replaces. */
  replays: 'replays/',
  settings: 'settings/',
  benchmark: 'benchmark/',
  /** Empty marks by which a retried queue message tells a crash from an outage. */
  attempts: 'attempts/',
  /** A copy of each queue message that kept crashing the extractor. */
  setAside: 'set-aside/',
} as const;

export const CUSTOMERS_KEY = `${FOLDERS.settings}customers.csv`;
/** Holds `on` while every would-be booking is to be held as `review`. */
export const REVIEW_KEY = `${FOLDERS.settings}review`;

/** Athena's `NOW` is UTC, so the partition is the UTC day on which the message was first enqueued. */
const partition = (enqueuedAt: string): string => `dt=${new Date(enqueuedAt).toISOString().slice(0, 10)}/`;

export const messageKey = (resultId: string): string => `${FOLDERS.messages}${resultId}.json`;
export const draftKey = (resultId: string): string => `${FOLDERS.drafts}${resultId}.json`;

export function resultKey(resultId: string, enqueuedAt: string): string {
  return `${FOLDERS.results}${partition(enqueuedAt)}${resultId}.json`;
}

export function rejectionKey(resultId: string, enqueuedAt: string): string {
  return `${FOLDERS.rejected}${partition(enqueuedAt)}${resultId}.json`;
}

export function resolutionKey(resultId: string, outcome: string): string {
  return `${FOLDERS.resolutions}${resultId}/${outcome}.json`;
}
