import type { ContentBlock, ConverseRequest } from '@aws-sdk/client-bedrock-runtime';
import { splitModelId, type Traits, traitsOf } from '../../shared/aws/models.ts';

const MB = 1024 * 1024;
const DOCUMENT_FORMATS = ['pdf', 'csv', 'doc', 'docx', 'xls', 'xlsx', 'html', 'txt', 'md'];
const IMAGE_SIGNATURES: Record<string, string> = { png: '\x89PNG', jpeg: '\xff\xd8\xff', gif: 'GIF8', webp: 'RIFF' };

/** Why Bedrock would answer this request with a ValidationException, if it would. On the wire, bytes are base64. */
export function whyInvalid(modelId: string, request: ConverseRequest): string | undefined {
  const traits = traitsOf(modelId);
  const [first] = [
    ...modelRules(modelId, request, traits),
    ...toolRules(request, traits),
    ...cacheRules(request, traits),
    ...turnRules(request),
    ...(request.messages ?? []).flatMap(({ role, content = [] }) => [...pictureRules(role, content, traits)]),
  ];
  return first;
}

function* modelRules(modelId: string, request: ConverseRequest, traits: Traits): Generator<string> {
  const { profile } = splitModelId(modelId);
  if (traits.profiles.length > 0 && !traits.profiles.includes(profile ?? '')) {
    yield profile ? 'The provided model identifier is invalid.' : 'This model is called through an inference profile.';
  }
  const { temperature, topP } = request.inferenceConfig ?? {};
  if (traits.thinking && (temperature ?? topP) !== undefined) yield 'This model takes no temperature or topP.';
  const fields = request.additionalModelRequestFields as { thinking?: { type?: string } } | undefined;
  const thinking = fields?.thinking?.type;
  if (thinking === 'disabled' && traits.thinking && traits.thinking !== 'disabled') {
    yield 'Thinking cannot be turned off for this model.';
  }
  if (thinking && modelId.includes('amazon.nova')) yield 'This model does not take the field thinking.';
}

function* toolRules({ toolConfig }: ConverseRequest, traits: Traits): Generator<string> {
  const specs = toolConfig?.tools?.flatMap((tool) => tool.toolSpec ?? []) ?? [];
  const forced = toolConfig?.toolChoice?.tool;
  if ((forced || toolConfig?.toolChoice?.any) && !traits.forcedTool) yield 'This model cannot be forced to use a tool.';
  if (forced && !specs.some(({ name }) => name === forced.name)) yield 'toolChoice names no tool of the request.';
  for (const { name = '', inputSchema, strict } of specs) {
    const { type, properties, required, ...rest } = (inputSchema?.json ?? {}) as Record<string, unknown>;
    if (!/^[\w-]{1,64}$/.test(name)) yield 'A tool name must match [a-zA-Z0-9_-]{1,64}.';
    if (type !== 'object') yield "The type of a tool's schema must be object.";
    if (strict) yield 'This model, or this schema, does not allow strict.';
    if (traits.bareSchema && Object.keys(rest).length > 0) yield "The tool's schema has an unsupported key at its top.";
  }
}

function* cacheRules({ toolConfig, system = [], messages = [] }: ConverseRequest, traits: Traits): Generator<string> {
  const tools = toolConfig?.tools ?? [];
  const blocks = [...tools, ...system, ...messages.flatMap(({ content = [] }) => content)];
  const ttls = blocks.flatMap(({ cachePoint }) => (cachePoint ? [cachePoint.ttl ?? '5m'] : []));
  if (ttls.length > 4) yield 'A request takes at most 4 cache points.';
  if (ttls.some((ttl) => !traits.cacheTtls.includes(ttl))) yield 'This model does not take such a cache point.';
  if (/5m.*1h/.test(ttls.join())) yield 'A cache point of 1h must precede those of 5m.';
  if (traits.bareSchema && tools.some((tool) => tool.cachePoint)) yield 'This model takes no cache point in tools.';
}

function* turnRules({ messages = [], system = [], toolConfig }: ConverseRequest): Generator<string> {
  if (messages[0]?.role !== 'user' || messages.at(-1)?.role !== 'user') {
    yield 'A conversation must start and end with a user message.';
  }
  if (system.some(({ text }) => text?.trim() === '')) yield 'A system text is blank.';
  let open: (string | undefined)[] = [];
  for (const { content = [] } of messages) {
    if (content.length === 0) yield 'The content of a message is empty.';
    if (content.some(({ text }) => text?.trim() === '')) yield 'A text block is blank.';
    const answered = content.flatMap(({ toolResult }) => (toolResult ? [toolResult.toolUseId] : []));
    if (answered.sort().join() !== open.sort().join()) yield 'Each toolUse needs one toolResult in the next message.';
    open = content.flatMap(({ toolUse }) => (toolUse ? [toolUse.toolUseId] : []));
    if (open.length > 0 && !toolConfig) yield 'toolConfig must be given with toolUse and toolResult blocks.';
  }
}

function* pictureRules(role: string | undefined, content: ContentBlock[], traits: Traits): Generator<string> {
  const bytesOf = (source?: { bytes?: unknown }) => Buffer.from(String(source?.bytes ?? ''), 'base64');
  const documents = content.flatMap((block) => block.document ?? []);
  const images = content.flatMap((block) => block.image ?? []);
  if (role !== 'user' && documents.length + images.length > 0) yield 'Only a user message takes attachments.';
  if (documents.length > 5) yield 'A message takes at most 5 documents.';
  if (documents.length > 0 && !content.some((block) => block.text)) yield 'A document needs a text block beside it.';
  if (new Set(documents.map(({ name }) => name)).size < documents.length) yield 'Two documents have the same name.';
  for (const { name = '', format = '', source } of documents) {
    if (!/^[a-zA-Z0-9()[\] -]{1,200}$/.test(name) || name.includes('  ')) yield 'The document name is not allowed.';
    if (!DOCUMENT_FORMATS.includes(format)) yield 'The document format is not supported.';
    if (bytesOf(source).length > 4.5 * MB) yield 'The document is larger than 4.5 MB.';
  }
  if (images.length > traits.maxImages) yield `This model takes at most ${traits.maxImages} images.`;
  for (const { format = '', source } of images) {
    const bytes = bytesOf(source);
    const signature = IMAGE_SIGNATURES[format];
    if (!signature || !bytes.toString('latin1', 0, 4).startsWith(signature)) yield 'The image is not of its format.';
    if (bytes.length > 3.75 * MB) yield 'The image is larger than 3.75 MB.';
  }
}
