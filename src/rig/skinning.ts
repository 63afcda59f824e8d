import { mat4 } from 'gl-matrix';
import { newMat4, newVec3, type Mat4, type Vec3 } from '../math/core.js';
import type { Binding, RigMesh } from './rig.js';

/** Per binding, the matrix from stored vertices to model space in `pose`. Pass `out` to reuse it. */
export function bindingMatrices(
  bindings: readonly Binding[],
  pose: { world: readonly Mat4[] },
  out: Mat4[] = bindings.map(newMat4),
): Mat4[] {
  for (let index = 0; index < bindings.length; index++) {
    mat4.multiply(out[index], pose.world[bindings[index].node], bindings[index].inverseBind);
  }
  return out;
}

/** Where one vertex lands in model space, given the pose's `bindingMatrices`. */
export function placeVertex(
  mesh: Pick<RigMesh, 'positions' | 'binding'>,
  vertex: number,
  matrices: readonly Mat4[],
  out: Vec3,
): Vec3 {
  const { positions, binding } = mesh;
  const x = positions[vertex * 3];
  const y = positions[vertex * 3 + 1];
  const z = positions[vertex * 3 + 2];
  out[0] = out[1] = out[2] = 0;
  const isRigid = typeof binding === 'number';
  for (let slot = vertex * 4, end = slot + (isRigid ? 1 : 4); slot < end; slot++) {
    const weight = isRigid ? 1 : binding.weights[slot];
    if (weight === 0) continue;
    const matrix = matrices[isRigid ? binding : binding.bindings[slot]];
    out[0] += weight * (matrix[0] * x + matrix[4] * y + matrix[8] * z + matrix[12]);
    out[1] += weight * (matrix[1] * x + matrix[5] * y + matrix[9] * z + matrix[13]);
    out[2] += weight * (matrix[2] * x + matrix[6] * y + matrix[10] * z + matrix[14]);
  }
  return out;
}

/** Where every vertex lands in model space. It is for a sole, or another mesh of few vertices. */
export function placeVertices(
  mesh: Pick<RigMesh, 'positions' | 'binding'>,
  matrices: readonly Mat4[],
): Vec3[] {
  return Array.from({ length: mesh.positions.length / 3 }, (_, vertex) =>
    placeVertex(mesh, vertex, matrices, newVec3()),
  );
}

/** The index of the binding with the most weight on a vertex. */
export function strongestBinding({ binding }: RigMesh, vertex: number): number {
  if (typeof binding === 'number') return binding;
  let strongest = vertex * 4;
  for (let slot = strongest + 1; slot < vertex * 4 + 4; slot++) {
    if (binding.weights[slot] > binding.weights[strongest]) strongest = slot;
  }
  return binding.bindings[strongest];
}
