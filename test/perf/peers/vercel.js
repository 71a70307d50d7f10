import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock';
import { generateText } from 'ai';
import { endpoint, handlerFor, modelId, rules, tool } from './job.js';
import { PeerAnswer } from './schema.js';

const prefix = {
  model: createAmazonBedrock({ baseURL: endpoint })(modelId),
  system: { role: 'system', content: rules, providerOptions: { bedrock: { cachePoint: { type: 'default' } } } },
  tools: { [tool.name]: { description: tool.description, inputSchema: PeerAnswer } },
  toolChoice: { type: 'tool', toolName: tool.name },
};

export const handler = handlerFor(async (prompt) => {
  const { invalid, error, input } = (await generateText({ ...prefix, prompt })).toolCalls[0];
  if (invalid) throw error;
  return input;
});
