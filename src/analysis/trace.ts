// Follows every sole through a clip, with any root motion taken out.
import type { Character } from '../character/character.js';
import type { Clip } from '../rig/clip.js';
import { newVec3, type Vec3 } from '../math/core.js';
import { isWithin, nodeOf, withAncestors } from '../rig/rig.js';
import { isMoving, withoutStops } from '../clip/keys.js';
import { centreOfMass, type PointMass } from '../character/mass.js';
import { createPoser, type Poser } from '../clip/resample.js';
import { mean, spread, sum } from '../math/series.js';
import { SoleFollower, type FootTrace } from './sole-follower.js';

export interface Traces {
  samples: number;
  feet: FootTrace[];
  rootMotion: boolean;
  travel: Vec3;
  poseFeet: Poser;
}

/** Leg lengths: vertices this near the lowest share its load. Following them absorbs heel-to-toe roll. */
const TOUCH_DEPTH = 0.005;
/** Of the walker's height: a net shift that no sway or open seam explains. */
const ROOT_MOTION_FRACTION = 0.15;
/** Leg lengths: the shortest travel that counts as a stride, for walkers far taller than their steps. */
const SHORTEST_TRAVEL = 0.1;

export function traceFeet(character: Character, clip: Clip, samples: number): Traces {
  const nodes = character.legs.flatMap((leg) => leg.sole.bindings.map((binding) => binding.node));
  const poseFeet = createPoser(character.rig, withoutStops(clip), nodes);
  const followers = character.legs.map(
    (leg) => new SoleFollower(leg, character.rest, samples, TOUCH_DEPTH * character.legLength),
  );
  for (let sample = 0; sample <= samples; sample++) {
    const pose = poseFeet(sample / samples);
    for (const follower of followers) follower.record(pose, sample);
  }
  const feet = followers.map((follower) => follower.trace);
  const travel = findTravel(character, clip, feet);
  if (travel) for (const foot of feet) removeTravel(foot, travel);
  return { samples, feet, rootMotion: !!travel, travel: travel ?? newVec3(), poseFeet };
}

function findTravel(character: Character, clip: Clip, feet: FootTrace[]): Vec3 | undefined {
  const { height } = character.mass;
  const points = travellingMass(character, clip);
  const poseAt = createPoser(character.rig, clip, character.rig.order);
  const start = centreOfMass(points, poseAt(0));
  const end = centreOfMass(points, poseAt(1));
  const travel = newVec3(end[0] - start[0], 0, end[2] - start[2]);
  const distance = Math.hypot(travel[0], travel[2]);
  if (distance > ROOT_MOTION_FRACTION * Math.max(height, character.legLength)) return travel;
  if (distance < SHORTEST_TRAVEL * character.legLength || feet.length === 0) return undefined;
  // Feet that are planted in the world only ever advance, and by as much as the body does.
  const advances = feet.map(({ x, z }) =>
    x.map((at, sample) => (at * travel[0] + z[sample] * travel[2]) / distance),
  );
  const keepsUp = advances.every((advance) => advance[advance.length - 1] - advance[0] > 0.8 * distance);
  return keepsUp && mean(advances.map(spread)) < 1.2 * distance ? travel : undefined;
}

/** The body and all that the clip carries along with it. A floor or a spare control stays behind. */
function travellingMass({ rig, body, mass }: Character, clip: Clip): PointMass[] {
  const { points } = mass;
  const above = withAncestors(rig, [body]);
  const moved = clip.tracks.filter((track) => above.has(nodeOf(rig, track)) && isMoving(track));
  const top = [...above].findLast((node) => moved.some((track) => nodeOf(rig, track) === node));
  const carried = points.filter(({ node }) => top !== undefined && isWithin(rig.nodes, node, top));
  const total = sum(carried.map(({ fraction }) => fraction));
  return total > 0 ? carried.map((point) => ({ ...point, fraction: point.fraction / total })) : points;
}

/** At a constant rate: the root's own path surges, and following it would shake planted feet. */
function removeTravel(foot: FootTrace, [travelX, , travelZ]: Vec3): void {
  const steps = foot.stepX.length;
  for (let sample = 0; sample <= steps; sample++) {
    foot.x[sample] -= (travelX * sample) / steps;
    foot.z[sample] -= (travelZ * sample) / steps;
    if (sample === steps) break;
    foot.touchX[sample] -= (travelX * (sample + 0.5)) / steps;
    foot.touchZ[sample] -= (travelZ * (sample + 0.5)) / steps;
    foot.stepX[sample] -= travelX / steps;
    foot.stepZ[sample] -= travelZ / steps;
  }
}
