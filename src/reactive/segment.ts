import { quat, vec3 } from 'gl-matrix';
import type { ControlRig } from '../gait/control-rig.js';
import { Gimbal } from '../ik/gimbal.js';
import { HingeAnkle } from '../ik/hinge-ankle.js';
import {
  compose,
  transformPoint,
  newTransform,
  relativeTo,
  type RigidTransform,
} from '../math/rigid-transform.js';
import { layout, loadMotion, loadVector, Row, storeMotion } from '../ik/row.js';
import { relativeRotation } from '../math/rotation.js';
import { newQuat, newVec3, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import type { Vertebra } from './spine.js';
import { Mark, type Trail } from './trail.js';

const SEGMENT = layout({
  motion: 7,
  /** As in `Vertebra`. */
  pivot: 3,
  offset: 3,
  /** How far behind the head of the trail its pivot and its other end are at rest. */
  start: 1,
  end: 1,
  /** How much further back along the trail its end lies than at rest, since chords are shorter than arcs. */
  slip: 1,
});

/** One part of a long body, as it lies along the trail. */
export class BodySegment extends Row {
  private readonly gimbal?: Gimbal;
  /** Absent on a rig whose nodes turn freely. */
  private readonly hinges?: HingeAnkle;
  private readonly node: number;

  /** The trail starts `front` ahead of the middle of the body. */
  constructor(
    vertebra: Vertebra,
    private readonly parent: BodySegment | undefined,
    front: number,
    private readonly figure: ControlRig,
  ) {
    super(SEGMENT.size);
    const { node, pivot, offset, start, end } = vertebra;
    this.node = node;
    this.fill(SEGMENT, { pivot, offset, start: front - start, end: front - end });
    if (figure.character.rig.joints.length === 0) return;
    this.hinges = new HingeAnkle(figure.rest.jointAxes(this.node));
    this.gimbal = Gimbal.of(this.hinges.screws);
  }

  get slip(): number {
    return this.numbers[this.at + SEGMENT.slip];
  }

  locate(out: RigidTransform): RigidTransform {
    return loadMotion(this.numbers, this.at + SEGMENT.motion, out);
  }

  /** Points it from where its parent leaves its pivot, which is put in `joint`, to its end's place on the trail. */
  aim(trail: Trail, joint: Vec3): void {
    const { numbers, at, parent } = this;
    const start = numbers[at + SEGMENT.start];
    const end = numbers[at + SEGMENT.end];
    loadVector(numbers, at + SEGMENT.pivot, pivot);
    loadVector(numbers, at + SEGMENT.offset, offset);
    if (parent) transformPoint(joint, parent.locate(above), pivot);
    else {
      mark.behind = start;
      trail.locate(mark);
      vec3.transformQuat(joint, offset, mark.rotation);
      for (let axis = 0; axis < 3; axis++) joint[axis] += mark.position[axis];
    }
    const slip = parent ? parent.numbers[parent.at + SEGMENT.slip] : 0;
    mark.behind = end + slip;
    trail.locate(mark);
    vec3.transformQuat(chord, offset, mark.rotation);
    vec3.transformQuat(tangent, this.figure.forward, mark.rotation);
    const length = Math.abs(end - start);
    const way = end < start ? 1 : -1;
    for (let axis = 0; axis < 3; axis++)
      chord[axis] = way * (chord[axis] + mark.position[axis] - joint[axis]);
    const span = Math.sqrt(chord[0] * chord[0] + chord[1] * chord[1] + chord[2] * chord[2]);
    numbers[at + SEGMENT.slip] = slip + way * Math.min(span - length, length / 2);
    // The shortest arc from the tangent to the chord.
    turn[0] = tangent[1] * chord[2] - tangent[2] * chord[1];
    turn[1] = tangent[2] * chord[0] - tangent[0] * chord[2];
    turn[2] = tangent[0] * chord[1] - tangent[1] * chord[0];
    turn[3] = span + tangent[0] * chord[0] + tangent[1] * chord[1] + tangent[2] * chord[2] + 1e-12 * length;
    quat.normalize(motion.rotation, quat.multiply(motion.rotation, turn, mark.rotation));
    vec3.transformQuat(chord, pivot, motion.rotation);
    vec3.subtract(motion.translation, joint, chord);
    storeMotion(numbers, at + SEGMENT.motion, motion);
  }

  /** Straight after `aim`: poses it in a model that stands at `placement`, and corrects it if its joints fall short. */
  bend(pose: Pose, placement: RigidTransform): void {
    const { hinges, gimbal, node, parent } = this;
    const holder = parent ? above : placement;
    relativeRotation(turn, holder.rotation, motion.rotation);
    if (gimbal?.turn(turn)) return gimbal.write(pose);
    if (hinges) {
      hinges.turn(turn);
      storeMotion(this.numbers, this.at + SEGMENT.motion, compose(motion, holder, hinges.place()));
      return hinges.write(pose);
    }
    const { rest } = this.figure;
    rest.rotate(pose, node, turn);
    if (parent) return;
    transformPoint(chord, relativeTo(motion, holder, motion), pivot);
    rest.translate(pose, node, vec3.subtract(chord, chord, pivot));
  }
}

const mark = new Mark();
const above = newTransform();
const motion = newTransform();
const pivot = newVec3();
const offset = newVec3();
const chord = newVec3();
const tangent = newVec3();
const turn = newQuat();
