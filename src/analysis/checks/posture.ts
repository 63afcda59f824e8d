import { vec3 } from 'gl-matrix';
import type { Leg } from '../../anatomy/anatomy.js';
import { transformDirection } from '../../math/affine.js';
import { newVec3, toDegrees, type Mat4, type Vec3 } from '../../math/core.js';
import { angleAbout, UP } from '../../math/vector.js';
import { highest, lowest, maxBy, sum } from '../../math/series.js';
import { degrees, eachLeg, type Check, type CheckContext } from './check.js';

/** Degrees within which a foot is level. */
const LEVEL = 2;

/** Per frame, which way the top of a foot points. It is straight up at rest. */
export function footUps({ poses, rest }: CheckContext, ankle: number): Vec3[] {
  const up = rest.vectorIn(ankle, UP);
  return poses.map((frame) => transformDirection(poses.matrix(ankle, frame), up));
}

/** Whether a guess at a leg's sole, or at any, bears on what is measured. Under a foot that stays level, every point moves alike. */
export function hasUnsureSole(context: CheckContext, leg?: number): boolean {
  const { legs, hasGuessedSoles } = context.character;
  const tips = ({ foot }: Leg): boolean =>
    footUps(context, foot).some((up) => toDegrees(vec3.angle(up, UP)) > LEVEL);
  return hasGuessedSoles && (leg === undefined ? legs.some(tips) : tips(legs[leg]));
}

export const checkTilt: Check = (context) =>
  eachLeg(context, (_, name, leg) => {
    const { ankle } = context.character.legs[leg];
    if (ankle < 0) return undefined;
    const tilts = footUps(context, ankle).map((up) => toDegrees(vec3.angle(up, UP)));
    const value = Math.round(highest(tilts));
    const limit = context.limits.tilt;
    if (value <= limit) return undefined;
    const phase = tilts.indexOf(highest(tilts)) / tilts.length;
    const hint = context.generated && 'Lower `toe-roll`, or give the ankle the range to keep the foot level.';
    return { phase, value, limit, message: `Foot ${name} tips ${degrees(value)} from level.`, hint };
  });

export const checkKnees: Check = (context) =>
  eachLeg(context, (_, name, leg) => {
    const { poses, rest, limits } = context;
    const { knee } = context.character.legs[leg];
    if (!knee) return undefined;
    const [thigh, shin] = knee;
    // The rest pose comes last: a knee bent the wrong way all through the clip has flipped too.
    const matrices = [
      ...poses.map((frame) => [poses.matrix(thigh.node, frame), poses.matrix(shin.node, frame)]),
      [rest.world[thigh.node], rest.world[shin.node]],
    ];
    // Seen from the thigh, the hinge stays put however the hip turns.
    const shins = matrices.map(([upper, lower]) =>
      seenFrom(upper, transformDirection(lower, shin.localSpan)),
    );
    const along = seenFrom(rest.world[thigh.node], thigh.span);
    const mostBent = maxBy(shins, (direction) => -vec3.dot(direction, along)) ?? along;
    const hinge = vec3.normalize(newVec3(), vec3.cross(newVec3(), along, mostBent));
    const bends = shins.map((direction) => toDegrees(angleAbout(hinge, along, direction)));
    const atRest = bends.pop() ?? 0;
    // A slight bend at rest may be only where the pivots were put. Then the clip shows the way, and rest counts as straight.
    const way = Math.abs(atRest) > 2 * limits.inverseBend ? Math.sign(atRest) : Math.sign(sum(bends));
    const wrongWay = bends.map((bend) => -way * bend - Math.max(0, -way * atRest));
    const value = highest(wrongWay);
    const bendsBothWays = Math.max(way * atRest, -lowest(wrongWay)) > limits.inverseBend;
    // Past a right angle the knee is more likely folded shut than inside out.
    if (value <= limits.inverseBend || !bendsBothWays || !wrongWay.some((bend) => bend > 0 && bend < 90)) {
      return undefined;
    }
    return {
      phase: wrongWay.indexOf(value) / poses.frames,
      value,
      limit: limits.inverseBend,
      message: `The knee of leg ${name} passes through straight and bends ${degrees(value)} inside out.`,
    };
  });

export const checkRestBend: Check = (context) =>
  eachLeg(context, (_, name, leg) => {
    const { rig, character, limits } = context;
    const { chain, ankle, restBend } = character.legs[leg];
    const slides = rig.joints.some(
      ({ kind, node }) => kind === 'translation' && [...chain, ankle].includes(node),
    );
    if (slides) return undefined;
    const value = toDegrees(restBend ?? 0);
    if (value >= limits.restBend) return undefined;
    const state = restBend !== undefined ? `is bent only ${degrees(value)} at rest` : 'has no knee';
    return {
      phase: 0,
      value,
      limit: limits.restBend,
      message: `Leg ${name} ${state}, so it cannot extend to keep its foot down as the body passes.`,
    };
  });

/** A direction of model space along the axes of `matrix`, whatever their scale. */
function seenFrom(matrix: Mat4, direction: Vec3): Vec3 {
  const along = (column: number): number => {
    const axis = newVec3(matrix[column], matrix[column + 1], matrix[column + 2]);
    return vec3.dot(axis, direction) / (vec3.length(axis) || 1);
  };
  const seen = newVec3(along(0), along(4), along(8));
  return vec3.normalize(seen, seen);
}
