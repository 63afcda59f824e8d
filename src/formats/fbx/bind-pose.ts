// A node's own values are those of whichever frame was showing when the file was saved, which may be a fall.
import type { GLTF } from '@gltf-transform/core';
import { mat3, mat4, quat, vec3 } from 'gl-matrix';
import { inverseOf } from '../../math/affine.js';
import { newMat4, newQuat, newVec3, originOf, type Mat4, type Quat, type Vec3 } from '../../math/core.js';
import type { Skin } from './babylon.js';
import type { Part } from './parts.js';

/** Of a matrix's size: two that differ by less are the same but for rounding. */
const SAME = 1e-3;

/**
 * Puts the bones of `nodes` where they were when their skins were bound. Parents come first, and node 0 holds
 * the file's space. `indices` gives each part's node.
 */
export function restInBindPose(
  nodes: GLTF.INode[],
  skins: readonly Skin[],
  parts: readonly Part[],
  indices: readonly number[],
): void {
  const nodeOf = new Map(parts.map(({ model }, part) => [model.id, indices[part]]));
  const saved = place(nodes, new Map());
  const bound = new Map<number | undefined, Mat4>();
  for (const { geometryId, bones } of skins) {
    const mesh = parts.find(({ model, isDrawn }) => isDrawn && model.geometry!.id === geometryId)?.model;
    for (const { modelId, transformLinkMatrix, bindPoseMatrix, rotationPivot } of bones) {
      if (!mesh || !transformLinkMatrix || !bindPoseMatrix) continue;
      // A model that was moved or resized after binding has left its bind pose behind.
      const meshThen = mat4.multiply(newMat4(), [...transformLinkMatrix], [...bindPoseMatrix]);
      if (isSame(mat4.translate(meshThen, meshThen, mesh.rotationPivot), saved[nodeOf.get(mesh.id)!]))
        bound.set(nodeOf.get(modelId), mat4.translate(newMat4(), [...transformLinkMatrix], rotationPivot));
    }
  }
  place(nodes, bound);
}

/** Moves and turns the nodes in `targets` to those matrices, and gives every node's. All are in the file's space. */
function place(nodes: GLTF.INode[], targets: ReadonlyMap<number | undefined, Mat4>): Mat4[] {
  const worlds = [newMat4()];
  nodes.forEach(({ children = [] }, parent) => {
    for (const child of children) {
      const { translation = newVec3(), rotation = newQuat(), scale = newVec3(1, 1, 1) } = nodes[child];
      const worldOf = (turn: number[], shift: number[]): Mat4 => {
        const local = mat4.fromRotationTranslationScale(
          newMat4(),
          turn as Quat,
          shift as Vec3,
          scale as Vec3,
        );
        return mat4.multiply(local, worlds[parent], local);
      };
      worlds[child] = worldOf(rotation, translation);
      const target = targets.get(child);
      if (!target) continue;
      const local = mat4.multiply(newMat4(), inverseOf(worlds[parent]), target);
      mat4.scale(local, local, vec3.inverse(newVec3(), scale as Vec3));
      const turn = quat.normalize(newQuat(), quat.fromMat3(newQuat(), mat3.fromMat4([], local)));
      const world = worldOf(turn, originOf(local));
      // A bone whose scale has changed since cannot get there.
      if (!isSame(world, target)) continue;
      Object.assign(nodes[child], { rotation: turn, translation: originOf(local) });
      worlds[child] = world;
    }
  });
  return worlds;
}

function isSame(first: Mat4, second: Mat4): boolean {
  const size = Math.hypot(...second.slice(0, 12));
  const reach = size + vec3.length(originOf(second));
  return first.every((value, slot) => Math.abs(value - second[slot]) <= SAME * (slot < 12 ? size : reach));
}
