import { vec3 } from 'gl-matrix';
import { slideOf } from '../../src/analysis/fixable.js';
import { characterFrom, createCharacter } from '../../src/character/character.js';
import { createPoser } from '../../src/clip/resample.js';
import { mendMotion } from '../../src/pipeline/mend.js';
import { reviewMotion } from '../../src/pipeline/review.js';

/** A walker's clip under `fix`, with the reports before and after. */
export function mend({ rig, anatomy, clip = rig.clips[0], declared = {} }, settings = {}) {
  const character = anatomy ? characterFrom(rig, anatomy) : createCharacter(rig);
  const given = { clip, declared };
  const motion = mendMotion(character, given, { fix: ['all'], ...settings });
  const [before, after] = [given, motion].map((each) => reviewMotion(character, each, settings).report);
  return { rig, character, original: clip, clip: motion.clip, before, after, slide: slideOf(after) };
}

/** What `read` makes of the pose at each of `count` even phases, and at the closing one. */
export function traced(rig, clip, read, count = 120) {
  const poseAt = createPoser(rig, clip, rig.order);
  return Array.from({ length: count + 1 }, (_, step) => read(poseAt(step / count)));
}

export const originIn = (pose, node) => pose.world[node].slice(12, 15);

/** Degrees at the middle one of three nodes; negative when it lies behind the other two. */
export function bendIn(pose, nodes) {
  const [hip, knee, ankle] = nodes.map((node) => originIn(pose, node));
  const [upper, lower] = [vec3.subtract([], knee, hip), vec3.subtract([], ankle, knee)];
  return (Math.atan2(upper[2], -upper[1]) - Math.atan2(lower[2], -lower[1])) * (180 / Math.PI);
}

/** The largest second difference of a series. */
export function roughnessOf(values) {
  return Math.max(...values.slice(2).map((value, at) => Math.abs(value - 2 * values[at + 1] + values[at])));
}
