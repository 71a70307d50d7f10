// Imported lazily in place of the package, so that a bundle keeps only these.
export { ChangeMessageVisibilityCommand, SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
