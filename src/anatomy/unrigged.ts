// Finds legs that were modelled but never rigged: no clip turns them, so their pivots were left anywhere.
import { boxOf, levelDistance, sizeOf } from '../math/bounds.js';
import type { BoneTree } from './bone-tree.js';
import type { ChosenLimb } from './found-leg.js';
import { legNameScore } from './names.js';

/** With no joint to tell a limb from a lump, only its name can. Forelegs are often called arms. */
export function stillLimbNodes({ rig, boneOf }: BoneTree): number[] {
  const isLimb = (name: string): boolean => legNameScore(name) > 0 || /arm(?!ou?r|ature)/i.test(name);
  const still = [...boneOf].filter(([node, bone]) => bone.isStill || bone.node !== node);
  return still.map(([node]) => node).filter((node) => isLimb(rig.nodes[node].name));
}

/** A table has legs by name too. But a biped's are close together, and a beast has a narrow end beyond its hips. */
export function isCreature({ bones, box }: BoneTree, chosen: readonly ChosenLimb[]): boolean {
  const [hips, size] = [boxOf(chosen.map(({ limb }) => limb.root)), sizeOf(box)];
  if (chosen.length === 2) return levelDistance(hips.min, hips.max) < 0.4 * size[1];
  const points = bones.flatMap((bone) => bone.points);
  const isNarrow = (end: 'min' | 'max', axis: number): boolean => {
    const beyond = Math.abs(box[end][axis] - hips[end][axis]);
    const tip = boxOf(points.filter((point) => Math.abs(box[end][axis] - point[axis]) < 0.2 * beyond));
    return beyond > 0.15 * size[axis] && sizeOf(tip)[2 - axis] < 0.75 * size[2 - axis];
  };
  return chosen.length % 2 === 0 && [0, 2].some((axis) => isNarrow('min', axis) || isNarrow('max', axis));
}
