import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from './core.js';

type Triangles = Record<'positions' | 'indices', ArrayLike<number>>;

const corners = [newVec3(), newVec3(), newVec3()];

/** Along the triangle's normal, and twice as long as its area. The next call overwrites it. */
export function areaOf({ positions, indices }: Triangles, at: number): Vec3 {
  for (let component = 0; component < 9; component++) {
    const corner = Math.floor(component / 3);
    corners[corner][component % 3] = positions[indices[at + corner] * 3 + (component % 3)];
  }
  const [origin, first, second] = corners;
  return vec3.cross(origin, vec3.subtract(first, first, origin), vec3.subtract(second, second, origin));
}

/** Smooth where the mesh shares a vertex, and split where it does not. */
export function vertexNormals(mesh: Triangles): Float32Array {
  const normals = new Float32Array(mesh.positions.length);
  for (let at = 0; at < mesh.indices.length; at += 3) {
    const area = areaOf(mesh, at);
    for (let component = 0; component < 9; component++)
      normals[mesh.indices[at + Math.floor(component / 3)] * 3 + (component % 3)] += area[component % 3];
  }
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.hypot(normals[at], normals[at + 1], normals[at + 2]) || 1;
    for (let axis = 0; axis < 3; axis++) normals[at + axis] /= length;
  }
  return normals;
}
