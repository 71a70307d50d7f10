import { PutObjectCommand } from '@aws-sdk/client-s3';
import { REVIEW_KEY } from '../../../shared/pipeline/keys.ts';
import { UsageError } from '../usage.ts';
import { chore } from './chore.ts';

const help = `Usage: freight-intake review on|off --env NAME

The brake. While it is on, every would-be booking is held as "review". It needs no deploy.
`;

export const run = chore({ help, options: {}, takes: 'on or off' }, async ({ name, s3, settings }, _, [state]) => {
  if (state !== 'on' && state !== 'off') throw new UsageError('Give on or off.');
  await s3.send(new PutObjectCommand({ Bucket: settings.bucket, Key: REVIEW_KEY, Body: state }));
  if (state === 'off' && settings.review) {
    throw new Error(
      `The switch is off, but ${name} still books nothing: it was deployed in review mode. ` +
        `\`npx cdk synth ${name}\` says why; change that setting and deploy.`,
    );
  }
  console.log(
    state === 'on'
      ? `Review is on: within ten seconds ${name} holds every would-be booking.`
      : `Review is off: within ten seconds ${name} books again. What was held stays held: freight-intake report --env ${name}`,
  );
  return 0;
});
