import { fold, wordsOf } from './fold.ts';
import { addressIn } from './mail.ts';

/** Providers whose domain says nothing about the company. */
const PUBLIC_MAIL =
  /^(gmail|googlemail|outlook|hotmail|live|msn|yahoo|ymail|aol|icloud|me|gmx|web|t-online|freenet|orange|wanadoo|free|laposte|libero|virgilio|wp|o2|onet|interia|seznam|centrum|abv|ukr|mail|email|freemail|webmail|yandex|proton|protonmail|qq|163|126|naver|sapo|comcast)\.(com?\.)?[a-z]+$/;

const LEGAL_FORMS = new Set(
  (
    'gmbh mbh ag kg ohg ug co ltd limited plc inc llc corp corporation company sa sas sarl srl spa sl slu lda bv nv ' +
    'sp oo sro as ab oy aps kft zrt uab sia doo ood eood pty sti cv and und the'
  ).split(' '),
);

/** Who wrote: a company's mail domain, else one mailbox, else a chat name or phone number. */
export function partyOf(from: string | undefined): string | undefined {
  const address = addressIn(from);
  if (!address) return fold(from ?? '') || undefined;
  const domain = address.split('@')[1] ?? '';
  return PUBLIC_MAIL.test(domain) ? address : domain;
}

/** A company's name without its legal form, so that "Nordholz GmbH" is "NORDHOLZ". */
export function nameCore(name: string): string {
  const words = wordsOf(name).filter((word) => word.length > 1 && !LEGAL_FORMS.has(word));
  return words.join('') || fold(name);
}
