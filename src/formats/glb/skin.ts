import { newMat4 } from '../../math/core.js';
import type { Binding } from '../../rig/rig.js';
import { checkFinite, invalid, itemAt } from '../problems.js';
import { readAccessor, toFloats, type GltfData } from './accessor.js';

/** The joints of one of the file's skins, by glTF node index. Absent inverse binds are identities. */
export function readSkin(data: GltfData, index: number, usedAt: string): Binding[] {
  const { joints, inverseBindMatrices } = itemAt(data.json.skins, index, usedAt);
  const place = `skins[${index}]`;
  if (!joints?.length) throw invalid(`${place} has no joints`);
  const matrices =
    inverseBindMatrices === undefined
      ? undefined
      : toFloats(readAccessor(data, inverseBindMatrices, `${place}.inverseBindMatrices`));
  if (matrices && matrices.length < joints.length * 16)
    throw invalid(`${place} has fewer inverse bind matrices than joints`);
  checkFinite(matrices ?? [], `${place}.inverseBindMatrices`);
  return joints.map((node, joint) => {
    itemAt(data.json.nodes, node, `${place}.joints[${joint}]`);
    return {
      node,
      inverseBind: matrices ? Array.from(matrices.subarray(joint * 16, joint * 16 + 16)) : newMat4(),
    };
  });
}
