import type { Leg } from '../anatomy/anatomy.js';
import { newVec3 } from '../rig/math.js';
import { bindingMatrices, placeVertex } from '../rig/skinning.js';
import type { Level } from './foot-loop.js';
import { lowest, maxBy, type Run } from './series.js';
import type { FootTrace } from './sole-follower.js';
import type { Traces } from './trace.js';

/** x, z per corner: the convex outline of the vertices within `depth` of the lowest, about the middle of the sole. */
export function outlineAtMidStance(
  { sole }: Leg,
  foot: FootTrace,
  contacts: readonly Run[],
  { samples, travel, poseFeet }: Traces,
  depth: number,
): Float32Array {
  const { start = 0, length = 0 } = maxBy(contacts, (run) => run.length) ?? {};
  const sample = (start + (length >> 1)) % samples;
  const phase = sample / samples;
  const [middleX, middleZ] = [foot.x[sample] + travel[0] * phase, foot.z[sample] + travel[2] * phase];
  const matrices = bindingMatrices(sole.bindings, poseFeet(phase));
  const vertices = Array.from({ length: sole.positions.length / 3 }, (_, vertex) =>
    placeVertex(sole, vertex, matrices, newVec3()),
  );
  const ceiling = lowest(vertices.map((vertex) => vertex[1])) + depth;
  const points = vertices
    .filter((vertex) => vertex[1] <= ceiling)
    .map(([x, , z]): Level => [x - middleX, z - middleZ])
    .sort((first, second) => first[0] - second[0] || first[1] - second[1]);
  const corners = points.length > 1 ? [...halfHull(points), ...halfHull(points.reverse())] : points;
  return Float32Array.from(corners.flat());
}

/** One side of Andrew's monotone chain, without its last point. */
function halfHull(points: Level[]): Level[] {
  const hull: Level[] = [];
  for (const point of points) {
    while (hull.length > 1 && !turnsLeft(hull[hull.length - 2], hull[hull.length - 1], point)) hull.pop();
    hull.push(point);
  }
  return hull.slice(0, -1);
}

function turnsLeft(from: Level, via: Level, to: Level): boolean {
  return (via[0] - from[0]) * (to[1] - from[1]) > (via[1] - from[1]) * (to[0] - from[0]);
}
