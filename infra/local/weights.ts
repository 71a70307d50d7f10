import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { note } from '../cli/terminal.ts';
import { UsageError } from '../cli/usage.ts';
import { cacheFolder, loadLlama } from './llama.ts';

const DEFAULT = { repository: 'ggml-org/gemma-4-E2B-it-GGUF', file: 'gemma-4-E2B-it-Q4_0.gguf' };
const HUB_NAME = /^(?:hf:)?(\w[\w.-]*\/(?![^/]*\.gguf$)\w[\w.-]*(?::\w+|\/.+\.gguf)?)$/;
const PROBE_MS = 15_000;

const hub = (): string => (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
const modelsFolder = (): string => join(cacheFolder(), 'models');

/** Why the default model cannot be had, if it is not here yet. It asks before anything is installed. */
export async function whyNoDefaultModel(): Promise<string | undefined> {
  if (existsSync(join(modelsFolder(), DEFAULT.file))) return undefined;
  const url = `${hub()}/${DEFAULT.repository}/resolve/main/${DEFAULT.file}`;
  const why = await fetch(url, { method: 'HEAD', signal: AbortSignal.timeout(PROBE_MS) }).then(
    ({ ok, status }) => (ok ? undefined : `answered ${status}`),
    () => 'could not be reached',
  );
  return why && `${DEFAULT.repository} could not be downloaded (${new URL(url).host} ${why})`;
}

/** The GGUF file of `local` or `local:<path or hub name>`, downloaded if need be. */
export async function weightsOf(modelId: string): Promise<string> {
  const name = modelId.replace(/^local:?/, '');
  if (existsSync(name)) return resolve(name);
  if (name !== '') {
    const hubName = HUB_NAME.exec(name)?.[1];
    if (!hubName)
      throw new UsageError(`${name} is neither a file nor a hub name such as owner/repository[/file.gguf].`);
    return download(hubName);
  }
  const why = await whyNoDefaultModel();
  if (why) throw new Error(`${why}.\nGive --model local:<GGUF path>, a Bedrock model, or --answers.`);
  return download(`${DEFAULT.repository}/${DEFAULT.file}`, DEFAULT.file);
}

async function download(hubName: string, fileName?: string): Promise<string> {
  const { resolveModelFile } = await loadLlama();
  let shown = -1;
  function onProgress({ downloadedSize, totalSize }: { downloadedSize: number; totalSize: number }): void {
    const tenths = Math.floor((10 * downloadedSize) / totalSize);
    if (tenths > shown) note(`Downloading ${basename(hubName)}: ${10 * tenths}% of ${Math.round(totalSize / 1e6)} MB`);
    shown = Math.max(shown, tenths);
  }
  const options = { directory: modelsFolder(), fileName, endpoints: { huggingFace: hub() }, cli: false, onProgress };
  return resolveModelFile(`hf:${hubName}`, options).catch((error: Error) => {
    throw new Error(`${hubName} could not be downloaded: ${error.message}`);
  });
}
