// The part of CloudWatch's metric math that the alarms use, as its manual describes it. It throws on any other.
// A series is an array with one value for each period, `undefined` where there is no data.

const OPERATORS = {
  AND: [1, (a, b) => +(a !== 0 && b !== 0)],
  '<': [2, (a, b) => +(a < b)],
  '<=': [2, (a, b) => +(a <= b)],
  '>': [2, (a, b) => +(a > b)],
  '>=': [2, (a, b) => +(a >= b)],
  '+': [3, (a, b) => a + b],
  '-': [3, (a, b) => a - b],
  '*': [4, (a, b) => a * b],
  '/': [4, (a, b) => (b === 0 ? undefined : a / b)],
  '^': [5, (a, b) => a ** b],
};

const at = (value, i) => (Array.isArray(value) ? value[i] : value);
const before = (series, i) => series.slice(0, i).findLast((value) => value !== undefined);

/** `times` holds the start of each period. */
export function evaluate(expression, seriesOf, times) {
  const tokens = expression.match(/[\w.]+|[<>]=?|\S/g);
  const each = (value) => times.map((_, i) => value(i));
  const where = (series, value) => each((i) => (series[i] === undefined ? undefined : value(i)));
  const functions = {
    FILL: (series, filler) => each((i) => series[i] ?? (filler === 'REPEAT' ? before(series, i) : filler)),
    DIFF: (series) =>
      where(series, (i) => (before(series, i) === undefined ? undefined : series[i] - before(series, i))),
    IF: (test, yes, no) => where(test, (i) => (test[i] ? (at(yes, i) ?? 0) : at(no, i))),
    HOUR: (series) => where(series, (i) => new Date(times[i]).getUTCHours()),
    DAY: (series) => where(series, (i) => new Date(times[i]).getUTCDay() || 7),
  };

  function listUntil(end) {
    const items = [parse()];
    while (tokens.shift() !== end) items.push(parse());
    return items;
  }

  function operand() {
    const token = tokens.shift();
    if (token === '(') return listUntil(')')[0];
    if (token === 'REPEAT') return token;
    if (/^\d/.test(token)) return Number(token);
    if (tokens[0] !== '(') return seriesOf(token);
    tokens.shift();
    return functions[token](...listUntil(')'));
  }

  function parse(least = 1) {
    let left = operand();
    while (OPERATORS[tokens[0]]?.[0] >= least) {
      const [rank, apply] = OPERATORS[tokens.shift()];
      const sides = [left, parse(rank + 1)];
      const hasData = (i) => sides.some((side) => Array.isArray(side) && side[i] !== undefined);
      left = each((i) => (hasData(i) ? apply(...sides.map((side) => at(side, i) ?? 0)) : undefined));
    }
    return left;
  }

  const result = parse();
  if (tokens.length > 0) throw new Error(`Cannot evaluate "${tokens.join(' ')}" in ${expression}`);
  return result;
}
