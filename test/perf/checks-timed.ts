// Times `decide` on the reference order with a footer that brings it to 2 KB, and prints the figures as JSON.
import assert from 'node:assert/strict';
import { decide } from '../../shared/domain/decide.ts';
import { EXAMPLE_DESK } from '../../shared/domain/mail.ts';
import { COMPILED_PROMPT } from '../../shared/prompts/prompt.generated.ts';
import { median, times } from './figures.ts';
import { orderAnswer, orderMail } from './orders.ts';

const FOOTER = `Tel. +49 40 555 0134, Fax +49 40 555 0199, Amtsgericht Hamburg HRB 71204, USt-IdNr. DE 811 204 377
Geschäftsführer: Jörg Möller. Payment within 45 days of the signed delivery note. Waiting is free for 2 hours.
This message is confidential. If it has reached you in error, please tell the sender and delete it.\n`;
const { fragments } = COMPILED_PROMPT;

const spent = times(1200, (n) => {
  const { from, subject, body, received_at: receivedAt } = orderMail(n);
  const parts = Object.entries({ from, subject, body: body.padEnd(2048, FOOTER) }).map(([name, text]) => ({
    name,
    text,
  }));
  const mail = { receivedAt, from, parts, threadKeys: [], pictures: [], unread: [], files: [], failedVerdicts: [] };
  const answer = orderAnswer(n);
  const start = performance.now();
  const { reasons } = decide(answer, { mail, turns: [], desk: EXAMPLE_DESK, fragments, chosen: [] });
  const ms = performance.now() - start;
  assert.deepEqual(reasons, []);
  return ms;
});
console.log(JSON.stringify({ first: spent[0], warm: median(spent.slice(30, 100)), hot: median(spent.slice(1000)) }));
