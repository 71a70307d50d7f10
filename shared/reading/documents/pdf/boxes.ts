import { type Band, bandsOf } from './bands.ts';
import {
  columnsOf,
  drawnApart,
  gapBetween,
  groups,
  hasColon,
  isLabels,
  type Line,
  onSameLines,
  type Span,
  share,
  spansOf,
  within,
} from './geometry.ts';
import { isFigures, rowsOf } from './table.ts';

/** A paragraph, a table, or boxes that stand side by side. */
export interface Block extends Band {
  boxes?: Span[][];
}

/** White between lines, in ems. */
const EMPTY_LINE = 1.2;
const NEAR = 8;

/** Words in which all digits are alike, so that one date matches another. */
const patternsOf = (span?: Span): string[] => span?.text.toLowerCase().replace(/\d/g, '0').split(' ') ?? [];
const isTelling = (pattern = ''): boolean => /\p{L}{2}/u.test(pattern) || pattern.length > 4;

const repeatsItself = (spans: Span[]): boolean => new Set(spans.map((span) => span.text)).size < spans.length;

/** The column of labels at which a second form starts, or -1. A label that comes with every stop belongs to its row. */
function secondFormIn(stacks: Span[][]): number {
  const [first = [], second = [], third = [], fourth = []] = stacks;
  const labels = new Set(first.map((span) => span.text).filter((text) => /\p{L}{2}/u.test(text)));
  const labelledAgain = share(third, hasColon) > 0.5 || share(third, (span) => labels.has(span.text)) >= 0.5;
  const isLonger = stacks.length === 4 && third.length > Math.max(second.length, 2) && third.length === fourth.length;
  if (stacks.length > 3 && isLabels(first) && isLabels(third) && (labelledAgain || isLonger)) {
    return repeatsItself(third) && !repeatsItself(first) ? -1 : 2;
  }
  const isForm = (stack: Span[]): boolean => stack.length > 1 && stack.every(hasColon) && !repeatsItself(stack);
  return first.length === 1 && stacks.length > 4 && isForm(second) && isForm(fourth) ? 3 : -1;
}

/** The boxes that stand side by side in a band, or nothing if it is a table. */
function boxesIn({ lines, columns }: Band): Span[][] | undefined {
  const spans = spansOf(lines);
  const stacks = columns.map((column) => within(spans, column));
  const [first = [], second = []] = stacks;
  const cutAt = (cut: number): [Span[], Span[]] => [stacks.slice(0, cut).flat(), stacks.slice(cut).flat()];
  if (lines.length < 2 || columns.length < 2) return undefined;

  const form = secondFormIn(stacks);
  if (form > 0) return cutAt(form);

  for (let cut = 1; cut < stacks.length; cut++) {
    const [left, right] = cutAt(cut);
    if (left.length < 3 || right.length < 3 || !drawnApart(left, right)) continue;
    const ofRows = isLabels(first) || stacks.some(isFigures);
    if (!(ofRows && onSameLines(stacks[cut - 1] ?? [], stacks[cut] ?? []))) return [left, right];
  }
  if (share(first, ({ text }) => /\p{L}: \S/u.test(text)) >= 0.5 && !isFigures(second)) return stacks;
  return lines.length < 3 || stacks.length > 3 || isLabels(first) || stacks.some(isFigures) ? undefined : stacks;
}

/** Two stops side by side say the same kind of thing on the same line. An address and its dates do not. */
function areTwins(lines: Line[], left: Set<Span>): boolean {
  return lines.some(({ spans }) => {
    const said = spans
      .filter((span) => left.has(span))
      .flatMap(patternsOf)
      .filter(isTelling);
    return spans.some((span) => !left.has(span) && patternsOf(span).some((pattern) => said.includes(pattern)));
  });
}

/** Boxes end at an empty line across the page, or one stop's dates would follow the next stop's address. */
function blocksIn(band: Band, paragraph: number): Block[] {
  const boxes = boxesIn(band);
  const [left = [], ...others] = boxes ?? [];
  if (!boxes || drawnApart(left, others.flat())) return [{ ...band, boxes }];
  const twins = areTwins(band.lines, new Set(left));
  const opening = (line?: Line): string => patternsOf(line?.spans[0]).join(' ');
  const sections = groups(
    band.lines,
    (line, last, section) =>
      section.length > 1 &&
      line !== band.lines.at(-1) &&
      gapBetween(last, line) > EMPTY_LINE &&
      (!twins || opening(line) === opening(section[0])),
  );
  if (sections.length === 1) return [{ ...band, boxes }];
  return sections.flatMap((lines) => bandsOf(lines, paragraph)).flatMap((each) => blocksIn(each, paragraph));
}

/** Its left and right half. A list has none: its rows belong together. */
function halvesOf(block: Block): Span[][] | undefined {
  if (block.boxes) return block.boxes.length === 2 ? block.boxes : undefined;
  const stacks = block.columns.map((column) => within(spansOf(block.lines), column));
  const middle = stacks.length / 2;
  if (!Number.isInteger(middle) || rowsOf(block).length > 2) return undefined;
  return [stacks.slice(0, middle).flat(), stacks.slice(middle).flat()];
}

/** Two boxes, each with what stands under it by the same label: its date, or the rest that a page break cut off. */
function extended(above: Block, below: Block): Span[][] | undefined {
  const [head] = below.lines as [Line];
  if (gapBetween(above.lines.at(-1) as Line, head) > NEAR || above.lines.length < 2) return undefined;
  const [left, right] = halvesOf(above) ?? [];
  if (!left || !right || (below.columns.length > 2 && !halvesOf(below))) return undefined;
  const edge = left.reduce((most, span) => Math.max(most, span.right), 0);
  const start = (columnsOf(right)[0]?.left ?? 0) - head.size * 2;
  const isRight = (span: Span): boolean => span.left > Math.max(edge, start);
  const [label] = patternsOf(head.spans.find((span) => !isRight(span)));
  const isNew = isTelling(label) && !left.some((span) => patternsOf(span)[0] === label);
  if (!isNew || label !== patternsOf(head.spans.find(isRight))[0]) return undefined;
  const spans = spansOf(below.lines);
  if (spans.some((span) => !isRight(span) && span.right > start + head.size * 2)) return undefined;
  return [
    [...left, ...spans.filter((span) => !isRight(span))],
    [...right, ...spans.filter(isRight)],
  ];
}

export function blocksOf(lines: Line[], paragraph: number): Block[] {
  const blocks: Block[] = [];
  for (const block of bandsOf(lines, paragraph).flatMap((band) => blocksIn(band, paragraph))) {
    const above = blocks.at(-1);
    const boxes = above && extended(above, block);
    if (boxes) Object.assign(above, { boxes, lines: [...above.lines, ...block.lines] });
    else blocks.push(block);
  }
  return blocks;
}
