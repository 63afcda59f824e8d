// Turns a skin's clusters into glTF's joints, inverse bind matrices and four weights a vertex.
import { mat4, vec3 } from 'gl-matrix';
import { newMat4, newVec3, type Mat4 } from '../../math/core.js';
import { sum } from '../../math/series.js';
import { checkLimit } from '../limits.js';
import { checkFinite, invalid, quote } from '../problems.js';
import type { GlbWriter } from '../write/glb/writer.js';
import type { Model, Skin } from './babylon.js';

/** By the ids of models. */
export type NodeIndices = ReadonlyMap<number, number>;

/** Four of each for every control point of the mesh. */
export interface Influences {
  joints: Uint16Array;
  weights: Float32Array;
}

/** Writes the skin of the mesh on `model`, unless it weights nothing. */
export function writeSkin(
  writer: GlbWriter,
  skin: Skin,
  model: Model,
  nodes: NodeIndices,
): Influences | undefined {
  const points = model.geometry!.controlPointIndices!;
  const count = points.reduce((most, point) => Math.max(most, point + 1), 0);
  const influences = { joints: new Uint16Array(4 * count), weights: new Float32Array(4 * count) };
  const clusters = skin.bones.filter(({ isCluster, modelId }) => isCluster && nodes.has(modelId));
  checkLimit('skin bindings', clusters.length + 1);
  const jointOf = new Map(clusters.map(({ index }, joint) => [index, joint]));
  const joints = clusters.map(({ modelId }) => nodes.get(modelId)!);
  const matrices = clusters.map((bone) => inverseBindOf(bone, model));
  const ownNode = nodes.get(model.id)!;

  let isWeighted = false;
  for (const point of new Set(points)) {
    // The interpreter lists the strongest first.
    const shares = new Map<number, number>();
    skin.boneIndices[point]?.forEach((bone, slot) => {
      const [joint, weight] = [jointOf.get(bone), skin.boneWeights[point][slot]];
      if (joint !== undefined && weight > 0 && shares.size < 4)
        shares.set(joint, weight + (shares.get(joint) ?? 0));
    });
    isWeighted ||= shares.size > 0;
    if (shares.size === 0) {
      // What no bone moves stays with the mesh's own node.
      if (!joints.includes(ownNode)) matrices[joints.push(ownNode) - 1] = newMat4();
      shares.set(joints.indexOf(ownNode), 1);
    }
    const weights = [...shares.values()];
    influences.joints.set([...shares.keys()], 4 * point);
    influences.weights.set(
      weights.map((weight) => weight / sum(weights)),
      4 * point,
    );
  }
  if (!isWeighted) return undefined;
  const stored = Float32Array.from(matrices.flat());
  checkFinite(stored, `the bind pose of ${quote(model.name)}`);
  const inverseBindMatrices = writer.addAccessor(stored, 16, 'plain');
  writer.json.nodes![ownNode].skin = (writer.json.skins ??= []).push({ joints, inverseBindMatrices }) - 1;
  return influences;
}

/** A cluster's `Transform` leads from the mesh's space to the bone's. Both origins have moved to their pivots. */
function inverseBindOf({ name, bindPoseMatrix, rotationPivot }: Skin['bones'][number], mesh: Model): Mat4 {
  if (!bindPoseMatrix) throw invalid(`the skin of ${quote(mesh.name)} has no bind pose for ${quote(name)}`);
  const matrix = mat4.fromTranslation(newMat4(), vec3.negate(newVec3(), rotationPivot));
  mat4.multiply(matrix, matrix, [...bindPoseMatrix]);
  return mat4.translate(matrix, matrix, mesh.rotationPivot);
}
