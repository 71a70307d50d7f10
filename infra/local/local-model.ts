import { basename } from 'node:path';
import { note } from '../cli/terminal.ts';
import { startInference } from './inference.ts';
import { type OpenModel, openBackend } from './model-endpoint.ts';
import { weightsOf } from './weights.ts';

// Two cores can take minutes over the prefix alone.
const deadlineMs = (maxTokens: number): number => 1_200_000 + 500 * maxTokens;

/** Runs `local` or `local:<path or hub name>` in this process, behind a Converse endpoint. */
export async function openLocalModel(modelId: string): Promise<OpenModel> {
  const path = await weightsOf(modelId);
  note(`Reading with ${basename(path)} on this machine. The first message takes longest, as the prompt is read once.`);
  const { backend, stop } = await startInference(path);
  const opened = await openBackend(backend, { modelId: `local:${basename(path)}`, deadlineMs });
  return { ...opened, close: () => opened.close().then(stop) };
}
