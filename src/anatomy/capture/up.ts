// Finds which axis is up in a skeleton's frames.
import { vec3 } from 'gl-matrix';
import { originOf, type Vec3 } from '../../math/core.js';
import { highest, lowest, maxBy, mean, percentile } from '../../math/series.js';
import { between, unit } from '../../math/vector.js';
import type { Pose } from '../../rig/pose.js';
import { withAncestors, type Rig } from '../../rig/rig.js';
import { isFootName } from '../names.js';

/** Each with how usual it is. */
const CANDIDATES: [up: Vec3, prior: number][] = [
  [[0, 1, 0], 0.3],
  [[0, 0, 1], 0],
  [[0, 0, -1], -0.1],
  [[0, -1, 0], -0.3],
  [[1, 0, 0], -0.3],
  [[-1, 0, 0], -0.3],
];
/** The floor outweighs the others together, since a take may be spent lying on it. */
const WEIGHTS = { floor: 1.8, feet: 1.5, height: 0.5 };
/** Of the body's height: a lowest joint this near to 0 is on the file's floor. */
const ON_FLOOR = 0.1;

/** `body` is the nodes to go by. */
export function findUp(rig: Rig, body: readonly number[], poses: readonly Pose[]): Vec3 {
  const rise = riseFromFeet(rig, body, poses);
  const spans = CANDIDATES.map(([up]) =>
    poses.map(({ world }) => {
      const heights = body.map((node) => vec3.dot(originOf(world[node]), up));
      return { bottom: lowest(heights), height: highest(heights) - lowest(heights) };
    }),
  );
  const heights = spans.map((frames) =>
    percentile(
      frames.map(({ height }) => height),
      0.5,
    ),
  );
  const scoreOf = (at: number): number => {
    const [up, prior] = CANDIDATES[at];
    const onFloor = mean(spans[at], ({ bottom }) => Number(Math.abs(bottom) < ON_FLOOR * heights[at]));
    const tallness = heights[at] / (highest(heights) || 1);
    return prior + WEIGHTS.floor * onFloor + WEIGHTS.feet * vec3.dot(rise, up) + WEIGHTS.height * tallness;
  };
  return CANDIDATES[maxBy(CANDIDATES.keys(), scoreOf) ?? 0][0];
}

/** The mean direction from the joints that are named as feet to their hips. Zero if none is. */
function riseFromFeet(rig: Rig, body: readonly number[], poses: readonly Pose[]): Vec3 {
  const rise: Vec3 = [0, 0, 0];
  const hasFootName = (node: number): boolean => isFootName(rig.nodes[node]?.name ?? '');
  for (const foot of body.filter((node) => hasFootName(node) && !hasFootName(rig.nodes[node].parent))) {
    const hip = [...withAncestors(rig, [foot])][2];
    if (hip === undefined) continue;
    for (const { world } of poses) vec3.add(rise, rise, between(originOf(world[foot]), originOf(world[hip])));
  }
  return unit(rise);
}
