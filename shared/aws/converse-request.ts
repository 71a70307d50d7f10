import type { ContentBlock, ConverseRequest, Message, ToolInputSchema } from '@aws-sdk/client-bedrock-runtime';
import type { Picture } from '../domain/mail.ts';
import { WORDING } from '../domain/wording.ts';
import { sha } from '../pipeline/hash.ts';
import type { Question } from '../pipeline/model.ts';
import { cacheTtlOf, type ModelSettings, type Traits, traitsOf } from './models.ts';

export type ConverseBody = Omit<ConverseRequest, 'modelId'> & {
  messages: Message[];
  inferenceConfig: { maxTokens: number };
};

// The densest input is a table of orders: about 160 tokens of answer for a row of 100 characters.
const TOKENS = { base: 2000, perCharacter: 1.5, perPage: 1500, thinking: 8000 };

function maxTokensFor({ text, pictures }: Question<unknown>, traits: Traits): number {
  const pages = pictures.reduce((sum, picture) => sum + picture.pages, 0);
  const thinking = traits.thinking === 'always' ? TOKENS.thinking : 0;
  const wanted = TOKENS.base + text.length * TOKENS.perCharacter + pages * TOKENS.perPage + thinking;
  return Math.min(Math.ceil(wanted), traits.maxTokens);
}

function pictureBlock({ format, bytes }: Picture, index: number, traits: Traits): ContentBlock {
  if (format !== 'pdf') return { image: { format, source: { bytes } } };
  // The model reads a document's name, so the sender must not choose it.
  const document = { name: `attachment-${index + 1}`, source: { bytes }, format };
  return { document: traits.citations ? { ...document, citations: { enabled: true } } : document };
}

/** The keys stand in the order in which the SDK writes them, so that `request_sha` covers the bytes that are sent. */
export function converseBody(question: Question<unknown>, settings: ModelSettings): ConverseBody {
  const listed = traitsOf(settings.modelId);
  const traits = { ...listed, thinking: settings.thinking ?? listed.thinking };
  const { name, description, schema } = question.tool;
  const { type, properties, required } = schema;
  const inputSchema = { json: traits.bareSchema ? { type, properties, required } : schema } as ToolInputSchema;
  const ttl = cacheTtlOf(settings);
  const pictures = question.pictures.map((picture, index) => pictureBlock(picture, index, traits));
  return {
    messages: [{ role: 'user', content: [...pictures, { text: question.text }] }],
    system: [
      { text: traits.forcedTool ? question.system : `${question.system}\n\n${WORDING.callTool}` },
      ...(ttl ? [{ cachePoint: { type: 'default' as const, ...(ttl === '1h' && { ttl }) } }] : []),
    ],
    inferenceConfig: {
      maxTokens: maxTokensFor(question, traits),
      ...(traits.temperature !== undefined && { temperature: traits.temperature }),
    },
    toolConfig: {
      tools: [{ toolSpec: { name, inputSchema, description } }],
      toolChoice: traits.forcedTool ? { tool: { name } } : { auto: {} },
    },
    ...(traits.thinking &&
      traits.thinking !== 'always' && { additionalModelRequestFields: { thinking: { type: traits.thinking } } }),
  };
}

/** The body as it travels: bytes are base64. */
export function onTheWire(body: ConverseBody): object {
  const encoded = <T extends { source?: { bytes?: Uint8Array } }>(block: T) => ({
    ...block,
    source: { bytes: Buffer.from(block.source?.bytes ?? []).toString('base64') },
  });
  const messages = body.messages.map(({ role, content = [] }) => ({
    role,
    content: content.map((block) => {
      if (block.image) return { image: encoded(block.image) };
      return block.document ? { document: encoded(block.document) } : block;
    }),
  }));
  return { ...body, messages };
}

export const messageSha = (messageId: string): string => sha(messageId, 32);

/** Ties a line of Bedrock's invocation log to a result, and tells a local endpoint which message is asked about. */
export function metadataFor(messageId: string, body: ConverseBody): { message_sha: string; request_sha: string } {
  return { message_sha: messageSha(messageId), request_sha: sha(JSON.stringify(onTheWire(body))) };
}

/** The conversation that asks for a repair. */
export function withRepair(messages: Message[], reply: ContentBlock[], problems: string[]): Message[] {
  const text = [WORDING.repair, ...problems].join('\n');
  // Bedrock can send an empty message or a blank text, but takes neither back.
  const said = reply.filter((block) => block.text?.trim() !== '');
  if (said.length === 0) return messages.map(({ role, content = [] }) => ({ role, content: [...content, { text }] }));
  const results = said.flatMap(({ toolUse }) =>
    toolUse ? [{ toolResult: { toolUseId: toolUse.toolUseId, content: [{ text }] } }] : [],
  );
  return [
    ...messages,
    { role: 'assistant', content: said },
    { role: 'user', content: results.length > 0 ? results : [{ text }] },
  ];
}
