import { vec3 } from 'gl-matrix';
import { Pose } from '../../src/rig/pose.js';
import { bindingMatrices, placeVertex } from '../../src/rig/skinning.js';

/** A mesh's triangles, each with its vertex indices, corners and `cross`: twice its area along its normal. */
export function trianglesOf({ positions, indices }) {
  return Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const vertices = [...indices.subarray(triangle * 3, triangle * 3 + 3)];
    const corners = vertices.map((vertex) => [...positions.subarray(vertex * 3, vertex * 3 + 3)]);
    const [first, second] = [1, 2].map((corner) => vec3.subtract([], corners[corner], corners[0]));
    return { vertices, corners, cross: vec3.cross([], first, second) };
  });
}

export function surfaceArea(mesh) {
  return trianglesOf(mesh).reduce((sum, { cross }) => sum + vec3.length(cross), 0) / 2;
}

/** Positive for a closed mesh that is wound counter-clockwise from outside. */
export function enclosedVolume(mesh) {
  return trianglesOf(mesh).reduce((sum, { corners, cross }) => sum + vec3.dot(corners[0], cross), 0) / 6;
}

/** Per mesh of `rig`, its vertices in model space. */
export function verticesByMesh(rig, pose = new Pose(rig)) {
  const matrices = bindingMatrices(rig.bindings, pose);
  return rig.meshes.map((mesh) =>
    Array.from({ length: mesh.positions.length / 3 }, (_, vertex) =>
      placeVertex(mesh, vertex, matrices, [0, 0, 0]),
    ),
  );
}

export function rangeOf(points, axis) {
  const values = points.map((point) => point[axis]);
  return [
    values.reduce((low, value) => Math.min(low, value)),
    values.reduce((high, value) => Math.max(high, value)),
  ];
}
