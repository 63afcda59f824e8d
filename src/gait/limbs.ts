// Gives each leg of a character its solver, footprint and toe roll.
import { quat, vec3 } from 'gl-matrix';
import { AXIS_VECTORS, type Leg, type LegHint } from '../anatomy/anatomy.js';
import { STRAIGHT_BEND } from '../anatomy/working-bones.js';
import type { Character } from '../character/character.js';
import { createLegSolver } from '../ik/create-solver.js';
import type { LegSolver } from '../ik/leg-solver.js';
import { clamp, newQuat, newVec3, type Quat, type Vec3 } from '../math/core.js';
import { isWithin, type Rig } from '../rig/rig.js';
import { angleAbout, between, unit, UP } from '../math/vector.js';
import { Footprint } from '../ik/footprint.js';
import { footRollOf, type FootRoll } from './foot-roll.js';
import type { GaitSettings } from './settings.js';
import { looseFeetOf, workingLeg } from './working-leg.js';

/** Radians: walking feet point no further out than this, however they were left at rest. */
const MOST_TOE_OUT = 0.12;
/** In leg lengths: a tread this far ahead of the ankle shows which way the foot points. */
const POINTING_FOOT = 0.04;
/** Radians: a leg that is bent further at rest is meant to be, and a hinged one that is bent less has no room. */
const REST_BEND = { person: 0.8, straight: 0.3 };

/** One leg with a solver of its own. */
export interface LegRig extends FootRoll {
  leg: Leg;
  solver: LegSolver;
  footprint: Footprint;
  /** The turn that points the foot ahead, where the rest pose has it splayed. */
  squaring: Quat;
  /** Whether it follows the curves of a human walk. */
  isPersons: boolean;
  /** Whether its top may slide over the ribs. */
  hasShoulderBlade: boolean;
  /** Nodes outside the leg that go where its foot does. */
  looseFeet: number[];
}

export interface LimbSettings extends Pick<GaitSettings, 'knee' | 'legs'> {
  /** Set for a generated gait, in which the body's height is fitted to the legs. */
  cycle?: { isWalk: boolean; isCreature: boolean };
}

export function hintFor(rig: Rig, leg: Leg, hints: LegHint[] = []): LegHint | undefined {
  const top = leg.ankle >= 0 ? leg.ankle : leg.chain[leg.chain.length - 1];
  return hints.find(({ foot }) =>
    rig.nodes.some(
      ({ name }, node) => name === foot && (node === leg.foot || isWithin(rig.nodes, node, top)),
    ),
  );
}

export function prepareLimbs(character: Character, settings: LimbSettings): LegRig[] {
  const { rig, rest } = character;
  const forward = AXIS_VECTORS[character.forward];
  const asked = settings.knee && vec3.scale(newVec3(), forward, settings.knee === 'forward' ? 1 : -1);
  const { cycle } = settings;
  const isFree = rig.joints.length === 0;
  const isSkinned = rig.meshes.some(({ binding }) => typeof binding !== 'number');
  const legs = character.legs.map((leg) => (isFree && cycle ? workingLeg(character, leg) : leg));
  const isPersons = !!cycle?.isWalk && cycle.isCreature && isFree && isPerson(legs, forward, asked);
  return legs.map((leg) => {
    const { isSprawled } = leg;
    // A pair must bend alike, though one leg may rest straighter than the other.
    const isTold =
      !!asked && legs.every(({ pair, restBend = 0 }) => pair !== leg.pair || restBend < REST_BEND.straight);
    const hasShoulderBlade = character.legs.length === 4 && leg.pair === 0 && !isSprawled && isSkinned;
    const solver = createLegSolver(rest, {
      chain: leg.bones,
      ankle: leg.ankleNodes,
      hip:
        cycle && isFree && leg.bones.length === 1 && (leg.ankleNodes.length === 0 || leg.chain.length === 1)
          ? leg.hip
          : undefined,
      tread: leg.tread,
      poleVector: isPersons ? forward : asked && !isSprawled ? asked : leg.poleVector,
      forcePole: isPersons || isTold,
      isFloating: leg.isAllFoot,
      hipSlides: hasShoulderBlade || (isPersons && leg.ankleNodes.length === 0),
      reach: hintFor(rig, leg, settings.legs)?.reach,
      straightens: isPersons || (!!cycle?.isWalk && !isFree && isStraightHinged(character, leg)),
    });

    const canSquare = character.legs.length === 2 && solver.hasAnkle && !isSprawled && isFree;
    const splay = canSquare ? splayOf(between(solver.effector, leg.tread), forward, character.legLength) : 0;
    const excess = splay - clamp(splay, -MOST_TOE_OUT, MOST_TOE_OUT);
    const toes = vec3.rotateY(newVec3(), forward, [0, 0, 0], excess);
    const footprint = new Footprint(leg.solePoints, leg.tread, toes);
    const squaring = quat.setAxisAngle(newQuat(), UP, -excess);
    const looseFeet = isFree && cycle ? looseFeetOf(character, leg) : [];
    const limb = { leg, solver, footprint, squaring, isPersons, hasShoulderBlade, looseFeet };
    return { ...limb, ...footRollOf(character, limb, toes) };
  });
}

/** Whether a hinged leg has no room to stride but the last of its knee's. */
function isStraightHinged({ rest }: Character, { chain, restBend = 0 }: Leg): boolean {
  return (
    restBend < REST_BEND.straight && !chain.some((node) => rest.jointAxes(node).some(({ slides }) => slides))
  );
}

/** Whether it stands on two nearly straight legs, each of a thigh and a shin, whose knees point ahead. */
function isPerson(legs: Leg[], forward: Vec3, asked?: Vec3): boolean {
  return (
    legs.length === 2 &&
    legs.every(({ bones, knee, restBend = 0, isSprawled, poleVector }) => {
      if (bones.length !== 2 || !knee || isSprawled || restBend > REST_BEND.person) return false;
      const [thigh, shin] = knee.map(({ span }) => unit(span));
      const lead = vec3.dot(between(shin, thigh), forward);
      const isToldOnly = asked
        ? Math.abs(lead) < REST_BEND.straight
        : lead < STRAIGHT_BEND && lead > -REST_BEND.straight;
      return (isToldOnly ? vec3.dot(asked ?? poleVector, forward) : lead) > 0;
    })
  );
}

/** Radians about the upright from `forward` to the way the foot points; 0 for one that is centred under its ankle. */
function splayOf(toTread: Vec3, forward: Vec3, legLength: number): number {
  const splay = angleAbout(UP, forward, toTread);
  const isClear =
    Math.hypot(toTread[0], toTread[2]) > POINTING_FOOT * legLength && Math.abs(splay) < Math.PI / 2;
  return isClear ? splay : 0;
}
