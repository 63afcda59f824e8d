import type { Document, GLTF, Node } from '@gltf-transform/core';
import { quat } from 'gl-matrix';
import { newQuat } from '../../math/core.js';
import type { RigNode } from '../../rig/rig.js';
import { isRecord } from '../json.js';
import { checkFinite } from '../problems.js';
import { parentsOf } from './structure.js';

export function readNodes(json: GLTF.IGLTF, decoded: Document): RigNode[] {
  const parents = parentsOf(json);
  return decoded
    .getRoot()
    .listNodes()
    .map((node, index) => {
      // A matrix of zero scale, which hides a node, decomposes to no rotation at all.
      if (!(quat.length(node.getRotation()) > 0)) node.setRotation(newQuat());
      const morphWeights = restWeightsOf(node);
      checkFinite(morphWeights, `the morph weights of nodes[${index}]`);
      return {
        name: String(node.getName() || `Node_${index}`),
        parent: parents[index],
        translation: [...node.getTranslation()],
        rotation: quat.normalize(newQuat(), node.getRotation()),
        scale: [...node.getScale()],
        ...(morphWeights.length > 0 && { morphWeights }),
      };
    });
}

/** Takes the meshes off each node that `KHR_node_visibility` hides, and off all below it. They are still posed. */
export function dropHiddenMeshes(json: GLTF.IGLTF, decoded: Document): void {
  const nodes = decoded.getRoot().listNodes();
  const hidden = new Set(
    nodes.filter((_, index) => {
      const visibility = json.nodes![index].extensions?.KHR_node_visibility;
      return isRecord(visibility) && visibility.visible === false;
    }),
  );
  for (const node of hidden) for (const child of node.setMesh(null).listChildren()) hidden.add(child);
}

function restWeightsOf(node: Node): number[] {
  const mesh = node.getMesh();
  if (!mesh) return [];
  const length = mesh
    .listPrimitives()
    .reduce((most, primitive) => Math.max(most, primitive.listTargets().length), 0);
  const weights = node.getWeights().length > 0 ? node.getWeights() : mesh.getWeights();
  return Array.from({ length }, (_, target) => weights[target] ?? 0);
}
