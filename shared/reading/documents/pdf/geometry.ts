/** Words on one baseline. Points, from the top left of the page as it is read. */
export interface Span {
  text: string;
  left: number;
  right: number;
  baseline: number;
  size: number;
  /** Its place in the order of drawing. */
  order: number;
  /** Where an upright line stands just before it. */
  rule?: number;
}

export interface Line {
  spans: Span[];
  top: number;
  bottom: number;
  size: number;
}

export interface Column {
  left: number;
  right: number;
}

/** Distances are in ems. A gap of this width is no longer a space between words. */
const GUTTER = 0.85;
const SPACE = 0.08;
const SAME_BASELINE = 0.35;

function joined(spans: Span[]): Span[] {
  const cells: Span[] = [];
  for (const span of spans.sort((a, b) => a.left - b.left)) {
    const last = cells.at(-1);
    const gap = last ? (span.left - last.right) / Math.min(span.size, last.size) : GUTTER;
    // Bold is sometimes faked by printing twice.
    if (last?.text.endsWith(span.text) && Math.abs(span.right - last.right) < span.size * 0.12) continue;
    const ruled = last && (span.rule ?? -Infinity) > last.right - 0.5 && gap > 0.1;
    if (!last || ruled || gap >= GUTTER) cells.push({ ...span });
    else {
      last.text += Math.abs(gap) > SPACE ? ` ${span.text}` : span.text;
      last.right = Math.max(last.right, span.right);
    }
  }
  return cells;
}

/** Splits a list before each item that `parts` from the group so far. */
export function groups<T>(items: T[], parts: (item: T, last: T, group: T[]) => boolean): T[][] {
  const all: T[][] = [];
  for (const item of items) {
    const group = all.at(-1);
    if (group && !parts(item, group.at(-1) as T, group)) group.push(item);
    else all.push([item]);
  }
  return all;
}

export function linesOf(spans: Span[]): Line[] {
  return groups(
    spans.toSorted((a, b) => a.baseline - b.baseline),
    (span, _, [first = span]) => span.baseline - first.baseline > SAME_BASELINE * Math.min(span.size, first.size),
  ).map((row) => {
    const { size, baseline } = row.reduce((a, b) => (b.size > a.size ? b : a));
    return { spans: joined(row), top: baseline - size, bottom: baseline, size };
  });
}

export const spansOf = (lines: Line[]): Span[] => lines.flatMap((line) => line.spans);

/** The white between two lines, in ems. */
export const gapBetween = (above: Line, below: Line): number =>
  (below.top - above.bottom) / Math.min(above.size, below.size);

/** The stretches of the page's width that hold text, left to right. */
export function columnsOf(stretches: Column[]): Column[] {
  const columns: Column[] = [];
  for (const { left, right } of stretches.toSorted((a, b) => a.left - b.left)) {
    const last = columns.at(-1);
    if (last && left <= last.right + 1) last.right = Math.max(last.right, right);
    else columns.push({ left, right });
  }
  return columns;
}

export const within = (spans: Span[], { left, right }: Column): Span[] =>
  spans.filter((span) => span.left >= left && span.left <= right);

/** A table is drawn row by row, and boxes one after the other. */
export function drawnApart(left: Span[], right: Span[]): boolean {
  const before = (first: Span[], second: Span[]): boolean => {
    const end = first.reduce((most, span) => Math.max(most, span.order), 0);
    return second.every((span) => span.order > end);
  };
  return before(left, right) || before(right, left);
}

export const share = <T>(items: T[], test: (item: T) => boolean): number =>
  items.filter(test).length / (items.length || 1);

export function onSameLines(left: Span[], right: Span[]): boolean {
  const met = (some: Span[], others: Span[]): number => {
    const baselines = new Set(others.flatMap(({ baseline }) => [-1, 0, 1].map((off) => Math.round(baseline) + off)));
    return share(some, ({ baseline }) => baselines.has(Math.round(baseline)));
  };
  return Math.max(met(left, right), met(right, left)) > 0.8;
}

export const hasColon = ({ text }: Span): boolean => /[:：]$/.test(text);
export const isLabel = (span: Span): boolean =>
  hasColon(span) || (span.text.length <= 40 && !/\d\w|:\s|,$/.test(span.text));
export const isLabels = (spans: Span[]): boolean => share(spans, isLabel) >= 0.85;
