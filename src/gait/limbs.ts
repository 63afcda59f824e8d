// Gives each leg of a character its solver, footprint and toe roll.
import { quat, vec3 } from 'gl-matrix';
import { AXIS_VECTORS, type Leg, type LegHint } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { createLegSolver } from '../ik/create-solver.js';
import type { LegSolver } from '../ik/leg-solver.js';
import { clamp, newQuat, newVec3, toDegrees, type Quat, type Vec3 } from '../math/core.js';
import { isWithin, type Rig } from '../rig/rig.js';
import { angleAbout, between, UP } from '../math/vector.js';
import { Footprint } from '../ik/footprint.js';
import type { GaitSettings } from './settings.js';

/** Radians: walking feet point no further out than this, however they were left at rest. */
const MOST_TOE_OUT = 0.12;
/** In leg lengths: a tread this far ahead of the ankle shows which way the foot points. */
const POINTING_FOOT = 0.04;
/** Degrees of toe roll for a flat foot, a paw on a hock, and a hoof. */
const TOE_ROLLS = { flat: 25, paw: 40, hoof: 55 };
/** A default roll lifts the ankle by no more than this fraction of the leg, which matters for long feet. */
const MOST_HEEL_LIFT = 0.18;
/** In leg lengths: an ankle this high above a sole shorter than it is stands on a hoof. */
const HOOF_HEIGHT = 0.1;

/** One leg with a solver of its own. */
export interface LegRig {
  leg: Leg;
  solver: LegSolver;
  footprint: Footprint;
  /** The turn that points the foot ahead, where the rest pose has it splayed. */
  squaring: Quat;
  /** Degrees: the toe roll that suits a creature with this foot. */
  toeRoll: number;
}

export function hintFor(rig: Rig, leg: Leg, hints: LegHint[] = []): LegHint | undefined {
  const top = leg.ankle >= 0 ? leg.ankle : leg.chain[leg.chain.length - 1];
  return hints.find(({ foot }) =>
    rig.nodes.some(
      ({ name }, node) => name === foot && (node === leg.foot || isWithin(rig.nodes, node, top)),
    ),
  );
}

export function prepareLimbs(character: Character, settings: Pick<GaitSettings, 'knee' | 'legs'>): LegRig[] {
  const { rig, rest } = character;
  const forward = AXIS_VECTORS[character.forward];
  const asked = settings.knee && vec3.scale(newVec3(), forward, settings.knee === 'forward' ? 1 : -1);
  return character.legs.map((leg) => {
    const { isSprawled } = leg;
    const solver = createLegSolver(rest, {
      chain: leg.bones,
      ankle: leg.ankleNodes,
      tread: leg.tread,
      poleVector: asked && !isSprawled ? asked : leg.poleVector,
      forcePole: asked !== undefined,
      isFloating: leg.isAllFoot,
      hipSlides:
        character.legs.length === 4 &&
        leg.pair === 0 &&
        !isSprawled &&
        rig.meshes.some(({ binding }) => typeof binding !== 'number'),
      reach: hintFor(rig, leg, settings.legs)?.reach,
    });

    const canSquare =
      character.legs.length === 2 && solver.hasAnkle && !isSprawled && rig.joints.length === 0;
    const splay = canSquare ? splayOf(between(solver.effector, leg.tread), forward, character.legLength) : 0;
    const excess = splay - clamp(splay, -MOST_TOE_OUT, MOST_TOE_OUT);
    const toes = vec3.rotateY(newVec3(), forward, [0, 0, 0], excess);
    const footprint = new Footprint(leg.solePoints, leg.tread, toes);
    const squaring = quat.setAxisAngle(newQuat(), UP, -excess);
    // With no mesh, nobody knows where the toes end.
    const toeRoll =
      isSprawled || (character.hasGuessedSoles && footprint.points.length === 1)
        ? 0
        : suitedRoll(leg, solver, footprint, toes, character);
    return { leg, solver, footprint, squaring, toeRoll };
  });
}

/** Radians about the upright from `forward` to the way the foot points; 0 for one that is centred under its ankle. */
function splayOf(toTread: Vec3, forward: Vec3, legLength: number): number {
  const splay = angleAbout(UP, forward, toTread);
  const isClear =
    Math.hypot(toTread[0], toTread[2]) > POINTING_FOOT * legLength && Math.abs(splay) < Math.PI / 2;
  return isClear ? splay : 0;
}

function suitedRoll(
  leg: Leg,
  solver: LegSolver,
  footprint: Footprint,
  toes: Vec3,
  character: Character,
): number {
  const toAnkle = between(footprint.rockerAt(Math.PI / 6).point, solver.effector);
  const lever = -vec3.dot(toAnkle, toes);
  const isHoof = character.legs.length > 2 && toAnkle[1] > Math.max(lever, HOOF_HEIGHT * character.legLength);
  const isPaw = leg.chain.length > 2 || character.legs.length > 2;
  const roll = TOE_ROLLS[isHoof ? 'hoof' : isPaw ? 'paw' : 'flat'];
  const most = Math.asin(clamp((MOST_HEEL_LIFT * solver.length) / Math.max(lever, 1e-9), 0, 1));
  return Math.min(roll, toDegrees(most));
}
