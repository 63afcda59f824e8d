// Groups the vertices of a rig's meshes by the node that moves them most.
import { fract, newVec3, type Mat4, type Vec3 } from '../math/core.js';
import type { RestPose } from '../rig/rest-pose.js';
import type { Rig, RigMesh } from '../rig/rig.js';
import { bindingMatrices, placeVertex, strongestBinding } from '../rig/skinning.js';

/** The vertices of one mesh that follow one node more than any other. */
export interface Patch {
  mesh: RigMesh;
  count: number;
  /** Absent when the patch is the whole mesh. */
  vertices?: number[];
}

/** Enough to give a part's bounds to about a hundredth of its size. */
const MOST_SAMPLES = 160;
/** Enough vertices of one mesh to tell where each of its parts lies. */
const MOST_PER_MESH = 3000;
/** Steps of this fraction never fall into time with the rows of a regular mesh. */
const GOLDEN_FRACTION = 0.618034;

/** For each node, the geometry that it carries itself. */
export function patchesByNode(rig: Rig): Patch[][] {
  const byNode = rig.nodes.map((): Patch[] => []);
  for (const mesh of rig.meshes) {
    const { binding } = mesh;
    const count = mesh.positions.length / 3;
    if (typeof binding === 'number') {
      if (count > 0) byNode[rig.bindings[binding].node].push({ mesh, count });
      continue;
    }
    const byBinding: number[][] = [];
    for (let vertex = 0; vertex < count; vertex++) {
      (byBinding[strongestBinding(mesh, vertex)] ??= []).push(vertex);
    }
    byBinding.forEach((vertices, index) => {
      byNode[rig.bindings[index].node].push({ mesh, count: vertices.length, vertices });
    });
  }
  return byNode;
}

/** Model-space positions of a patch's vertices, or of an even sample of them. */
export function samplePatch({ mesh, count, vertices }: Patch, matrices: readonly Mat4[]): Vec3[] {
  const points: Vec3[] = [];
  for (let sample = 0; sample < Math.min(count, MOST_SAMPLES); sample++) {
    const index = count > MOST_SAMPLES ? Math.floor(fract(sample * GOLDEN_FRACTION) * count) : sample;
    const point = placeVertex(mesh, vertices?.[index] ?? index, matrices, newVec3());
    if (Number.isFinite(point[0] + point[1] + point[2])) points.push(point);
  }
  return points;
}

/** Per node, some of the vertices that it moves most, in model space at rest. */
export function pointsByNode(rig: Rig, rest: RestPose, foreign: ReadonlySet<number>): Vec3[][] {
  const points = rig.nodes.map((): Vec3[] => []);
  const matrices = bindingMatrices(rig.bindings, rest);
  for (const mesh of rig.meshes) {
    const count = mesh.positions.length / 3;
    for (let vertex = 0; vertex < count; vertex += Math.ceil(count / MOST_PER_MESH)) {
      const { node } = rig.bindings[strongestBinding(mesh, vertex)];
      if (!foreign.has(node)) points[node].push(placeVertex(mesh, vertex, matrices, newVec3()));
    }
  }
  return points;
}
