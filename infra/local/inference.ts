import { availableParallelism } from 'node:os';
import type { ContentBlock, ConverseRequest } from '@aws-sdk/client-bedrock-runtime';
import { note } from '../cli/terminal.ts';
import { grammarOf, type Schema } from './grammar.ts';
import { GPU, loadLlama } from './llama.ts';
import type { ChatItem } from './llama-types.ts';
import { type Backend, Refusal, type Said } from './model-endpoint.ts';

const MAX_CONTEXT = 32_768;
const MIN_ANSWER_TOKENS = 256;
// The grammar begins at the first token, which leaves no place for thinking.
const NO_THINKING = { gemma4: { reasoning: false }, qwen: { thoughts: 'discourage' } };

/** Answers one request at a time, on one sequence, which keeps the state of the prefix that requests share. */
export async function startInference(modelPath: string): Promise<{ backend: Backend; stop(): Promise<void> }> {
  const { getLlama, resolveChatWrapper, LlamaChat } = await loadLlama();
  const logger = (_level: string, message: string): void => note(message);
  const llama = await getLlama({ build: 'never', gpu: GPU, logLevel: 'error', logger });
  const model = await llama.loadModel({ modelPath });
  const threads = Math.min(llama.cpuMathCores, availableParallelism());
  const context = await model.createContext({ contextSize: { max: MAX_CONTEXT }, swaFullCache: true, threads });
  const sequence = context.getSequence();
  const chatWrapper = resolveChatWrapper(model, { customWrapperSettings: NO_THINKING, warningLogs: false });
  const chat = new LlamaChat({ contextSequence: sequence, chatWrapper });

  async function answer(request: ConverseRequest, signal: AbortSignal): Promise<Said> {
    const chatHistory = historyOf(request);
    const tokens = chatWrapper.generateContextState({ chatHistory }).contextText.tokenize(model.tokenizer);
    // A full context would be shifted, and the model would answer from part of the message.
    const room = context.contextSize - tokens.length - 2;
    if (room < MIN_ANSWER_TOKENS) throw new Refusal('Input is too long for the local model.');
    const kept = sequence.compareContextTokens(tokens).firstDifferentIndex;
    const writtenBefore = sequence.tokenMeter.usedOutputTokens;
    const { response, metadata } = await chat.generateResponse(chatHistory, {
      grammar: await llama.createGrammar({ grammar: grammarOf(schemaOf(request)) }),
      maxTokens: Math.min(request.inferenceConfig?.maxTokens ?? room, room),
      repeatPenalty: false,
      signal,
    });
    const usage = {
      inputTokens: tokens.length - kept,
      cacheReadInputTokens: kept,
      cacheWriteInputTokens: 0,
      outputTokens: sequence.tokenMeter.usedOutputTokens - writtenBefore,
    };
    if (metadata.stopReason === 'maxTokens') return { content: [{ text: response }], stopReason: 'max_tokens', usage };
    return { input: JSON.parse(response), usage };
  }

  let last: Promise<unknown> = Promise.resolve();
  return {
    backend(request, signal) {
      const said = last.then(() => answer(request, signal));
      last = said.catch(() => undefined);
      return said;
    },
    stop: () => last.then(() => llama.dispose()),
  };
}

const schemaOf = ({ toolConfig }: ConverseRequest) => toolConfig?.tools?.[0]?.toolSpec?.inputSchema?.json as Schema;

function historyOf(request: ConverseRequest): ChatItem[] {
  // A grammar shows the model no descriptions, so it is given the schema too, less the patterns that the grammar holds.
  const schema = JSON.stringify(schemaOf(request), (key, value) => (key === 'pattern' ? undefined : value));
  const system = [
    ...(request.system ?? []).flatMap(({ text }) => text ?? []),
    `Answer in JSON of this schema: ${schema}`,
  ];
  const turns = (request.messages ?? []).map(({ role, content = [] }): ChatItem => {
    const text = content.map(textOf).join('\n');
    return role === 'user' ? { type: 'user', text } : { type: 'model', response: [text] };
  });
  return [{ type: 'system', text: system.join('\n\n') }, ...turns, { type: 'model', response: [] }];
}

function textOf({ text, toolUse, toolResult }: ContentBlock): string {
  return text ?? toolResult?.content?.[0]?.text ?? JSON.stringify(toolUse?.input);
}
