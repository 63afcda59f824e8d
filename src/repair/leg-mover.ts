// Moves one foot from where a clip has it: by IK from the animated pose, or by shifting the whole leg.
import { quat, vec3 } from 'gl-matrix';
import type { Leg } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import type { PoseChannel } from '../clip/sampled-clip.js';
import { createLegSolver } from '../ik/create-solver.js';
import type { LegSolver } from '../ik/leg-solver.js';
import { newQuat, newVec3, originOf, type Quat, type Vec3 } from '../math/core.js';
import { newTransform, pin, transformPoint } from '../math/rigid-transform.js';
import { angleBetween, inverseRotation, shortestArc } from '../math/rotation.js';
import { sum } from '../math/series.js';
import { between, cross, unit, UP } from '../math/vector.js';
import type { Pose } from '../rig/pose.js';

/** The sine of the mean bend under which a knee shows no way of its own. */
const LEAST_BEND = 0.03;
/** Radians by which a foot may miss its levelling before its shin gives way. */
const TILT_LEEWAY = 0.03;
/** Leg lengths that a shifted leg may come away from the body. */
const WIDEST_GAP = 0.02;

/** One leg in one frame of the clip as it was, in model space. */
export interface AnimatedLeg {
  hip: Vec3;
  effector: Vec3;
  /** The farthest that the end effector may be from the hip. */
  reach: number;
  /** For a leg whose span only its knees can change: its length when they are straight. */
  straight?: number;
}

export interface LegMover {
  readonly channels: PoseChannel[];
  /** Whether it changes the leg even with no offset. */
  readonly levels: boolean;
  /** Must be given every frame of the clip before the first `aim`. */
  read(pose: Pose): AnimatedLeg;
  /** Takes aim from the clip's pose. What it returns moves the leg, once the hips have gone down by `drop`. */
  aim(pose: Pose, offset: Vec3): (drop: number) => void;
  /** For a moved pose: how far the end effector must swing about the knee, for an ankle at its limit to level the foot. */
  reliefIn(pose: Pose): Vec3;
}

/** Keeps every rotation, and slides the leg in its socket, as animators do with blocky legs. */
export function shiftedLeg({ rest, legLength }: Character, { chain, foot, tread }: Leg): LegMover {
  const local = rest.pointIn(foot, tread);
  return {
    channels: [{ kind: 'translation', target: chain[0] }],
    levels: false,
    read(pose) {
      const effector = vec3.transformMat4(newVec3(), local, pose.world[foot]);
      return {
        effector,
        hip: vec3.scaleAndAdd(newVec3(), effector, UP, legLength),
        reach: (1 + WIDEST_GAP) * legLength,
      };
    },
    aim: (pose, offset) => (drop) => pose.shift(chain[0], vec3.scaleAndAdd(newVec3(), offset, UP, drop)),
    reliefIn: () => newVec3(),
  };
}

/** Keeps the foot's rotation and the knee's direction. The foot's roll is scaled down to `mostTilt` radians. */
export class SolvedLeg implements LegMover {
  readonly channels: PoseChannel[];
  private readonly solver: LegSolver;
  /** The node that the solver's goal is for, and the end effector in its space. */
  private readonly foot: number;
  private readonly effector: Vec3;
  /** Over the frames read: the knee's axis as it would lie at rest, each as long as the sine of the bend. */
  private readonly bends = newVec3();
  private frames = 0;
  private widestTilt = 0;

  constructor(
    private readonly character: Character,
    private readonly leg: Leg,
    private readonly mostTilt: number,
  ) {
    const { rig, rest } = character;
    const { bones, ankleNodes, tread, poleVector } = leg;
    this.solver = createLegSolver(rest, {
      chain: bones,
      ankle: ankleNodes,
      tread,
      poleVector,
      forcePole: false,
    });
    this.channels = this.solver.channels;
    this.foot = ankleNodes.at(rig.joints.length > 0 ? -1 : 0) ?? bones[bones.length - 1];
    this.effector = rest.pointIn(this.foot, this.solver.effector);
  }

  get levels(): boolean {
    return this.widestTilt > this.mostTilt;
  }

  read(pose: Pose): AnimatedLeg {
    const { bones } = this.leg;
    const { maxReach, length } = this.solver;
    const points = this.pointsIn(pose);
    const [hip, effector] = [points[0], points[bones.length]];
    const spans = bones.map((_, bone) => between(points[bone], points[bone + 1]));
    if (bones.length === 2) {
      const axis = cross(unit(spans[0]), unit(spans[1]));
      vec3.add(
        this.bends,
        this.bends,
        vec3.transformQuat(axis, axis, inverseRotation(this.rotationOf(pose, bones[0]))),
      );
    }
    this.frames++;
    this.widestTilt = Math.max(this.widestTilt, angleBetween(this.levellerIn(pose), newQuat()));
    const straight = bones.length > 1 && maxReach <= length ? sum(spans, vec3.length) : undefined;
    // A clip may stretch the bones.
    const reach = maxReach * (straight && !this.character.rig.joints.length ? straight / length : 1);
    return { hip, effector, straight, reach: Math.max(reach, vec3.distance(hip, effector)) };
  }

  aim(pose: Pose, offset: Vec3): () => void {
    const { solver, leg, bends } = this;
    const { rest } = this.character;
    const goal = rest.motionOf(pose, this.foot, newTransform());
    const target = vec3.add(newVec3(), transformPoint(newVec3(), goal, solver.effector), offset);
    if (this.levels) {
      const level = quat.slerp(
        newQuat(),
        newQuat(),
        this.levellerIn(pose),
        1 - this.mostTilt / this.widestTilt,
      );
      quat.multiply(goal.rotation, level, goal.rotation);
    }
    pin(goal, solver.effector, target);
    const hinge = unit(
      vec3.length(bends) > LEAST_BEND * this.frames
        ? bends
        : cross(leg.poleVector, between(leg.hip, leg.tread)),
    );
    return () => {
      solver.solve(rest.motionOf(pose, solver.parentNode, newTransform()), goal, { start: pose, hinge });
      solver.write(pose);
    };
  }

  reliefIn(pose: Pose): Vec3 {
    if (!this.levels) return newVec3();
    const leveller = this.levellerIn(pose);
    const share = Math.max(0, 1 - (this.mostTilt + TILT_LEEWAY) / angleBetween(leveller, newQuat()));
    const [knee, effector] = this.pointsIn(pose).slice(-2);
    const shin = between(knee, effector);
    return between(
      shin,
      vec3.transformQuat(newVec3(), shin, quat.slerp(leveller, newQuat(), leveller, share)),
    );
  }

  /** The hip, the knees and the end effector. */
  private pointsIn({ world }: Pose): Vec3[] {
    return [
      ...this.leg.bones.map((node) => originOf(world[node])),
      vec3.transformMat4(newVec3(), this.effector, world[this.foot]),
    ];
  }

  private rotationOf(pose: Pose, node: number): Quat {
    return this.character.rest.motionOf(pose, node, newTransform()).rotation;
  }

  /** The rotation that would make the foot level. */
  private levellerIn(pose: Pose): Quat {
    return shortestArc(newQuat(), vec3.transformQuat(newVec3(), UP, this.rotationOf(pose, this.foot)), UP);
  }
}
