/** A point seen from above: x comes first, and `zAt` says where its z is. */
type Point = readonly number[];

/** Positive when the path from `from` through `via` turns from +x towards +z to reach `to`. */
export function turnOf(from: Point, via: Point, to: Point, zAt: number): number {
  return (via[0] - from[0]) * (to[zAt] - from[zAt]) - (via[zAt] - from[zAt]) * (to[0] - from[0]);
}

/** The corners of the points' outline on the ground, by Andrew's monotone chain. Every turn is positive. */
export function convexHull<Corner extends Point>(points: readonly Corner[], zAt: number): Corner[] {
  const sorted = points.toSorted((first, second) => first[0] - second[0] || first[zAt] - second[zAt]);
  const half = (run: Corner[]): Corner[] => {
    const kept: Corner[] = [];
    for (const point of run) {
      while (kept.length > 1 && turnOf(kept[kept.length - 2], kept[kept.length - 1], point, zAt) <= 0)
        kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  return sorted.length > 1 ? [...half(sorted), ...half(sorted.toReversed())] : sorted;
}
