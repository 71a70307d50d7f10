import { NodeHttpHandler } from '@smithy/node-http-handler';

/** For S3, SQS and EventBridge. The SDK has no timeouts of its own, so a hung connection would stall a batch. */
export function clientOptions(): { requestHandler: NodeHttpHandler; cacheMiddleware: boolean } {
  return {
    requestHandler: new NodeHttpHandler({ connectionTimeout: 5_000, socketTimeout: 5_000 }),
    cacheMiddleware: true,
  };
}
