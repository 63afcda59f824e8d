// Statistics, and runs in cyclic series.

/** A stretch of a cyclic series. It may run past the end: take indices modulo the series' length. */
export interface Run {
  start: number;
  length: number;
}

/** Of numbers, or of a number that `read` takes from each item. */
interface Statistic {
  (values: ArrayLike<number>): number;
  <Item>(items: ArrayLike<Item>, read: (item: Item) => number): number;
}

function folding(start: number, fold: (kept: number, value: number) => number): Statistic {
  return <Item>(items: ArrayLike<Item>, read: (item: Item) => number = Number) => {
    let kept = start;
    for (let index = 0; index < items.length; index++) kept = fold(kept, read(items[index]));
    return kept;
  };
}

export const sum = folding(0, (total, value) => total + value);
export const lowest = folding(Infinity, Math.min);
export const highest = folding(-Infinity, Math.max);

/** 0 for no items. */
export const mean: Statistic = <Item>(items: ArrayLike<Item>, read: (item: Item) => number = Number) =>
  sum(items, read) / (items.length || 1);

export function spread(values: ArrayLike<number>): number {
  return highest(values) - lowest(values);
}

/** The value that `fraction` of the others lie below; 0 for no values. `round` settles a rank between two. */
export function percentile(values: ArrayLike<number>, fraction: number, round = Math.round): number {
  return Float64Array.from(values).sort()[round(fraction * (values.length - 1))] ?? 0;
}

/** The smaller of two sizes over the larger: 1 when they are equal. */
export function likeness(first: number, second: number): number {
  return first === second ? 1 : Math.min(first, second) / Math.max(first, second);
}

/** The runs of a cycle of `count` entries for which `holds` is true, in order of their starts. */
export function findRuns(count: number, holds: (index: number) => boolean): Run[] {
  const runs: Run[] = [];
  let open: Run | undefined;
  for (let index = 0; index < count; index++) {
    if (!holds(index)) open = undefined;
    else if (open) open.length++;
    else runs.push((open = { start: index, length: 1 }));
  }
  if (open && runs.length > 1 && runs[0].start === 0) open.length += runs.shift()?.length ?? 0;
  return runs;
}

/** The indices of a run in a cycle of `count` entries, less `margin` of its length at each end. */
export function indicesOf(run: Run, count: number, margin = 0): number[] {
  const indices: number[] = [];
  const skipped = Math.floor(margin * run.length);
  for (let step = skipped; step < run.length - skipped; step++) indices.push((run.start + step) % count);
  return indices;
}

/** The item that scores most; the first of equals. */
export function maxBy<Item>(items: Iterable<Item>, score: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let bestScore = -Infinity;
  for (const item of items) {
    const itemScore = score(item);
    if (itemScore > bestScore) [best, bestScore] = [item, itemScore];
  }
  return best;
}

/** The item that costs least; the first of equals. `items` must not be empty. */
export function minBy<Item>(items: readonly Item[], cost: (item: Item) => number): Item {
  return maxBy(items, (item) => -cost(item)) ?? items[0];
}

/** The signed distance from one phase to another the short way round, from -0.5 to 0.5. */
export function phaseGap(from: number, to: number): number {
  return to - from - Math.round(to - from);
}

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
