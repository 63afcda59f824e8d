/** Finds what a posed model shows at points of the picture. It is a lazy chunk. */
import { vec3 } from 'gl-matrix';
import { inverseOf } from '../math/affine.js';
import { newVec3, type Mat4, type Vec3 } from '../math/core.js';
import { bindingMatrices, placeVertex, strongestBinding } from '../rig/skinning.js';
import type { StageModel } from '../scene/frame.js';

export interface PickRequest {
  /** Per node, from its space to model space. */
  world: Mat4[];
  /** From model space to clip space. */
  toClip: Mat4;
  /** From -1 to 1, rightwards and upwards. */
  points: [x: number, y: number][];
}

export interface SurfaceHit {
  /** The node that moves the surface most there. */
  node: number;
  /** In model space. */
  position: Vec3;
}

/** Of a triangle: a point may lie this far outside it, so that none slips through a seam. */
const SEAM = 1e-9;

/** Per point, the nearest surface. The pose is new each time, so a tree would cost more to build than it saves. */
export function pickSurfaces(
  { meshes, bindings }: StageModel,
  { world, toClip, points }: PickRequest,
): (SurfaceHit | undefined)[] {
  const matrices = bindingMatrices(bindings, { world });
  const nearest = points.map(() => ({ node: -1, depth: Infinity }));
  const placed = newVec3();
  for (const mesh of meshes) {
    const { indices } = mesh;
    const seen = new Float64Array(mesh.positions.length);
    for (let at = 0; at < seen.length; at += 3) {
      vec3.transformMat4(placed, placeVertex(mesh, at / 3, matrices, placed), toClip);
      for (let axis = 0; axis < 3; axis++) seen[at + axis] = placed[axis];
    }
    points.forEach(([x, y], point) => {
      /** Twice the signed area between the point and the edge from one offset of `seen` to another. */
      const areaTo = (from: number, to: number): number =>
        (seen[from] - x) * (seen[to + 1] - y) - (seen[to] - x) * (seen[from + 1] - y);
      for (let corner = 0; corner < indices.length; corner += 3) {
        const a = 3 * indices[corner];
        const b = 3 * indices[corner + 1];
        const c = 3 * indices[corner + 2];
        const whole = areaTo(b, c) + areaTo(c, a) + areaTo(a, b);
        const u = areaTo(b, c) / whole;
        const v = areaTo(c, a) / whole;
        const w = 1 - u - v;
        if (!(u >= -SEAM && v >= -SEAM && w >= -SEAM)) continue;
        const depth = u * seen[a + 2] + v * seen[b + 2] + w * seen[c + 2];
        if (!(depth >= -1 && depth < nearest[point].depth)) continue;
        const vertex = (u > v && u > w ? a : v > w ? b : c) / 3;
        nearest[point] = { node: bindings[strongestBinding(mesh, vertex)].node, depth };
      }
    });
  }
  const toModel = inverseOf(toClip);
  return nearest.map(({ node, depth }, point) =>
    node < 0
      ? undefined
      : { node, position: vec3.transformMat4(newVec3(), [...points[point], depth], toModel) },
  );
}
