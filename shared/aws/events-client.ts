// Imported lazily in place of the package, so that a bundle keeps only these.
export { EventBridgeClient, PutEventsCommand } from '@aws-sdk/client-eventbridge';
