// Tells a rig that stands askew from one that faces ahead and only rests with its hips turned, as in a fighting stance.
import { vec3 } from 'gl-matrix';
import { likeliestWalk } from '../analysis/choose-clip.js';
import { AXIS_VECTORS, type Leg } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { createPoser } from '../clip/resample.js';
import { newVec3, toRadians, wrapRadians, type Vec3 } from '../math/core.js';
import { newTransform } from '../math/rigid-transform.js';
import { angleAbout, cross, ORIGIN, UP } from '../math/vector.js';
import { memoize } from '../rig/memo.js';

/** Hips that are turned by less are square, and by more are not side by side at all. */
const [SQUARE, WIDEST] = [5, 60].map(toRadians);
/** Leg lengths: hips that are nearer together show no direction. */
const NARROWEST = 0.05;
const SAMPLES = 23;

export interface Bearing {
  forward: Vec3;
  /** Radians about the upright by which a node of the trunk rests turned from `forward`. */
  twistOf(node: number): number;
}

export const bearingOf = memoize((character: Character): Bearing => {
  const { rig, rest, legs, legLength } = character;
  const axis = AXIS_VECTORS[character.forward];
  const across = newVec3();
  for (const { hip, side } of legs) vec3.scaleAndAdd(across, across, hip, side === 'left' ? 1 : -1);
  const skew = angleAbout(UP, axis, cross(across, UP));
  const isShown = legs.length % 2 === 0 && vec3.length(across) > NARROWEST * legLength;
  if (!isShown || Math.abs(skew) < SQUARE || Math.abs(skew) > WIDEST)
    return { forward: axis, twistOf: () => 0 };

  // Over a walk, every part of the trunk faces ahead.
  const walk = likeliestWalk(character);
  const turnOf = (node: number): number => {
    if (!walk) return 0;
    const poseAt = createPoser(rig, walk, [node]);
    const ahead = newVec3();
    for (let sample = 0; sample < SAMPLES; sample++) {
      const { rotation } = rest.motionOf(poseAt(sample / SAMPLES), node, newTransform());
      vec3.add(ahead, ahead, vec3.transformQuat(newVec3(), axis, rotation));
    }
    return angleAbout(UP, axis, ahead);
  };
  const hips = turnOf(rest.parent(legs[0].bones[0]));
  if (Math.abs(hips) < Math.abs(skew) / 2)
    return { forward: vec3.rotateY(newVec3(), axis, ORIGIN, skew), twistOf: () => 0 };
  return { forward: axis, twistOf: (node) => wrapRadians(skew + hips - turnOf(node)) };
});

/** Where a hip would be if the pelvis rested square. */
export function squareHipOf(character: Character, { hip, pair, bones }: Leg): Vec3 {
  const twin = character.legs.find((other) => other.pair === pair && other.hip !== hip)?.hip ?? hip;
  const twist = bearingOf(character).twistOf(character.rest.parent(bones[0]));
  return vec3.rotateY(newVec3(), hip, vec3.lerp(newVec3(), hip, twin, 0.5), -twist);
}
