import {
  BedrockRuntimeClient,
  type BedrockRuntimeClientConfig,
  ConverseCommand,
  type ConverseCommandInput,
  type ConverseCommandOutput,
} from '@aws-sdk/client-bedrock-runtime';
import { NodeHttpHandler } from '@smithy/node-http-handler';

export type Converse = (input: ConverseCommandInput, abortSignal: AbortSignal) => Promise<ConverseCommandOutput>;

export function connect(config: BedrockRuntimeClientConfig): Converse {
  // The default handler speaks HTTP/2 and opens a connection for every call; this one keeps them alive.
  const client = new BedrockRuntimeClient({ requestHandler: new NodeHttpHandler(), cacheMiddleware: true, ...config });
  return (input, abortSignal) => client.send(new ConverseCommand(input), { abortSignal });
}
