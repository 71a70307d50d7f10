/**
 * Pairs each row of a square table with one column, at the least total cost, and gives each row's column.
 * Rows join one at a time, each along the cheapest chain of moves that frees a column for it.
 */
export function cheapestPairs(costs: number[][]): number[] {
  const cost = (row: number, column: number): number => costs[row]?.[column] ?? 0;
  const holders: (number | undefined)[] = costs.map(() => undefined);
  for (const newcomer of costs.keys()) {
    const chains = costs.map((_, column) => ({ cost: cost(newcomer, column), columns: [column] }));
    // A Set visits what is added while it is walked, so this runs until no chain gets cheaper.
    const changed = new Set(chains.keys());
    for (const from of changed) {
      changed.delete(from);
      const [holder, chain] = [holders[from], chains[from]];
      if (holder === undefined || !chain) continue;
      for (const [to, known] of chains.entries()) {
        const total = chain.cost - cost(holder, from) + cost(holder, to);
        if (total >= known.cost) continue;
        chains[to] = { cost: total, columns: [...chain.columns, to] };
        changed.add(to);
      }
    }
    const best = chains
      .filter((_, column) => holders[column] === undefined)
      .reduce((a, b) => (b.cost < a.cost ? b : a));
    let moving: number | undefined = newcomer;
    for (const column of best.columns) [holders[column], moving] = [moving, holders[column]];
  }
  return costs.map((_, row) => holders.indexOf(row));
}
