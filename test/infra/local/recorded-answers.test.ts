import { expect, it, onTestFinished } from 'vitest';
import { openRecordedModel, parseAnswers } from '../../../infra/local/recorded-answers.ts';
import { DEFAULT_MODEL_ID } from '../../../shared/aws/models.ts';
import { aQuestion } from '../../support/question.ts';

const line = (summary, more = {}) => ({ id: 'm1', answer: { summary, intent: 'other', action: 'no_order' }, ...more });

async function replaying(lines) {
  const { model, close } = await openRecordedModel(lines, DEFAULT_MODEL_ID);
  onTestFinished(close);
  const ask = (overrides?) =>
    model.ask(aQuestion(overrides)).then(
      ({ answer }) => answer.summary,
      (fault) => fault.detail(),
    );
  return { model, ask };
}

it('answers successive calls in turn, and repeats the last', async () => {
  const { ask, model } = await replaying([line('one'), line('other', { id: 'm2' }), line('two')]);
  expect([await ask(), await ask(), await ask()]).toEqual(['one', 'two', 'two']);
  expect(await ask({ messageId: 'm3' })).toMatch(/No answer is recorded/);
  expect(model.id).toBe(`recorded:${DEFAULT_MODEL_ID}`);
});

it('tells two messages with one id apart by request_sha, and refuses a stale one', async () => {
  const { model } = await replaying([]);
  const lineFor = (text) => line(text, { request_sha: model.request(aQuestion({ text })).request_sha });
  const { ask } = await replaying([lineFor('a'), lineFor('b')]);
  expect([await ask({ text: 'b' }), await ask({ text: 'a' })]).toEqual(['b', 'a']);
  expect(await ask({ text: 'c' })).toMatch(/the request is now [0-9a-f]{12}/);
});

it('reads Windows line ends and numbered ids, and names a bad line', () => {
  expect(parseAnswers('{"id":7,"answer":{}}\r\n\r\n')).toEqual([{ id: '7', answer: {} }]);
  expect(() => parseAnswers('{"id":"a","answer":{}}\n\n{"id":"b"}')).toThrow('line 3');
});
