import { isClose, type Passage, SLACK } from './passage.ts';
import { LIKELY_POSTAL, postcodesIn } from './postal.ts';
import { contains, overlaps, type Source, type Span, startingIn } from './source.ts';

interface Marks {
  /** The anchors of the other stops, in order. */
  others: Span[];
  /** References, and this stop's own values. */
  known: Span[];
  senderNames: Span[];
}

/** A stop's further passages. The signature or the letterhead cannot stand in for an address under its own label. */
export function withoutSignature(source: Source, main: Passage[], further: Passage[], marks: Marks): Passage[] {
  const { others, known, senderNames } = marks;
  const isTaken = ({ anchor, place, cells }: Passage) => {
    const [next] = startingIn(others, anchor.end, anchor.end + SLACK.lead);
    const heads = cells?.slice(1, 6) ?? [{ start: anchor.end, end: next?.start ?? anchor.end + SLACK.lead }];
    const rival = heads
      .flatMap((head) => postcodesIn(source, LIKELY_POSTAL, head))
      .find((code) => !known.some((own) => contains(own, code)));
    return !place.postcode && rival && (cells || isClose(source, { start: anchor.end, end: rival.start }, SLACK.lead));
  };
  const isSenders = ({ place }: Passage) => {
    const address = place.street ?? place.postcode;
    const names = address ? startingIn(senderNames, address.start - 120, address.end) : [];
    return names.some((name) => !place.company || overlaps(place.company, name));
  };
  const isUnquoted = ({ anchor }: Passage) =>
    !/^>|\n>|@.*\n/.test(source.text.slice(source.partAt(anchor).start, anchor.start).slice(-2000));
  const isBarred =
    further.some(isSenders) &&
    (main.some((one) => isUnquoted(one) && isTaken(one)) || (main.length > 0 && main.every(isTaken)));
  return isBarred ? further.filter((passage) => !isSenders(passage)) : further;
}
