import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import * as z from 'zod/mini';
import { describeChanges } from '../../../infra/prompt/diff.ts';
import { converseBody } from '../../../shared/aws/converse-request.ts';
import { DEFAULT_MODEL_ID } from '../../../shared/aws/models.ts';
import { loadCases } from '../../../shared/benchmark/cases.ts';
import { requestsFor } from '../../../shared/pipeline/preview.ts';
import { contentOf, loadPrompt, promptSha, toolOf } from '../../../shared/pipeline/prompt.ts';
import { draftWith } from '../../infra/prompt/support.ts';
import { servicesFor } from '../../support/services.ts';

const { prompt, compiled } = draftWith();
const text = z.string();
const stop = { city: text, day: text, time: text };

function contentWith(stopShape: object) {
  const tool = toolOf(prompt.tool, z.object({ summary: text, stops: z.array(z.object(stopShape)) }));
  return contentOf({ ...prompt, tool });
}

describe('prompt_sha', () => {
  const before = contentWith(stop);

  it('is 12 hex digits, and the same for the same prompt', () => {
    expect(prompt.sha).toMatch(/^[0-9a-f]{12}$/);
    expect(promptSha(contentWith({ ...stop }))).toBe(promptSha(before));
  });

  it.each([
    [
      'two schema properties swap',
      contentWith({ city: text, time: text, day: text }),
      /^moved property record.stops\[\].(day|time)\n.*- city, day, time\n.*\+ city, time, day$/,
    ],
    [
      'a description changes',
      contentWith({ ...stop, day: text.check(z.describe('MM-DD')) }),
      /^changed property record.stops\[\].day\n.*\+ description: MM-DD$/,
    ],
    ['a property becomes optional', contentWith({ ...stop, time: z.optional(text) }), /\+ optional: true$/],
    [
      'fixed wording changes',
      { ...before, wording: { ...before.wording, repair: 'Again.' } },
      /^changed wording wording.repair\n/,
    ],
    [
      'a fragment changes',
      { ...before, fragments: draftWith({ 'sops/road': { text: 'Vans.' } }).prompt.fragments },
      /^changed fragment sops\/road\n/,
    ],
  ])('changes when %s, and the diff names it', (_, after, words) => {
    expect(promptSha(after)).not.toBe(promptSha(before));
    expect(describeChanges(before, after).join('\n')).toMatch(words);
  });

  it('covers the schema that is sent', () => {
    expect(prompt.sha).toBe(promptSha(contentOf(prompt)));
    expect(contentOf(prompt).schemas[prompt.tool.name]).toBe(prompt.tool.schema);
  });

  it("warns when it is not the declared version's", () => {
    const released = { ...compiled, version: '1.2.0', sha: prompt.sha };
    expect(loadPrompt(released).warning).toBeUndefined();
    const patched = released.fragments.map((fragment) => ({ ...fragment, text: `${fragment.text}!` }));
    expect(loadPrompt({ ...released, fragments: patched }).warning).toContain(`version 1.2.0 is ${prompt.sha}`);
  });
});

describe('the cached prefix', () => {
  const folder = existsSync('../shared/cases') ? '../shared/cases' : 'shared/benchmark/cases/tuning';

  it(`is the same bytes for every desk, and every case in ${folder}`, async () => {
    const cases = await loadCases([folder]);
    const request = (question) => ({ request_sha: '', request: converseBody(question, { modelId: DEFAULT_MODEL_ID }) });
    const requests = [];
    for (const { id, message } of cases) {
      const services = servicesFor([], { desk: { name: id, domains: [`${id}.example`] } });
      const delivery = { body: JSON.stringify(message), enqueuedAt: '2027-03-01T09:00:00Z' };
      const [first] = await requestsFor(delivery, { ...services, model: { ...services.model, sees: true, request } });
      requests.push(first.request);
    }
    const distinct = (part) => new Set(requests.map((each) => JSON.stringify(part(each)))).size;
    expect(distinct(({ toolConfig, system }) => [toolConfig, system])).toBe(1);
    expect(requests[0].system.at(-1)).toHaveProperty('cachePoint');
    expect(distinct(({ messages }) => messages)).toBe(cases.length);
  });
});
