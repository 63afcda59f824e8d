import { quat, vec3 } from 'gl-matrix';
import { AXIS_VECTORS, type Anatomy, type Leg, type LegHint } from '../anatomy/anatomy.js';
import { createLegSolver } from '../ik/create-solver.js';
import { isSprawled, type LegSolver } from '../ik/leg-solver.js';
import { angleAbout, between, cross, rotation, UP, vector } from '../ik/motion.js';
import type { RestPose } from '../ik/rest-pose.js';
import { clamp, type Quat, type Vec3 } from '../rig/math.js';
import { Pose } from '../rig/pose.js';
import { isWithin, type Rig } from '../rig/rig.js';
import { Footprint, soleVertices } from './footprint.js';
import { kneeDirections } from './knees.js';
import type { GaitSettings } from './settings.js';

/** Radians: walking feet point no further out than this, however they were left at rest. */
const MOST_TOE_OUT = 0.12;
/** Degrees of toe roll for a flat foot, a paw on a hock, and a hoof. */
const TOE_ROLLS = { flat: 25, paw: 40, hoof: 55 };
/** A default roll lifts the ankle by no more than this share of the leg, which matters for long feet. */
const MOST_HEEL_LIFT = 0.18;
/** In leg lengths: an ankle this high above a sole shorter than it is stands on a hoof. */
const HOOF_HEIGHT = 0.1;

/** One leg, made ready to walk. */
export interface Limb {
  leg: Leg;
  solver: LegSolver;
  footprint: Footprint;
  sprawled: boolean;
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
): Limb[] {
  const forward = vector(AXIS_VECTORS[anatomy.forward]);
  const knees = kneeDirections(rig, rest, anatomy.legs, forward);
  const asked =
    settings.knee && (vec3.scale(vector(), forward, settings.knee === 'forward' ? 1 : -1) as Vec3);
  const pose = new Pose(rig);
  return anatomy.legs.map((leg, index) => {
    const sprawled = isSprawled(leg.hip, leg.tread);
    const solver = createLegSolver(rest, {
      chain: leg.chain,
      ankle: ankleNodes(rig, rest, leg),
      tread: leg.tread,
      knee: asked && !sprawled ? asked : knees[index],
      insists: asked !== undefined,
      reach: hintFor(rig, leg, settings.legs)?.reach,
    });
    const vertices = soleVertices(leg, pose);
    const canSquare = anatomy.legs.length === 2 && solver.hasAnkle && !sprawled && rig.joints.length === 0;
    const splay = canSquare ? splayOf(vertices, forward) : 0;
    const excess = splay - clamp(splay, -MOST_TOE_OUT, MOST_TOE_OUT);
    const toes = vec3.rotateY(vector(), forward, [0, 0, 0], excess) as Vec3;
    const footprint = new Footprint(vertices, leg.tread, toes);
    const squaring = quat.setAxisAngle(rotation(), UP, -excess) as Quat;
    const toeRoll = sprawled ? 0 : suitedRoll(leg, solver, footprint, toes, anatomy);
    return { leg, solver, footprint, sprawled, squaring, toeRoll };
  });
}

/** From the ankle down to the last node that still carries the whole sole, for ankles built of several parts. */
function ankleNodes(rig: Rig, rest: RestPose, { ankle, foot, sole }: Leg): number[] {
  if (ankle < 0) return [];
  if (!isWithin(rig.nodes, foot, ankle)) return [ankle];
  const carriesSole = (node: number): boolean =>
    sole.bindings.every((binding) => isWithin(rig.nodes, binding.node, node));
  return rest.path(ankle, foot).filter((node) => node === ankle || carriesSole(node));
}

/** Radians about the upright from `forward` to the long axis of the sole; 0 for a round or crosswise one. */
function splayOf(vertices: Vec3[], forward: Vec3): number {
  const middle = vector();
  for (const vertex of vertices) vec3.scaleAndAdd(middle, middle, vertex, 1 / vertices.length);
  const left = cross(UP, forward);
  let [cosine, sine, spread] = [0, 0, 0];
  for (const vertex of vertices) {
    const offset = between(middle, vertex);
    const weight = vec3.dot(offset, forward) ** 2 + vec3.dot(offset, left) ** 2;
    const doubled = 2 * angleAbout(UP, forward, offset);
    cosine += weight * Math.cos(doubled);
    sine += weight * Math.sin(doubled);
    spread += weight;
  }
  // A sole twice as long as it is wide scores 0.6.
  const splay = Math.hypot(cosine, sine) > 0.45 * spread ? Math.atan2(sine, cosine) / 2 : 0;
  return Math.abs(splay) < Math.PI / 3 ? splay : 0;
}

function suitedRoll(leg: Leg, solver: LegSolver, footprint: Footprint, toes: Vec3, anatomy: Anatomy): number {
  const toAnkle = between(footprint.rockerAt(Math.PI / 6).point, solver.tip);
  const lever = -vec3.dot(toAnkle, toes);
  const isHoof = anatomy.legs.length > 2 && toAnkle[1] > Math.max(lever, HOOF_HEIGHT * anatomy.legLength);
  const isPaw = leg.chain.length > 2 || anatomy.legs.length > 2;
  const roll = TOE_ROLLS[isHoof ? 'hoof' : isPaw ? 'paw' : 'flat'];
  const most = Math.asin(clamp((MOST_HEEL_LIFT * solver.length) / Math.max(lever, 1e-9), 0, 1));
  return Math.min(roll, (most * 180) / Math.PI);
}
