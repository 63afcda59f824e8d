/** Looks at a posed voxel rig by its triangles alone. */
import { vec3 } from 'gl-matrix';
import { Pose } from '../../../../src/rig/pose.js';
import { bindingMatrices, placeVertices } from '../../../../src/rig/skinning.js';

function trianglesOf(rig, pose, mesh) {
  const points = placeVertices(mesh, bindingMatrices(rig.bindings, pose));
  return Array.from({ length: mesh.indices.length / 3 }, (_, triangle) => ({
    corners: [0, 1, 2].map((corner) => points[mesh.indices[3 * triangle + corner]]),
    color: mesh.paint.colors
      .slice(4 * mesh.indices[3 * triangle])
      .slice(0, 3)
      .join(),
  }));
}

/** Where a line along `axis` through `point` meets the triangles. It is nudged off their shared edges. */
function crossings(triangles, point, axis) {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const [across, along] = [point[u] + 1.3e-4, point[v] + 2.9e-4];
  return triangles.flatMap(({ corners, color }) => {
    const weights = corners.map((_, index) => {
      const [from, to] = [corners[(index + 1) % 3], corners[(index + 2) % 3]];
      return (from[u] - across) * (to[v] - along) - (from[v] - along) * (to[u] - across);
    });
    const total = weights[0] + weights[1] + weights[2];
    if (Math.abs(total) < 1e-9 || weights.some((weight) => weight * total < 0)) return [];
    return {
      color,
      depth: weights.reduce((sum, weight, index) => sum + weight * corners[index][axis], 0) / total,
    };
  });
}

function holds(triangles, point) {
  return crossings(triangles, point, 0).filter(({ depth }) => depth > point[0]).length % 2 === 1;
}

export function isCovered(rig, pose, point) {
  return rig.meshes.some((mesh) => holds(trianglesOf(rig, pose, mesh), point));
}

/** The names of the parts that have no point inside their parent, nor one within a tenth of a voxel of its corners. */
export function gapsBetweenParts(rig, pose) {
  const solids = rig.meshes.map((mesh) => trianglesOf(rig, pose, mesh));
  const meets = (own, other) =>
    own.some(({ corners }) => {
      const middle = corners.reduce((sum, corner) => vec3.scaleAndAdd(sum, sum, corner, 1 / 3), [0, 0, 0]);
      const isNear = (corner) => vec3.distance(corner, corners[0]) < 0.1;
      return holds(other, middle) || other.some((triangle) => triangle.corners.some(isNear));
    });
  return rig.nodes
    .filter(({ parent }, node) => parent >= 0 && !meets(solids[node], solids[parent]))
    .map(({ name }) => name);
}

/** The colour and depth of each voxel that is seen at rest, from all six sides. */
export function picturesOf(rig) {
  const triangles = rig.meshes.flatMap((mesh) => trianglesOf(rig, new Pose(rig), mesh));
  const pixels = [];
  for (let axis = 0; axis < 3; axis++) {
    for (let place = 0; place < 48 * 48; place++) {
      const point = [];
      point[(axis + 1) % 3] = (place % 48) - 14.5;
      point[(axis + 2) % 3] = Math.floor(place / 48) - 14.5;
      const hits = crossings(triangles, point, axis).sort((first, second) => first.depth - second.depth);
      for (const hit of hits.length > 0 ? [hits[0], hits.at(-1)] : [])
        pixels.push(`${axis} ${place}: ${hit.color} at ${Math.round(hit.depth) + 0}`);
    }
  }
  return pixels;
}
