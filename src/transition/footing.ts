// Poses the layers of a cross-fade with the feet held on the belt.
import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../math/core.js';
import type { RigidTransform } from '../math/rigid-transform.js';
import { highest, mean } from '../math/series.js';
import { between } from '../math/vector.js';
import { Pose, type Skeleton } from '../rig/pose.js';
import { RestPose } from '../rig/rest-pose.js';
import type { Blend, StageLegs, StageMotion } from '../scene/frame.js';
import { BlendedGait } from './blended-gait.js';
import type { CrossFade } from './cross-fade.js';
import { takeExtraSteps } from './extra-steps.js';
import { STEP_TIME } from './foot-lock.js';
import { HipDrop } from './hip-drop.js';
import { LockedLeg } from './locked-leg.js';
import { PoseBlender } from './pose-blender.js';

/** With less of the pose than this, a gait no longer lifts its feet clear. */
const FAINT = 0.15;
/** Seconds: however slow the swing, an offset is given back within this. */
const LONGEST_SWING = 0.6;

/** Seconds after the fade. A gait that has not freed its feet by then never will. */
const LONGEST_SETTLING = 3;

/** One tick of a transition. */
export interface TransitionTick {
  seconds: number;
  /** The playback rate. */
  rate: number;
  /** How the belt has moved under the walker, in in-place space. */
  belt: RigidTransform;
  /** Radians a second at which the aim turns clockwise. */
  swing: number;
}

export class Footing {
  /** Rig units. For sprawled legs it is the way from hip to foot, and not the hips' height. */
  readonly legLength: number;
  private readonly blender: PoseBlender;
  /** The blended pose, corrected. */
  private readonly pose: Pose;
  private readonly legs: LockedLeg[];
  private readonly drop = new HipDrop();

  constructor(skeleton: Skeleton, { standing, legs }: StageLegs, { legNodes, legLength }: StageMotion) {
    this.legLength = Math.max(
      legLength,
      mean(legs, ({ hip, tread }) => vec3.distance(hip, tread)),
    );
    const rest = new RestPose(standing);
    this.pose = new Pose(skeleton);
    this.blender = new PoseBlender(skeleton);
    this.legs = legs.map(
      (leg, index) => new LockedLeg(rest, this.blender.pose, leg, legNodes[index], this.legLength),
    );
  }

  /** Whether the pose needs no correction any more. */
  get isOver(): boolean {
    return this.drop.depth < 1e-4 && this.legs.every(({ lock }) => lock.isOver);
  }

  advance({ layers, newest, mixture }: CrossFade, { seconds, rate, belt, swing }: TransitionTick): void {
    const { blender, legs, drop, legLength } = this;
    const { centre } = newest.motion.measurement.belt;
    const gait = new BlendedGait(layers);
    const isFading = layers.length > 1;
    const isOverdue = newest.age > newest.duration + LONGEST_SETTLING;
    const frequency = gait.weight > FAINT && !isOverdue ? Math.abs(rate) * gait.frequency : 0;
    const secondsFor = (strides: number): number => (frequency > 0 ? strides / frequency : Infinity);
    const stances = legs.map((_, leg) => gait.stanceOf(leg));
    const waits = stances.map(({ since, duty }) => secondsFor(duty / 2 - Math.sign(rate) * since));
    takeExtraSteps(legs, waits, isFading);

    const soles = blender.blend(layers, gait);
    legs.forEach((leg, index) => {
      // A foot lands ahead of a turn by as much as it will be left behind.
      const lead = (-swing * STEP_TIME) / 2;
      const [x, , z] = between(centre, leg.leg.tread);
      const landing: Vec3 = [(lead * z) / legLength, lead, (-lead * x) / legLength];
      leg.carry(belt);
      leg.read(centre[1] + soles[index].height, mixture);
      leg.lock.advance(seconds, {
        clearance: soles[index].clearance / legLength,
        swingTime: Math.min(secondsFor(1 - stances[index].duty), LONGEST_SWING),
        landing,
        isFading,
      });
    });
    drop.advance(
      seconds,
      highest(legs, (leg) => leg.dropNeeded(centre[1])),
    );
    blender.lower(drop.depth * legLength);
    this.pose.blendTowards(blender.pose, 1).updateWorld();
    for (const leg of legs) {
      leg.place(this.pose);
      leg.lock.finish(seconds);
    }
  }

  describe(): Blend {
    const { world, morphWeights } = this.pose;
    const packed = new Float32Array(16 * world.length);
    world.forEach((matrix, node) => packed.set(matrix, 16 * node));
    return {
      world: packed,
      morphWeights: morphWeights.map((weights) => [...weights]),
      feet: this.legs.map(({ mark }) => mark),
    };
  }
}
