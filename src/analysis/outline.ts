import type { Leg } from '../anatomy/anatomy.js';
import { carryOnBelt, type BeltMotion } from '../math/belt.js';
import { convexHull } from '../math/convex-hull.js';
import { bindingMatrices, placeVertices } from '../rig/skinning.js';
import type { Level } from './foot-loop.js';
import { lowest, maxBy, type Run } from '../math/series.js';
import type { FootTrace } from './sole-follower.js';
import type { Traces } from './trace.js';

/** x, z per corner: the convex outline of the vertices within `depth` of the lowest, about the middle of the sole. */
export function outlineAtMidStance(
  { sole }: Leg,
  foot: FootTrace,
  contacts: readonly Run[],
  { samples, poseFeet }: Traces,
  root: BeltMotion,
  depth: number,
): Float32Array {
  const { start = 0, length = 0 } = maxBy(contacts, (run) => run.length) ?? {};
  const sample = (start + (length >> 1)) % samples;
  const phase = sample / samples;
  const vertices = placeVertices(sole, bindingMatrices(sole.bindings, poseFeet(phase)));
  const ceiling = lowest(vertices.map((vertex) => vertex[1])) + depth;
  const points = vertices
    .filter((vertex) => vertex[1] <= ceiling)
    .map((vertex) => carryOnBelt(vertex, root, vertex, phase))
    .map(([x, , z]): Level => [x - foot.x[sample], z - foot.z[sample]]);
  return Float32Array.from(convexHull(points, 1).flat());
}
