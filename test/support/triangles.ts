import { vec3 } from 'gl-matrix';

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
