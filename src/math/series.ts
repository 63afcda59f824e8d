/** A stretch of a cyclic series. It may run past the end: take indices modulo the series' length. */
export interface Run {
  start: number;
  length: number;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

/** 0 for no values. */
export function mean(values: ArrayLike<number>): number {
  return values.length > 0 ? sum(values) / values.length : 0;
}

export function lowest(values: ArrayLike<number>): number {
  let least = Infinity;
  for (let index = 0; index < values.length; index++) least = Math.min(least, values[index]);
  return least;
}

export function highest(values: ArrayLike<number>): number {
  let most = -Infinity;
  for (let index = 0; index < values.length; index++) most = Math.max(most, values[index]);
  return most;
}

export function spread(values: ArrayLike<number>): number {
  return highest(values) - lowest(values);
}

/** The value that `share` of the others lie below; 0 for no values. */
export function percentile(values: ArrayLike<number>, share: number): number {
  return Float64Array.from(values).sort()[Math.round(share * (values.length - 1))] ?? 0;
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

/** The signed distance from one phase to another the short way round, from -0.5 to 0.5. */
export function phaseGap(from: number, to: number): number {
  return to - from - Math.round(to - from);
}
