import type { Environment } from './settings.ts';

/** `npx cdk deploy dev` deploys one of these. Every setting is described in settings.ts. */
export const ENVIRONMENTS: Record<string, Environment> = {
  dev: { region: 'eu-central-1', retentionDays: 90 },
  staging: { region: 'eu-central-1', retentionDays: 90 },
  prod: {
    region: 'eu-central-1',
    // Until `desk` and an alarm destination are set, prod holds every would-be booking for review.
    // desk: { name: 'Your Freight GmbH', domains: ['your-freight.example'] },
    // alarmEmail: 'dispatch@your-freight.example',
    // account: '123456789012',
  },
};
