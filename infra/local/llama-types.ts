// What we use of node-llama-cpp, whose own types are not installed.

export type ChatItem = { type: 'system' | 'user'; text: string } | { type: 'model'; response: string[] };

export interface LlamaModule {
  getLlama(options: object): Promise<Llama>;
  resolveModelFile(uri: string, options: { directory: string; [option: string]: unknown }): Promise<string>;
  resolveChatWrapper(model: LlamaModel, options: object): ChatWrapper;
  LlamaChat: new (options: { contextSequence: Sequence; chatWrapper: ChatWrapper }) => Chat;
}

interface Llama {
  cpuMathCores: number;
  loadModel(options: { modelPath: string }): Promise<LlamaModel>;
  createGrammar(options: { grammar: string }): Promise<unknown>;
  dispose(): Promise<void>;
}

interface LlamaModel {
  tokenizer: unknown;
  createContext(options: object): Promise<{ contextSize: number; getSequence(): Sequence }>;
}

interface Sequence {
  compareContextTokens(tokens: number[]): { firstDifferentIndex: number };
  tokenMeter: { usedOutputTokens: number };
}

interface ChatWrapper {
  generateContextState(options: { chatHistory: ChatItem[] }): {
    contextText: { tokenize(tokenizer: unknown): number[] };
  };
}

interface Chat {
  generateResponse(
    history: ChatItem[],
    options: object,
  ): Promise<{ response: string; metadata: { stopReason: string } }>;
}
