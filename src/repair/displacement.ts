import { vec3 } from 'gl-matrix';
import { rounded, type FixReport } from '../analysis/report.js';
import type { Character } from '../character/character.js';
import { createPoser } from '../clip/resample.js';
import { originOf } from '../math/core.js';
import { highest, mean } from '../math/series.js';
import type { Clip } from '../rig/clip.js';
import { ownNodesOf } from './carriers.js';

/** Poses that are compared: a prime number a stride, so that they miss the keys, and no more in all than the second. */
const POSES = { perStride: 23, most: 499 };

/** Leg lengths between the joints of two clips at the same times. */
export function displacementOf(
  character: Character,
  before: Clip,
  after: Clip,
  strides: number,
): FixReport['moved'] {
  const { rig, legs, legLength } = character;
  const nodes = [...new Set([...ownNodesOf(character), ...legs.flatMap(({ chain }) => chain)])];
  const [poseBefore, poseAfter] = [before, after].map((clip) => createPoser(rig, clip, nodes));
  const count = Math.min(POSES.most, POSES.perStride * strides);
  const distances = Array.from({ length: count }, (_, index) => {
    const time = (before.duration * index) / count;
    const [from, to] = [poseBefore(time / before.duration).world, poseAfter(time / after.duration).world];
    return nodes.map((node) => vec3.distance(originOf(from[node]), originOf(to[node])) / legLength);
  }).flat();
  return { mean: rounded(mean(distances), 4), most: rounded(Math.max(0, highest(distances)), 4) };
}
