import { quat, vec3 } from 'gl-matrix';
import { AXIS_VECTORS, type Anatomy, type Leg, type LegHint } from '../anatomy/anatomy.js';
import { createLegSolver } from '../ik/create-solver.js';
import { isSprawled, type LegSolver } from '../ik/leg-solver.js';
import type { RestPose } from '../ik/rest-pose.js';
import { clamp, copyOf, newQuat, newVec3, toDegrees, type Quat, type Vec3 } from '../math/core.js';
import { Pose } from '../rig/pose.js';
import { isWithin, type Rig } from '../rig/rig.js';
import { angleAbout, between, cross, UP } from '../math/vector.js';
import { Footprint, soleVertices } from './footprint.js';
import { kneeDirections } from './knees.js';
import type { GaitSettings } from './settings.js';

/** Radians: walking feet point no further out than this, however they were left at rest. */
const MOST_TOE_OUT = 0.12;
/** In leg lengths: a tread this far ahead of the ankle shows which way the foot points. */
const POINTING_FOOT = 0.04;
/** A last segment that starts below this share of the hip's height is a stub. */
const STUB = 0.3;
/** In hip heights: on a longer sole, a leg that swung from the hip would teeter on its heel and its toe. */
const BOOT_SOLE = 0.9;
/** Degrees of toe roll for a flat foot, a paw on a hock, and a hoof. */
const TOE_ROLLS = { flat: 25, paw: 40, hoof: 55 };
/** A default roll lifts the ankle by no more than this share of the leg, which matters for long feet. */
const MOST_HEEL_LIFT = 0.18;
/** In leg lengths: an ankle this high above a sole shorter than it is stands on a hoof. */
const HOOF_HEIGHT = 0.1;

/** One leg, made ready to walk. */
export interface LegRig {
  leg: Leg;
  solver: LegSolver;
  footprint: Footprint;
  sprawled: boolean;
  /** Whether it is one piece and all foot, and so is carried along instead of swung. */
  isLoose: boolean;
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

export function prepareLimbs(
  rig: Rig,
  rest: RestPose,
  anatomy: Anatomy,
  settings: Pick<GaitSettings, 'knee' | 'legs'>,
): LegRig[] {
  const forward = copyOf(AXIS_VECTORS[anatomy.forward]);
  const knees = kneeDirections(rig, rest, anatomy.legs, forward);
  const asked = settings.knee && vec3.scale(newVec3(), forward, settings.knee === 'forward' ? 1 : -1);
  const pose = new Pose(rig);
  return anatomy.legs.map((found, index) => {
    const leg = withStubAsAnkle(rest, found);
    const sole = soleVertices(leg, pose);
    const isLoose = rig.joints.length === 0 && isAllFoot(leg, sole, forward);
    const sprawled = !isLoose && isSprawled(leg.hip, leg.tread);
    const solver = createLegSolver(rest, {
      chain: leg.chain,
      ankle: ankleNodes(rig, rest, leg),
      tread: leg.tread,
      knee: asked && !sprawled ? asked : knees[index],
      insists: asked !== undefined,
      isLoose,
      glides:
        anatomy.legs.length === 4 &&
        leg.pair === 0 &&
        !sprawled &&
        rig.meshes.some(({ binding }) => typeof binding !== 'number'),
      reach: hintFor(rig, leg, settings.legs)?.reach,
    });

    const canSquare = anatomy.legs.length === 2 && solver.hasAnkle && !sprawled && rig.joints.length === 0;
    const splay = canSquare ? splayOf(between(solver.tip, leg.tread), forward, anatomy.legLength) : 0;
    const excess = splay - clamp(splay, -MOST_TOE_OUT, MOST_TOE_OUT);
    const toes = vec3.rotateY(newVec3(), forward, [0, 0, 0], excess);
    const footprint = new Footprint(sole, leg.tread, toes);
    const squaring = quat.setAxisAngle(newQuat(), UP, -excess);
    // With no mesh, nobody knows where the toes end.
    const toeRoll =
      sprawled || (rig.meshes.length === 0 && footprint.points.length === 1)
        ? 0
        : suitedRoll(leg, solver, footprint, toes, anatomy);
    return { leg, solver, footprint, sprawled, isLoose, squaring, toeRoll };
  });
}

/** Whether the leg is one piece, under its hip, and about as long in the sole as it is tall. */
function isAllFoot({ chain, ankle, hip, tread }: Leg, sole: Vec3[], forward: Vec3): boolean {
  const along = sole.map((point) => vec3.dot(between(hip, point), forward));
  const [heel, toe] = [Math.min(...along), Math.max(...along)];
  const height = hip[1] - tread[1];
  const aside = Math.abs(vec3.dot(between(hip, tread), cross(UP, forward)));
  const isUnderHip = heel <= 0 && toe >= 0 && aside < height / 2;
  return chain.length === 1 && ankle < 0 && isUnderHip && toe - heel > BOOT_SOLE * height;
}

/** From the ankle down to the last node that still carries the whole sole, for ankles built of several parts. */
function ankleNodes(rig: Rig, rest: RestPose, { ankle, foot, sole }: Leg): number[] {
  if (ankle < 0) return [];
  if (!isWithin(rig.nodes, foot, ankle)) return [ankle];
  const carriesSole = (node: number): boolean =>
    sole.bindings.every((binding) => isWithin(rig.nodes, binding.node, node));
  return rest.path(ankle, foot).filter((node) => node === ankle || carriesSole(node));
}

/** Radians about the upright from `forward` to the way the foot points; 0 for one that is centred under its ankle. */
function splayOf(toTread: Vec3, forward: Vec3, legLength: number): number {
  const splay = angleAbout(UP, forward, toTread);
  const isClear =
    Math.hypot(toTread[0], toTread[2]) > POINTING_FOOT * legLength && Math.abs(splay) < Math.PI / 2;
  return isClear ? splay : 0;
}

/** A stub at the end of a leg serves better as its foot than as its shin, which would have to spin to fold it. */
function withStubAsAnkle(rest: RestPose, leg: Leg): Leg {
  const last = leg.chain[leg.chain.length - 1];
  const height = leg.hip[1] - leg.tread[1];
  // A sprawled leg may have a low knee and still need it.
  const isStub =
    rest.origin(last)[1] - leg.tread[1] < STUB * height && !isSprawled(leg.hip, rest.origin(last));
  return leg.ankle < 0 && leg.chain.length > 1 && isStub
    ? { ...leg, chain: leg.chain.slice(0, -1), ankle: last }
    : leg;
}

function suitedRoll(leg: Leg, solver: LegSolver, footprint: Footprint, toes: Vec3, anatomy: Anatomy): number {
  const toAnkle = between(footprint.rockerAt(Math.PI / 6).point, solver.tip);
  const lever = -vec3.dot(toAnkle, toes);
  const isHoof = anatomy.legs.length > 2 && toAnkle[1] > Math.max(lever, HOOF_HEIGHT * anatomy.legLength);
  const isPaw = leg.chain.length > 2 || anatomy.legs.length > 2;
  const roll = TOE_ROLLS[isHoof ? 'hoof' : isPaw ? 'paw' : 'flat'];
  const most = Math.asin(clamp((MOST_HEEL_LIFT * solver.length) / Math.max(lever, 1e-9), 0, 1));
  return Math.min(roll, toDegrees(most));
}
