import { ChatBedrockConverse } from '@langchain/aws';
import { handlerFor, modelId, rules, tool } from './job.js';
import { PeerAnswer } from './schema.js';

const chat = new ChatBedrockConverse({ model: modelId, region: process.env.AWS_REGION });
const chain = chat.withStructuredOutput(PeerAnswer, { name: tool.name });
const system = { role: 'system', content: [{ type: 'text', text: rules }, { cachePoint: { type: 'default' } }] };

// The chain hands the tool's input on as it came.
export const handler = handlerFor(async (content) =>
  PeerAnswer.parse(await chain.invoke([system, { role: 'user', content }])),
);
