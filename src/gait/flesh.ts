import { newVec3, type Vec3 } from '../math/core.js';
import { Pose } from '../rig/pose.js';
import type { Rig } from '../rig/rig.js';
import { bindingMatrices, placeVertex, strongestBinding } from '../rig/skinning.js';

/** Vertices read from each mesh: enough to tell where each part lies. */
const VERTICES_READ = 3000;

/** Per node, some of the vertices that it moves most, in model space at rest. */
export function fleshOf(rig: Rig): Vec3[][] {
  const flesh = rig.nodes.map((): Vec3[] => []);
  const matrices = bindingMatrices(rig.bindings, new Pose(rig));
  for (const mesh of rig.meshes) {
    const count = mesh.positions.length / 3;
    for (let vertex = 0; vertex < count; vertex += Math.ceil(count / VERTICES_READ)) {
      const { node } = rig.bindings[strongestBinding(mesh, vertex)];
      flesh[node].push(placeVertex(mesh, vertex, matrices, newVec3()));
    }
  }
  return flesh;
}
