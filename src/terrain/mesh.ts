// Turns the meshes of a scene into one triangle mesh, and measures it.
import { mat4, vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from '../math/core.js';
import { areaOf } from '../math/triangles.js';
import { Pose } from '../rig/pose.js';
import type { Rig } from '../rig/rig.js';
import { bindingMatrices, placeVertex } from '../rig/skinning.js';
import { sizeAlong, type Extent } from './walker-size.js';
import type { Terrain } from './terrain.js';

/** A mesh is open when its areas fail to cancel by this fraction of the ground that it spans. */
const OPEN = 0.01;

type Mesh = Pick<Terrain, 'positions' | 'indices'>;

/** Leaves out triangles with no area or with a corner that is not a number. */
export function mergeMeshes(scene: Rig): Mesh {
  const matrices = bindingMatrices(scene.bindings, new Pose(scene));
  const positions = new Float32Array(scene.meshes.reduce((sum, mesh) => sum + mesh.positions.length, 0));
  const indices = new Uint32Array(scene.meshes.reduce((sum, mesh) => sum + mesh.indices.length, 0));
  const point = newVec3();
  let [first, count] = [0, 0];
  for (const mesh of scene.meshes) {
    const vertices = mesh.positions.length / 3;
    for (let vertex = 0; vertex < vertices; vertex++) {
      positions.set(placeVertex(mesh, vertex, matrices, point), (first + vertex) * 3);
    }
    const isMirrored = typeof mesh.binding === 'number' && mat4.determinant(matrices[mesh.binding]) < 0;
    for (let at = 0; at + 2 < mesh.indices.length; at += 3) {
      for (let corner = 0; corner < 3; corner++) {
        indices[count + corner] = first + mesh.indices[at + (isMirrored ? 2 - corner : corner)];
      }
      const area = vec3.squaredLength(areaOf({ positions, indices }, count));
      if (area > 0 && area < Infinity) count += 3;
    }
    first += vertices;
  }
  return { positions, indices: indices.slice(0, count) };
}

/** Seen from above, a closed solid has as much area facing down as up. */
export function isOpen(mesh: Mesh, bounds: Extent): boolean {
  let upward = 0;
  for (let at = 0; at < mesh.indices.length; at += 3) upward += areaOf(mesh, at)[1] / 2;
  return Math.abs(upward) > OPEN * sizeAlong(bounds, 0) * sizeAlong(bounds, 2);
}

export function boundsOf({ positions, indices }: Mesh): Extent {
  const [least, greatest] = [Infinity, -Infinity].map((value): Vec3 => [value, value, value]);
  for (const vertex of indices) {
    for (let axis = 0; axis < 3; axis++) {
      least[axis] = Math.min(least[axis], positions[vertex * 3 + axis]);
      greatest[axis] = Math.max(greatest[axis], positions[vertex * 3 + axis]);
    }
  }
  return [least, greatest];
}
