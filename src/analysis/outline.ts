import type { Sole } from '../anatomy/anatomy.js';
import { newVec3 } from '../rig/math.js';
import type { Pose } from '../rig/pose.js';
import { bindingMatrices, placeVertex } from '../rig/skinning.js';
import type { Level } from './foot-loop.js';
import { lowest, mean } from './series.js';

/** x, z per corner: the convex outline of the vertices within `depth` of the lowest, about the middle of the sole. */
export function outlineOf(sole: Sole, pose: Pose, depth: number): Float32Array {
  const matrices = bindingMatrices(sole.bindings, pose);
  const vertices = Array.from({ length: sole.positions.length / 3 }, (_, vertex) =>
    placeVertex(sole, vertex, matrices, newVec3()),
  );
  const [xs, ys, zs] = [0, 1, 2].map((axis) => vertices.map((vertex) => vertex[axis]));
  const [middleX, ceiling, middleZ] = [mean(xs), lowest(ys) + depth, mean(zs)];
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
