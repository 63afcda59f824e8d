// Finds how far a clip carries the whole walker, and takes that out again.
import { vec3 } from 'gl-matrix';
import { AXIS_VECTORS, centreOf } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { centreOfMass, type PointMass } from '../character/mass.js';
import { movedNodesOf } from '../clip/keys.js';
import { createPoser, type Poser } from '../clip/resample.js';
import { transformDirection } from '../math/affine.js';
import type { RootMotion } from '../math/belt.js';
import { chordOf, clamp, headingOf, newVec3, toRadians, wrapDegrees, type Vec3 } from '../math/core.js';
import { highest, mean, spread, sum } from '../math/series.js';
import { between, ORIGIN, UP } from '../math/vector.js';
import type { Clip } from '../rig/clip.js';
import { isWithin, withAncestors } from '../rig/rig.js';
import type { FootTrace } from './sole-follower.js';

/** Of the walker's height: a net shift that no sway or open seam explains. */
const ROOT_MOTION_FRACTION = 0.15;
/** Leg lengths: the shortest travel that counts as a stride, for walkers far taller than their steps. */
const SHORTEST_TRAVEL = 0.1;
/** Degrees by which a body may end turned: an exporter's rounding, and the sway at a seam that does not close. */
const ROUNDING = 1;
const WIDEST_SWAY = 20;
/** Degrees by which the hips of a captured walk differ from stride to stride. Feet differ by far more. */
export const WANDER = 6;
/** Feet turn with the body if their turn is within this fraction of the body's. */
const FOOT_LEEWAY = 0.5;
/** A turn is added up this many times a second, within bounds. */
const TURN_STEPS = { perSecond: 4, fewest: 8, most: 2000 };
/** The cosine of the most that a body may tip, for its turn to be one about the upright. */
const UPRIGHT = 0.7;

/** Undefined for a clip that stays in place. `feet` are in model space. */
export function findRootMotion(character: Character, clip: Clip, feet: FootTrace[]): RootMotion | undefined {
  const points = travellingMass(character, clip);
  const poseAt = createPoser(character.rig, clip, character.rig.order);
  const placeAt = (phase: number): Vec3 =>
    vec3.multiply(newVec3(), centreOfMass(points, poseAt(phase)), [1, 0, 1]) as Vec3;
  const start = placeAt(0);
  const turn = netTurnOf(character, clip, true);
  // Round a whole circle the ends meet, so the arc is read where it has turned half way round.
  const phase = Math.min(1, 180 / Math.abs(turn));
  const end = placeAt(phase);
  if (!isTravel(character, between(start, end), feet)) return undefined;
  if (turn === 0) return { travel: between(start, end), travelTurn: 0 };
  const angle = toRadians(turn) * phase;
  const chord = between(start, vec3.rotateY(end, end, centreOf(character), angle) as Vec3);
  vec3.rotateY(chord, chord, ORIGIN, -angle / 2);
  return { travel: vec3.scale(chord, chord, 1 / chordOf(phase, angle)), travelTurn: turn };
}

function isTravel({ mass, legLength }: Character, travel: Vec3, feet: FootTrace[]): boolean {
  const distance = vec3.length(travel);
  if (distance > ROOT_MOTION_FRACTION * Math.max(mass.height, legLength)) return true;
  if (distance < SHORTEST_TRAVEL * legLength || feet.length === 0) return false;
  // Feet that are planted in the world only ever advance, and by as much as the body does.
  const advances = feet.map(({ x, z }) =>
    x.map((at, sample) => (at * travel[0] + z[sample] * travel[2]) / distance),
  );
  const keepsUp = advances.every((advance) => advance[advance.length - 1] - advance[0] > 0.8 * distance);
  return keepsUp && mean(advances.map(spread)) < 1.2 * distance;
}

/** Degrees clockwise that the whole walker has turned by the end of a clip. A body that turns on still feet has, only if the clip `getsAbout`. */
export function netTurnOf(character: Character, clip: Clip, getsAbout: boolean): number {
  const { rig, rest, body, legs } = character;
  const nodes = [body >= 0 ? body : rig.order[0], ...legs.map(({ foot }) => foot)];
  const poseAt = createPoser(rig, clip, nodes);
  const tilt = followDirection(poseAt, nodes[0], rest.vectorIn(nodes[0], UP));
  // A line across the walker stays level however a foot rolls.
  const [x, , z] = AXIS_VECTORS[character.forward];
  const [across, ...ofFeet] = nodes.map((node) =>
    followDirection(poseAt, node, rest.vectorIn(node, [z, 0, -x])),
  );
  const steps = Math.ceil(clamp(TURN_STEPS.perSecond * clip.duration, TURN_STEPS.fewest, TURN_STEPS.most));
  const upright = tilt(0);
  for (let step = 1; step <= steps; step++) if (vec3.dot(upright, tilt(step / steps)) < UPRIGHT) return 0;
  const turn = sum(
    Array.from({ length: steps }, (_, step) => headingOf(across(step / steps), across((step + 1) / steps))),
  );
  if (clip.isCapture) return Math.abs(turn) > WANDER ? turn : 0;
  const lag = highest(ofFeet, (ofFoot) => Math.abs(wrapDegrees(headingOf(ofFoot(0), ofFoot(1)) - turn)));
  const isShared = legs.length > 0 && lag < FOOT_LEEWAY * Math.abs(turn);
  return Math.abs(turn) > (isShared ? ROUNDING : getsAbout ? WIDEST_SWAY : Infinity) ? turn : 0;
}

function followDirection(poseAt: Poser, node: number, direction: Vec3): (phase: number) => Vec3 {
  return (phase) => transformDirection(poseAt(phase).world[node], direction);
}

/** The body and all that the clip carries along with it. A floor or a spare control stays behind. */
function travellingMass({ rig, body, mass }: Character, clip: Clip): PointMass[] {
  const { points } = mass;
  const above = withAncestors(rig, [body]);
  const moved = movedNodesOf(rig, clip);
  const top = [...above].findLast((node) => moved.has(node));
  const carried = points.filter(({ node }) => top !== undefined && isWithin(rig.nodes, node, top));
  const total = sum(carried.map(({ fraction }) => fraction));
  return total > 0 ? carried.map((point) => ({ ...point, fraction: point.fraction / total })) : points;
}
