import { BedrockRuntimeClient, ConverseCommand } from '@aws-sdk/client-bedrock-runtime';
import middy from '@middy/core';
import * as z from 'zod';
import { handlerFor, modelId, rules, tool } from './job.js';
import { PeerAnswer } from './schema.js';

const client = new BedrockRuntimeClient({});
const prefix = {
  modelId,
  system: [{ text: rules }, { cachePoint: { type: 'default' } }],
  toolConfig: {
    tools: [{ toolSpec: { ...tool, inputSchema: { json: z.toJSONSchema(PeerAnswer) } } }],
    toolChoice: { tool: { name: tool.name } },
  },
};

async function read(text) {
  const reply = await client.send(
    new ConverseCommand({ ...prefix, messages: [{ role: 'user', content: [{ text }] }] }),
  );
  return PeerAnswer.parse(reply.output.message.content.find(({ toolUse }) => toolUse).toolUse.input);
}

export const handler = middy().handler(handlerFor(read));
