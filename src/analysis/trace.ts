// Follows every sole through a clip, with any root motion taken out.
import { vec3 } from 'gl-matrix';
import { centreOf } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { createPoser, type Poser } from '../clip/resample.js';
import { beltAgainst, carryOnBelt, type BeltMotion, type RootMotion } from '../math/belt.js';
import { newVec3 } from '../math/core.js';
import type { Clip } from '../rig/clip.js';
import type { Level } from './foot-loop.js';
import { findRootMotion } from './root-motion.js';
import { SoleFollower, type FootTrace } from './sole-follower.js';

export interface Traces extends RootMotion {
  samples: number;
  feet: FootTrace[];
  rootMotion: boolean;
  poseFeet: Poser;
}

/** Leg lengths: vertices this near the lowest share its load. Following them absorbs heel-to-toe roll. */
export const TOUCH_DEPTH = 0.005;

export function traceFeet(character: Character, clip: Clip, samples: number): Traces {
  const nodes = character.legs.flatMap((leg) => leg.sole.bindings.map((binding) => binding.node));
  const poseFeet = createPoser(character.rig, clip, nodes);
  const followers = character.legs.map(
    (leg) => new SoleFollower(leg, character.rest, samples, TOUCH_DEPTH * character.legLength),
  );
  for (let sample = 0; sample <= samples; sample++) {
    const pose = poseFeet(sample / samples);
    for (const follower of followers) follower.record(pose, sample);
  }
  const feet = followers.map((follower) => follower.trace);
  const root = findRootMotion(character, clip, feet);
  if (root) for (const foot of feet) removeRootMotion(foot, beltAgainst(root, centreOf(character)));
  return { samples, feet, rootMotion: !!root, travel: newVec3(), travelTurn: 0, ...root, poseFeet };
}

/** At a constant rate: the root's own path surges, and following it would shake planted feet. */
function removeRootMotion(foot: FootTrace, belt: BeltMotion): void {
  const { x, z, touchX, touchZ, stepX, stepZ } = foot;
  const steps = stepX.length;
  const point = newVec3();
  const carried = (atX: number, atZ: number, sample: number): Level => {
    carryOnBelt(point, belt, vec3.set(point, atX, 0, atZ), sample / steps);
    return [point[0], point[2]];
  };
  for (let sample = 0; sample <= steps; sample++)
    [x[sample], z[sample]] = carried(x[sample], z[sample], sample);
  for (let step = 0; step < steps; step++) {
    const from = carried(touchX[step] - stepX[step] / 2, touchZ[step] - stepZ[step] / 2, step);
    const to = carried(touchX[step] + stepX[step] / 2, touchZ[step] + stepZ[step] / 2, step + 1);
    [touchX[step], touchZ[step]] = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    [stepX[step], stepZ[step]] = [to[0] - from[0], to[1] - from[1]];
  }
}
