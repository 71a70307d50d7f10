import { openSession } from '../../infra/cli/model-options.ts';
import { TOKENS_PER_PICTURE } from '../../infra/local/prompt-cache.ts';
import { loadCases } from '../../shared/benchmark/cases.ts';
import { around, play } from '../../shared/benchmark/play.ts';
import { composeTurn } from '../../shared/domain/compose.ts';
import { WORDING } from '../../shared/domain/wording.ts';
import { recall } from '../../shared/pipeline/lookup.ts';
import { sum } from './figures.ts';
import { asPeer } from './orders.ts';
import { tokensOf } from './peers/tokenizer.js';
import { ANSWERS, CASES, PEER_RULES, PEER_SCHEMA } from './setup.ts';

const prefixOf = ({ name, description, schema }, system) =>
  tokensOf(JSON.stringify({ name, description, schema })) + tokensOf(system);

/** The mean tokens of a benchmark message, ours and a peer's, from the recorded answers. */
export async function benchmarkTokens() {
  const { services, close } = await openSession({ answers: ANSWERS });
  const cases = await loadCases([CASES]);
  const counted = [];
  for (const item of cases) {
    const calls = [];
    const model = around(services.model, async (question, ask) => {
      const reading = await ask();
      calls.push({ ...question, answer: reading.answer });
      return reading;
    });
    // A case without a recorded answer is left out, and the table says how many are in.
    const played = await play(item, { ...services, model }).catch(() => undefined);
    const [first, second] = calls.filter(({ messageId }) => messageId === played?.result?.id);
    if (!first?.answer) continue;
    const { mail, turns } = await recall(played.result.result_id, played.services);
    const pictures = TOKENS_PER_PICTURE * sum(first.pictures.map(({ pages }) => pages));
    const [bare] = composeTurn({ mail, turns, desk: played.services.desk, chosen: [] }).split(WORDING.flagged);
    // Only we read a scan twice, and that call's prefix is too short to be cached.
    const again = second ? prefixOf(second.tool, second.system) + tokensOf(second.text) + pictures : 0;
    counted.push({
      turn: tokensOf(first.text) + pictures + again,
      output: sum([first, second].map((call) => (call?.answer ? tokensOf(JSON.stringify(call.answer)) : 0))),
      peerTurn: tokensOf(bare) + pictures,
      peerOutput: tokensOf(JSON.stringify(asPeer(first.answer, mail))),
    });
  }
  await close();
  const mean = (key) => sum(counted.map((tokens) => tokens[key])) / counted.length;
  return {
    counted: counted.length,
    cases: cases.length,
    ours: {
      prefix: prefixOf(services.prompt.tool, services.prompt.system),
      turn: mean('turn'),
      output: mean('output'),
    },
    peer: {
      prefix: prefixOf({ ...WORDING.record, schema: PEER_SCHEMA }, PEER_RULES),
      turn: mean('peerTurn'),
      output: mean('peerOutput'),
    },
  };
}
