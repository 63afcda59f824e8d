import type { GLTF } from '@gltf-transform/core';
import { mat4, quat, vec3 } from 'gl-matrix';
import { newMat4, newQuat, newVec3, type Quat, type Vec3 } from '../../math/core.js';
import type { RigNode } from '../../rig/rig.js';
import { isRecord } from '../json.js';
import { checkFinite } from '../problems.js';
import { parentsOf } from './structure.js';

export function readNodes(json: GLTF.IGLTF): RigNode[] {
  const parents = parentsOf(json);
  return (json.nodes ?? []).map((node, index) => {
    const {
      translation = [0, 0, 0],
      rotation = newQuat(),
      scale = [1, 1, 1],
    } = node.matrix ? decompose(node.matrix) : node;
    const morphWeights = restWeightsOf(json, node);
    checkFinite(morphWeights, `the morph weights of nodes[${index}]`);
    return {
      name: String(node.name || `Node_${index}`),
      parent: parents[index],
      translation: [...translation] as Vec3,
      // A matrix of zero scale, which hides a node, decomposes to no rotation at all.
      rotation: quat.length(rotation) > 0 ? quat.normalize(newQuat(), rotation as Quat) : newQuat(),
      scale: [...scale] as Vec3,
      ...(morphWeights.length > 0 && { morphWeights }),
    };
  });
}

/** A mirror goes into the scale along x. */
function decompose(matrix: number[]): Pick<RigNode, 'translation' | 'rotation' | 'scale'> {
  const scale = mat4.getScaling(newVec3(), matrix) as Vec3;
  if (mat4.determinant(matrix) < 0) scale[0] *= -1;
  const unscaled = mat4.scale(newMat4(), matrix, vec3.inverse(newVec3(), scale));
  return {
    translation: mat4.getTranslation(newVec3(), matrix),
    rotation: mat4.getRotation(newQuat(), unscaled),
    scale,
  };
}

/** Takes the meshes off each node that `KHR_node_visibility` hides, and off all below it. They are still posed. */
export function dropHiddenMeshes({ nodes = [] }: GLTF.IGLTF): void {
  const hidden = new Set(
    nodes.filter(({ extensions }) => {
      const visibility = extensions?.KHR_node_visibility;
      return isRecord(visibility) && visibility.visible === false;
    }),
  );
  for (const node of hidden) {
    delete node.mesh;
    for (const child of node.children ?? []) hidden.add(nodes[child]);
  }
}

function restWeightsOf({ meshes }: GLTF.IGLTF, node: GLTF.INode): number[] {
  const { primitives = [], weights: usual = [] } = meshes?.[node.mesh ?? -1] ?? {};
  const length = primitives.reduce((most, { targets = [] }) => Math.max(most, targets.length), 0);
  const weights = node.weights?.length ? node.weights : usual;
  return Array.from({ length }, (_, target) => weights[target] ?? 0);
}
