// Decides how a gait moves a leg whose joints are not where a walk needs them.
import { vec3 } from 'gl-matrix';
import type { Leg } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { legRootsOf, trunkOf } from '../character/trunk-nodes.js';
import { boxOf, middleOf } from '../math/bounds.js';
import { newVec3 } from '../math/core.js';
import { highest } from '../math/series.js';
import { isWithin, withAncestors } from '../rig/rig.js';

/** In leg lengths: a vertex this near the ground stands on it. */
const ON_GROUND = 0.02;
/** Of a part's diagonal: an origin further from it than this was never set. */
const STRAY_ORIGIN = 0.35;
/** Of a leg's span. On a longer sole, one that swung from the hip would teeter, or wring its corners round. */
const LONGEST_SOLE = { upright: 0.9, sprawled: 0.6 };
/** Of a leg's span: how near to its tread the middle of a loose foot lies. */
const FOOT_ZONE = 0.35;

/** The leg as it is best moved on a free rig. For one of one piece, `hip` is what it swings about. */
export function workingLeg(character: Character, leg: Leg): Leg {
  const { rig, legLength } = character;
  const { ankle, bones, solePoints, tread } = leg;
  // Where the heel belongs to the shin, the last joint is a toe, and the sole must turn with the shin.
  const hasLooseHeel =
    ankle >= 0 &&
    isWithin(rig.nodes, ankle, bones[bones.length - 1]) &&
    solePoints.some((point) => point.shinWeight > 0.5 && point[1] - tread[1] < ON_GROUND * legLength);
  const jointed = hasLooseHeel ? { ...leg, ankleNodes: [], toe: -1 } : leg;
  return bones.length === 1 && jointed.ankleNodes.length === 0 ? onePieceLeg(character, jointed) : jointed;
}

function onePieceLeg({ rig, rest, nodePoints, legLength }: Character, leg: Leg): Leg {
  const { tread, bones, solePoints } = leg;
  // Detection moves a hip off an origin that was never set.
  const origin = leg.chain[0] === bones[0] ? leg.hip : rest.origin(bones[0]);
  const points = nodePoints.filter((_, node) => isWithin(rig.nodes, node, bones[0])).flat();
  if (points.length === 0 || leg.isAllFoot) return { ...leg, hip: origin };
  const { min, max } = boxOf(points);
  const nearest = vec3.min(newVec3(), max, vec3.max(newVec3(), min, origin));
  const isStray = vec3.distance(origin, nearest) > STRAY_ORIGIN * vec3.distance(min, max) && leg.isSprawled;
  const isAtHip = !isStray && origin[1] > (min[1] + max[1]) / 2;
  // The sole of a leg that had an ankle has not been measured for a boot yet.
  if (isAtHip && !leg.isSprawled && leg.ankle < 0) return { ...leg, hip: origin };
  const hip = isAtHip ? origin : newVec3(tread[0], max[1], tread[2]);
  const standing = solePoints.filter((point) => point[1] - tread[1] < ON_GROUND * legLength);
  const sole = Math.SQRT2 * highest(standing, (point) => vec3.distance(point, tread));
  const isSprawled = isAtHip && leg.isSprawled;
  if (!(sole > LONGEST_SOLE[isSprawled ? 'sprawled' : 'upright'] * vec3.distance(hip, tread)))
    return { ...leg, hip, isSprawled };
  return {
    ...leg,
    hip: newVec3(tread[0], tread[1] + legLength, tread[2]),
    isSprawled: false,
    isAllFoot: true,
  };
}

/** The parts that are filed apart from the body and the legs, but lie at this leg's foot: a boot on an IK target. */
export function looseFeetOf(character: Character, { tread, hip }: Leg): number[] {
  const { rig, nodePoints, legs } = character;
  const reach = FOOT_ZONE * vec3.distance(hip, tread);
  const bearing = withAncestors(rig, legRootsOf(character));
  return trunkOf(character).filter((top) => {
    if (bearing.has(top)) return false;
    const points = nodePoints.filter((_, node) => isWithin(rig.nodes, node, top)).flat();
    const middle = middleOf(boxOf(points));
    const distance = vec3.distance(middle, tread);
    return distance < reach && legs.every((other) => vec3.distance(middle, other.tread) >= distance);
  });
}
