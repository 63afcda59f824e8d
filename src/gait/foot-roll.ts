// How far a foot rolls as it leaves the ground, and how its toe bends.
import { quat, vec3 } from 'gl-matrix';
import type { Leg } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { farthest, type Footprint } from '../ik/footprint.js';
import type { LegSolver } from '../ik/leg-solver.js';
import { newVec3, toRadians, type Vec3 } from '../math/core.js';
import { newTransform, pin, transformPoint, type RigidTransform } from '../math/rigid-transform.js';
import { between, cross, UP } from '../math/vector.js';

/** Degrees of toe roll for a walking person, another flat foot, a paw on a hock, and a hoof. */
const TOE_ROLLS = { person: 62, flat: 40, paw: 40, hoof: 55 };
/** A default roll lifts the ankle by no more than this fraction of the leg, which matters for long feet. */
export const MOST_HEEL_LIFT = { planted: 0.17, swinging: 0.14 };
/** In leg lengths: an ankle this high above a sole shorter than it is stands on a hoof. */
const HOOF_HEIGHT = 0.1;
/** Radians that a toe can bend. As it nears this, the foot rolls on onto its tip. */
const MOST_TOE_BEND = 1;

/** A toe's joint and the axis that it bends about, in model space at rest. */
export interface Toe {
  node: number;
  pivot: Vec3;
  axis: Vec3;
}

export interface FootRoll {
  toe?: Toe;
  /** Degrees: the toe roll that suits a creature with this foot. */
  toeRoll: number;
  /** Degrees: the most that suits the swing, when the toe is straight and the foot longer. */
  swingRoll: number;
}

/** `toes` is the level direction in which the foot rolls, at rest. */
export function footRollOf(
  character: Character,
  {
    leg,
    solver,
    footprint,
    isPersons,
  }: { leg: Leg; solver: LegSolver; footprint: Footprint; isPersons: boolean },
  toes: Vec3,
): FootRoll {
  const toe = toeOf(character, leg, solver, toes);
  // With no mesh and no toe, nobody knows where the foot ends.
  if (leg.isSprawled || (character.hasGuessedSoles && footprint.points.length === 1 && !toe))
    return { toeRoll: 0, swingRoll: Infinity };
  const axis = cross(UP, toes);
  const ankleLift = (roll: number, bend: number): number => {
    const tip = footprint.rockerAt(roll - bend).point;
    const bent = toe ? transformPoint(newVec3(), bendToe(toe, -bend), solver.effector) : solver.effector;
    const fromTip = between(tip, bent);
    vec3.transformQuat(fromTip, fromTip, quat.setAxisAngle(newTransform().rotation, axis, roll - bend));
    return footprint.centre[1] + fromTip[1] - solver.effector[1];
  };
  const mostRoll = (from: number, bends: boolean, most: number): number => {
    const fits = (roll: number): boolean =>
      ankleLift(roll, bends ? toeBendFor(roll) : 0) <= most * solver.length;
    let degrees = 0;
    while (degrees < from && fits(toRadians(degrees + 1))) degrees++;
    return degrees;
  };
  const toAnkle = between(footprint.rockerAt(Math.PI / 6).point, solver.effector);
  const isBeast = character.legs.length > 2;
  const isHoof =
    isBeast && toAnkle[1] > Math.max(-vec3.dot(toAnkle, toes), HOOF_HEIGHT * character.legLength);
  const kind = isPersons ? 'person' : isHoof ? 'hoof' : isBeast || leg.chain.length > 2 ? 'paw' : 'flat';
  const toeRoll = mostRoll(TOE_ROLLS[kind], !!toe, MOST_HEEL_LIFT.planted);
  return { toe, toeRoll, swingRoll: mostRoll(90, false, MOST_HEEL_LIFT.swinging) };
}

/** Radians: the part of a planted foot's roll that the toe takes up by bending. */
export function toeBendFor(roll: number): number {
  return MOST_TOE_BEND * Math.tanh(Math.max(0, roll) / MOST_TOE_BEND);
}

/** The toe's transform relative to the foot, until the next call. */
export function bendToe({ pivot, axis }: Toe, bend: number): RigidTransform {
  quat.setAxisAngle(bentToe.rotation, axis, -bend);
  return pin(bentToe, pivot, pivot);
}

const bentToe = newTransform();

/** A toe can bend if it is free, its joint is ahead of the ankle, and it carries the front of the sole. */
function toeOf({ rig, rest }: Character, leg: Leg, solver: LegSolver, toes: Vec3): Toe | undefined {
  if (leg.toe < 0 || leg.isSprawled || !solver.hasAnkle || rig.joints.length > 0) return undefined;
  const pivot = rest.origin(leg.toe);
  const bends =
    vec3.dot(between(solver.effector, pivot), toes) > 0 && farthest(leg.solePoints, toes).toeWeight > 0.5;
  return bends ? { node: leg.toe, pivot, axis: cross(UP, toes) } : undefined;
}
