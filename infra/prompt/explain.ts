import * as z from 'zod/mini';
import type { ConverseBody } from '../../shared/aws/converse-request.ts';
import { Result } from '../../shared/domain/result.ts';
import { requestsFor } from '../../shared/pipeline/preview.ts';
import type { Prompt } from '../../shared/pipeline/prompt.ts';
import type { Delivery, Services } from '../../shared/pipeline/services.ts';
import { PromptError } from './finding.ts';
import { contentWith } from './history.ts';
import { type Firing, firings } from './plain-words.ts';

const heading = (title: string): string => `\n======== ${title} ========`;

function columns(rows: [string, string][]): string[] {
  const width = Math.max(...rows.map(([id]) => id.length));
  return rows.map(([id, words]) => `  ${id.padEnd(width)}  ${words}`);
}

/** In the order in which the model reads it. */
function asSent({ toolConfig, system = [], messages }: ConverseBody): string[] {
  const blocks = messages.flatMap(({ content = [] }) => content);
  return [
    heading('tool'),
    JSON.stringify(toolConfig?.tools?.[0]?.toolSpec),
    heading('system'),
    ...system.map(({ text }) => text ?? heading('CACHE POINT: all above is the same for every message')),
    heading('user'),
    ...blocks.map(({ text, image }) => text ?? `[${image ? 'an image' : 'a PDF'}]`),
  ];
}

/** Runs the real pipeline up to the model call, and listens in on its choice of fragments. */
export async function explainMessage(delivery: Delivery, services: Services): Promise<string[]> {
  const { prompt } = services;
  const fired: Firing[] = [];
  const choose: Prompt['choose'] = async (...message) => {
    const chosen = await prompt.choose(...message);
    fired.push(...firings(prompt.fragments, chosen, await prompt.facts(...message)));
    return chosen;
  };
  const previews = await requestsFor(delivery, { ...services, prompt: { ...prompt, choose } });
  const requests = previews.flatMap((preview) => {
    if ('rejected' in preview) throw new PromptError(preview.rejected);
    return [heading(`request ${preview.request_sha}`), ...asSent(preview.request as ConverseBody)];
  });
  if (requests.length === 0) return ['It holds nothing that can be read, so no prompt is sent.'];
  return [
    `Prompt ${prompt.version} (${prompt.sha})`,
    ...columns(fired.map(({ id, state, why }) => [id, `${state}: ${why}`])),
    ...requests,
  ];
}

export const MadeWith = z.pick(Result.shape.provenance, { prompt_version: true, prompt_sha: true, fragments: true });
type MadeWith = z.infer<typeof MadeWith>;

export function explainResult({ prompt_version, prompt_sha, fragments }: MadeWith, today: Prompt): string[] {
  const then = prompt_sha === today.sha ? today : contentWith(prompt_sha);
  const known = [...today.fragments, ...(then?.fragments ?? [])];
  const fate = (id: string, sha: string) => {
    const now = today.fragments.find((fragment) => fragment.id === id);
    if (!now) return 'removed since';
    return now.sha === sha ? 'the same today' : 'changed since';
  };
  const texts = fragments.flatMap(({ id, sha }) => {
    const fragment = known.find((each) => each.id === id && each.sha === sha);
    if (!fragment) return [heading(id), `No commit here holds its text of that time (${sha}).`];
    return fragment.text ? [heading(id), fragment.text] : [];
  });
  return [
    `Made with prompt ${prompt_version} (${prompt_sha})`,
    ...columns(fragments.map(({ id, sha }) => [id, `${sha}  ${fate(id, sha)}`])),
    ...texts,
  ];
}
