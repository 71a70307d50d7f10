import { codesOf, type Rejection, type Result } from '../../../shared/domain/result.ts';
import type { Freight } from './freight.ts';
import { MARKER, type SoakMail } from './mails.ts';
import type { Aftermath } from './run.ts';

type Stored = Result | Rejection;

/** How a mail of each kind may end while the model itself has not failed. */
const ENDINGS: Record<SoakMail['kind'], string[]> = {
  order: ['book'],
  list: ['book'],
  file: ['book'],
  copies: ['book', 'duplicate'],
  // A first turn that is read alone lacks its day, and the second may book the order meanwhile.
  thread: ['book', 'duplicate', 'missing_field', 'missing_field,duplicate'],
  hold: ['missing_field'],
  no_order: ['no_order'],
  broken: ['rejected'],
};

/** The action, or for a hold its reasons. */
export function endingOf(stored: Stored): string {
  return stored.action === 'hold' ? codesOf(stored.reasons).join() : stored.action;
}

const idOf = (stored: Stored): string => ('id' in stored ? stored.id : (/"id":"(.+?)"/.exec(stored.body)?.[1] ?? ''));

function endsOf({ mails, outcomes }: Aftermath): { mail: SoakMail; ends: Stored[] }[] {
  const byId = new Map(mails.map((mail) => [mail.id, { mail, ends: [] as Stored[] }]));
  for (const { stored } of outcomes) byId.get(idOf(stored))?.ends.push(stored);
  return [...byId.values()];
}

function oneOutcome(run: Aftermath): string[] {
  const all = endsOf(run);
  const strays = run.outcomes.length - all.flatMap(({ ends }) => ends).length;
  return [
    ...all.filter(({ ends }) => ends.length !== 1).map(({ mail, ends }) => `${mail.id} has ${ends.length} outcomes`),
    ...(strays > 0 ? [`outcomes that belong to no message: ${strays}`] : []),
    ...(run.left > 0 ? [`left in a queue: ${run.left}`] : []),
  ];
}

function rightEnding(run: Aftermath): string[] {
  return endsOf(run).flatMap(({ mail, ends }) => {
    const allowed = [...ENDINGS[mail.kind], ...(run.excused.has(mail.id) ? ['extraction_failed'] : [])];
    return ends.flatMap((stored) => {
      const isTruncated = 'provenance' in stored && stored.provenance.stop_reason === 'max_tokens';
      const isRight = (isTruncated ? ['extraction_failed'] : allowed).includes(endingOf(stored));
      return isRight ? [] : `${mail.id} (${mail.kind}) ended as ${endingOf(stored)}`;
    });
  });
}

/** For each order that was sent: how often it was booked as it was meant, and whether a person has it instead. */
export function bookingsOf(run: Aftermath): { freight: Freight; times: number; isHandedOver: boolean }[] {
  const carriers = new Map<Freight, ReturnType<typeof endsOf>>();
  for (const each of endsOf(run)) {
    for (const freight of each.mail.freight) carriers.set(freight, [...(carriers.get(freight) ?? []), each]);
  }
  return [...carriers].map(([freight, all]) => {
    const ends = all.flatMap(({ ends }) => ends);
    const booked = ends.flatMap((stored) => (stored.action === 'book' ? stored.orders : []));
    const same = booked.filter(({ reference = freight.reference, stops: [from, to], totals }) => {
      const isSameLane = from?.city === freight.from[1] && to?.city === freight.to[1];
      return (
        reference === freight.reference && isSameLane && from?.date === freight.day && totals?.weight_kg === freight.kg
      );
    });
    // Any one copy can book the order, but a thread may need each of its turns.
    const failed = ends.filter((stored) => endingOf(stored) === 'extraction_failed' && run.excused.has(idOf(stored)));
    const isHandedOver = same.length === 0 && failed.length >= (all[0]?.mail.kind === 'thread' ? 1 : all.length);
    return { freight, times: same.length, isHandedOver };
  });
}

function bookedOnce(run: Aftermath): string[] {
  const bookings = bookingsOf(run);
  const booked = run.outcomes.flatMap(({ stored }) => (stored.action === 'book' ? stored.orders : []));
  const unsent = booked.length - bookings.reduce((sum, { times }) => sum + times, 0);
  return [
    ...bookings
      .filter(({ times, isHandedOver }) => times !== 1 && !isHandedOver)
      .map(({ freight, times }) => `order ${freight.reference} was booked ${times} times`),
    ...(unsent > 0 ? [`bookings that nobody ordered: ${unsent}`] : []),
  ];
}

function announced({ outcomes, events }: Aftermath): string[] {
  const told = new Set(events.map(({ key, result_id, action }) => `${key} as ${action} ${result_id}`));
  const kept = new Set(outcomes.map(({ key, stored }) => `${key} as ${stored.action} ${stored.result_id}`));
  return [
    ...[...kept].filter((each) => !told.has(each)).map((each) => `no event for ${each}`),
    ...[...told].filter((each) => !kept.has(each)).map((each) => `nothing is stored for the event of ${each}`),
  ];
}

function alarmed({ outcomes, logs }: Aftermath): string[] {
  const raised = new Set(logs.filter((line) => line.Rejected).map(({ key }) => key));
  return outcomes.filter(({ key, stored }) => stored.action === 'rejected' && !raised.has(key)).map(({ key }) => key);
}

function noMailInLogs({ logs, events }: Aftermath): string[] {
  const marker = new RegExp(MARKER, 'i');
  const lines = [...logs, ...events].map((line) => JSON.stringify(line));
  return logs.length === 0 ? ['no log was read'] : lines.filter((line) => marker.test(line));
}

function structured({ logs }: Aftermath): string[] {
  return logs.filter((line) => !line.event).map((line) => JSON.stringify(line));
}

function noOwnFault({ crashes, logs }: Aftermath): string[] {
  return [...crashes, ...logs.filter((line) => line.Faults).map(({ error, at }) => `${error} ${at}`)];
}

/** Each gives its breaches. */
export const CHECKS: Record<string, (run: Aftermath) => string[]> = {
  'each message ends as one result or one rejection': oneOutcome,
  'no fault of AWS changes how a message ends': rightEnding,
  'each bookable order is booked once': bookedOnce,
  'each outcome has its event': announced,
  'each rejection raises its alarm': alarmed,
  'no log or event holds the marker': noMailInLogs,
  'each line of the logs is structured': structured,
  'no worker dies by itself or raises the alarm for bugs': noOwnFault,
};
