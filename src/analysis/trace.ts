// Follows every sole through a clip, with any root motion taken out.
import { vec3 } from 'gl-matrix';
import { centreOf } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { createPoser, type Poser } from '../clip/resample.js';
import { beltAgainst, carryOnBelt, type BeltMotion, type RootMotion } from '../math/belt.js';
import { newVec3 } from '../math/core.js';
import { mean } from '../math/series.js';
import type { Clip } from '../rig/clip.js';
import type { Level } from './foot-loop.js';
import { findRootMotion } from './root-motion.js';
import { SoleFollower, type FootTrace } from './sole-follower.js';

export interface Traces extends RootMotion {
  samples: number;
  feet: FootTrace[];
  rootMotion: boolean;
  /** Set for a capture whose feet each stand still on the floor for a while, which proves that they step. */
  isPlanted?: boolean;
  poseFeet: Poser;
}

/** Leg lengths: vertices this near the lowest share its load. Following them absorbs heel-to-toe roll. */
export const TOUCH_DEPTH = 0.005;

/** Of the root's pace. */
const ROUNDING = 0.002;
/** A planted foot moves at under this fraction of the root's pace, for at least this fraction of the time. */
const PLANTED = { pace: 0.25, time: 0.2 };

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
  const isPlanted = clip.isCapture && root && feet.every((foot) => standsStill(foot, root));
  if (root) for (const foot of feet) removeRootMotion(foot, beltAgainst(root, centreOf(character)));
  return {
    samples,
    feet,
    rootMotion: !!root,
    travel: newVec3(),
    travelTurn: 0,
    ...root,
    isPlanted,
    poseFeet,
  };
}

function standsStill({ stepX, stepZ }: FootTrace, { travel }: RootMotion): boolean {
  const slow = (PLANTED.pace * vec3.length(travel)) / stepX.length;
  return mean(stepX.map((x, step) => Number(Math.hypot(x, stepZ[step]) < slow))) > PLANTED.time;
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
    // A foot that only rides along must not seem to push, by rounding.
    const isStill = Math.hypot(to[0] - from[0], to[1] - from[1]) < (ROUNDING * belt.speed) / steps;
    [stepX[step], stepZ[step]] = isStill ? [0, 0] : [to[0] - from[0], to[1] - from[1]];
  }
}
