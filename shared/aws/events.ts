import type { EventBridgeClient } from '@aws-sdk/client-eventbridge';
import { clientOptions } from './client.ts';

export const EVENT_SOURCE = 'freight-intake';
const ENTRIES_PER_CALL = 10;

/** The `detail` of the event for a result or a rejection. It points to the object and holds no mail. */
export interface Announcement {
  result_id: string;
  environment: string;
  action: 'book' | 'hold' | 'no_order' | 'rejected';
  bucket: string;
  key: string;
}

/** Gives the announcements that EventBridge did not take. */
export type Announce = (announcements: Announcement[]) => Promise<Announcement[]>;

/** The stack names the account's default bus, which cannot be missing: PutEvents would not say so. */
export function eventBridge(bus: string, access: { region?: string; endpoint?: string } = {}): Announce {
  let client: EventBridgeClient | undefined;
  return async (announcements) => {
    const { EventBridgeClient, PutEventsCommand } = await import('./events-client.ts');
    client ??= new EventBridgeClient({ ...clientOptions(), ...access });
    const refused: Announcement[] = [];
    for (let start = 0; start < announcements.length; start += ENTRIES_PER_CALL) {
      const some = announcements.slice(start, start + ENTRIES_PER_CALL);
      const entries = some.map((detail) => ({
        EventBusName: bus,
        Source: EVENT_SOURCE,
        DetailType: detail.action === 'rejected' ? 'Rejection' : 'Result',
        Detail: JSON.stringify(detail),
      }));
      const { FailedEntryCount, Entries } = await client.send(new PutEventsCommand({ Entries: entries }));
      if (FailedEntryCount) refused.push(...some.filter((_, index) => !Entries?.[index]?.EventId));
    }
    return refused;
  };
}
