// Puts one foot of the rig where the source has its own, by IK.
import { vec3 } from 'gl-matrix';
import type { Leg } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { createLegSolver } from '../ik/create-solver.js';
import type { LegSolver } from '../ik/leg-solver.js';
import { newVec3, type Quat, type Vec3 } from '../math/core.js';
import { newTransform, pin, transformPoint, type RigidTransform } from '../math/rigid-transform.js';
import { lowest } from '../math/series.js';
import { between } from '../math/vector.js';
import type { Pose } from '../rig/pose.js';
import { isWithin, withAncestors } from '../rig/rig.js';
import { bindingMatrices, placeVertices } from '../rig/skinning.js';
import { limbOf } from './align.js';
import type { Pairing } from './pairing.js';
import type { Puppet } from './puppet.js';

/** In the rig's model space. */
export interface FootGoal {
  tread: Vec3;
  rotation: Quat;
  /** Of the sole's lowest point. */
  height: number;
  /** Far from the ground the sole does not matter, and the ankle leads by this share. */
  air?: { ankle: Vec3; share: number };
}

/** Leg lengths by which a sole may miss its height. */
const CLOSE_ENOUGH = 0.002;
const MOST_SOLVES = 4;

export function nodesOfLeg({ chain, ankleNodes, foot, toe, sole }: Leg): number[] {
  return [...chain, ...ankleNodes, foot, toe, ...sole.bindings.map(({ node }) => node)];
}

/** The node that carries the whole foot. */
export function footOf({ ankleNodes, bones }: Leg): number {
  return ankleNodes.at(-1) ?? bones[bones.length - 1];
}

/** The height of the sole's lowest point. */
export function soleHeight({ rest }: Character, leg: Leg, pose: Pose): number {
  const { sole, tread } = leg;
  if (sole.positions.length === 0)
    return transformPoint(newVec3(), rest.motionOf(pose, footOf(leg), newTransform()), tread)[1];
  return lowest(placeVertices(sole, bindingMatrices(sole.bindings, pose)), (point) => point[1]);
}

export class Foot {
  readonly solver: LegSolver;
  private readonly order: number[];
  /** The knee's axis at rest, for a leg that starts from the source's angles. */
  private readonly hinge?: Vec3;

  constructor(
    private readonly pairing: Pairing,
    private readonly puppet: Puppet,
    private readonly leg: Leg,
  ) {
    const { target, isAlike, space } = pairing;
    const { rig, rest } = target;
    const { bones, ankleNodes, tread, poleVector, hip, segments } = leg;
    this.solver = createLegSolver(rest, {
      chain: bones,
      ankle: ankleNodes,
      hip: bones.length === 1 ? hip : undefined,
      tread,
      poleVector,
      forcePole: false,
      isFloating: leg.isAllFoot,
      straightens: isAlike,
    });
    const needed = withAncestors(rig, nodesOfLeg(leg));
    const isOwn = (node: number): boolean =>
      [bones[0], leg.ankle].some((top) => isWithin(rig.nodes, node, top));
    this.order = rig.order.filter((node) => needed.has(node) && isOwn(node));
    if (isAlike) this.hinge = limbOf(segments[0].span, segments[1].span, space.left).hinge;
  }

  /** How far the hip must come down for the foot to reach its goal. */
  shortfall(goal: FootGoal): number {
    const { solver, puppet } = this;
    const hip = transformPoint(newVec3(), puppet.motionOf(solver.parentNode), solver.hip);
    const [x, y, z] = between(transformPoint(newVec3(), this.motionFor(goal), solver.effector), hip);
    return y - Math.sqrt(Math.max(0, solver.maxReach ** 2 - x * x - z * z));
  }

  /** Feet differ in length, and some tilt with the shin, so the sole is measured and the goal corrected. */
  place(goal: FootGoal): void {
    const { solver, puppet, leg, hinge } = this;
    const { target } = this.pairing;
    const { pose } = puppet;
    const motion = this.motionFor(goal);
    const height = goal.air?.share ? this.lowestIn(motion) : goal.height;
    const parent = puppet.motionOf(solver.parentNode);
    if (hinge && solver.footParent >= 0) {
      puppet.place(leg.ankle, puppet.motionOf(leg.bones[1]));
      pose.updateWorld(this.order);
    }
    for (let count = 0; count < MOST_SOLVES; count++) {
      solver.solve(parent, motion, hinge && { start: pose, hinge });
      solver.write(pose);
      const error = height - soleHeight(target, leg, pose.updateWorld(this.order));
      const isOutOfReach = error < 0 && solver.result.overreach > 0;
      if (isOutOfReach || Math.abs(error) < CLOSE_ENOUGH * target.legLength) return;
      motion.translation[1] += error;
    }
  }

  private lowestIn(motion: RigidTransform): number {
    const points = this.solver.hasAnkle ? this.leg.solePoints : [this.leg.tread];
    return lowest(points, (point) => transformPoint(placed, motion, point)[1]);
  }

  private motionFor({ tread, rotation, height, air }: FootGoal): RigidTransform {
    const { leg, solver } = this;
    const motion = pin({ rotation, translation: newVec3() }, leg.tread, tread);
    motion.translation[1] += height - this.lowestIn(motion);
    if (!air) return motion;
    const { translation } = pin({ rotation, translation: newVec3() }, solver.effector, air.ankle);
    vec3.lerp(motion.translation, motion.translation, translation, air.share);
    return motion;
  }
}

const placed = newVec3();
