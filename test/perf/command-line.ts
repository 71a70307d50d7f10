import { jsonLines, LAUNCHER, saved, timed } from './command.ts';
import { fixed, interleaved, medians, table, target } from './figures.ts';
import { orderAnswer, orderMail } from './orders.ts';

export async function measure(bench) {
  const mail = orderMail(1);
  const answers = saved('one-answer.jsonl', jsonLines([{ id: mail.id, answer: orderAnswer(1) }]));
  const calls = [
    ['-e', '0'],
    [LAUNCHER, '--help'],
    [LAUNCHER, 'extract', saved('one.json', JSON.stringify(mail)), '--answers', answers],
  ];
  const rows = [];
  for (const node of new Set([bench.node, process.execPath])) {
    const own = { ...bench, node };
    const samples = await interleaved(calls, 2 * bench.rounds, async (args) => ({ ms: (await timed(own, args)).ms }));
    const [bare, help, extract] = samples.map((taken) => medians(taken).ms);
    rows.push({ version: (await timed(own, ['--version'])).stdout.trim(), bare, help, extract });
  }
  const verdict = (measure, key, most) => {
    const ratios = rows.map((row) => row[key] / row.bare);
    const text = ratios.map((ratio, i) => `${fixed(ratio, 1)}x on Node ${/\d+/.exec(rows[i].version)}`).join(', ');
    return target(measure, `${most}x a bare \`node -e 0\``, text, Math.max(...ratios) <= most);
  };
  return {
    targets: [verdict('`--help`', 'help', 2), verdict('`extract` of one mail', 'extract', 5)],
    text: table(
      ['ms', '`node -e 0`', '`--help`', '`extract --answers`'],
      rows.map(({ version, bare, help, extract }) => [
        `Node ${version}`,
        ...[bare, help, extract].map((ms) => fixed(ms)),
      ]),
    ),
  };
}
