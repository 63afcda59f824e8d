// Reads the direction of travel from the paths of the feet.
import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from '../math/core.js';
import { follow, type SampledMotion } from './clip-samples.js';
import { travelNameScore } from './names.js';
import type { FoundLeg } from './found-leg.js';
import type { BoneTree } from './bone-tree.js';

/** Each foot's path through a sampled clip, seen from its hip but with its true height. */
export function footPaths(
  { pose }: BoneTree,
  legs: readonly FoundLeg[],
  { frames }: SampledMotion,
): Vec3[][] {
  return legs.map(({ chain, ankle, path, hip, tread }) => {
    const hipAt = follow(pose, chain[0].parent?.node ?? -1, hip);
    const footAt = follow(pose, (ankle ?? path[path.length - 1]).node, tread);
    return frames.map((frame) => {
      const [foot, base] = [footAt(frame), hipAt(frame)];
      return [foot[0] - base[0], foot[1], foot[2] - base[2]];
    });
  });
}

/** A walking foot goes forward high and comes back low, so its path encloses an area with a sign. */
export function travelOf(tree: BoneTree, legs: readonly FoundLeg[], legLength: number): Vec3 {
  const travel = newVec3();
  let weights = 0;
  for (const sample of legs.length > 0 ? tree.motion.samples : []) {
    const area = newVec3();
    const paths = footPaths(tree, legs, sample);
    // Two stiff legs rise and fall together with the body, so only the height of one over the other tells.
    if (legs.length === 2 && legs.every(({ path }) => path.length === 1)) {
      paths[0].forEach((point, frame) => {
        const floor = Math.min(point[1], paths[1][frame][1]);
        for (const path of paths) path[frame][1] -= floor;
      });
    }
    for (const path of paths) {
      path.forEach((point, index) => {
        const next = path[(index + 1) % path.length];
        const height = (point[1] + next[1]) / 2 - path[0][1];
        for (const component of [0, 2])
          area[component] += (height * (next[component] - point[component])) / legs.length;
      });
    }
    const size = vec3.length(area);
    // A stride of half a leg, lifted by a twentieth of one, is plainly a step.
    const clarity = Math.min(1, size / (0.02 * legLength ** 2));
    const naming = travelNameScore(sample.clip.name);
    const weight = clarity * (naming === 0 ? 0.6 : 1);
    if (size > 0) vec3.scaleAndAdd(travel, travel, area, ((naming || 1) * weight) / size);
    weights += weight;
  }
  return vec3.scale(travel, travel, 1 / Math.max(1, weights));
}
