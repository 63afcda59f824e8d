import { quat, vec3 } from 'gl-matrix';
import { Angle } from '../ik/angle.js';
import type { Channel } from '../ik/leg-solver.js';
import type { RestPose, JointAxis } from '../rig/rest-pose.js';
import { Row } from '../ik/row.js';
import { newQuat, newVec3, toRadians, type Quat, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';

/** The most that a part of a leg turns on its parent in one step. A sound swing stays under it. */
const FASTEST_TURN = toRadians(44);
const LEAST_ALIGNMENT = Math.cos(FASTEST_TURN / 2);

/** Solvers have no memory, so their answers can leap. This spreads a leap over as many steps as it needs. */
export interface JointRateLimiter {
  /** Takes the whole leg in `pose` back towards its last step, until no part of it turns too fast. */
  restrain(pose: Pose): void;
}

export function createGovernor(rest: RestPose, channels: Channel[]): JointRateLimiter {
  const [joints, turned, shifted] = ['joint', 'rotation', 'translation'].map((wanted) =>
    channels.filter(({ kind }) => kind === wanted).map(({ target }) => target),
  );
  return joints.length > 0 ? new JointGovernor(rest, joints) : new NodeGovernor(turned, shifted);
}

/** Its row holds a pair for each joint, the joint's index and its value a step ago, and then a limit. */
class JointGovernor extends Row implements JointRateLimiter {
  /** Where the pairs end. */
  private readonly end: number;
  /** Per joint, the node that it turns, or -1 for a slide. Those of one node lie together. */
  private readonly nodes: number[];
  private readonly screws: JointAxis[];

  constructor(rest: RestPose, joints: number[]) {
    super(2 * joints.length + 1);
    this.end = this.at + 2 * joints.length;
    const nodeOf = (joint: number): number => rest.skeleton.joints[joint].node;
    this.screws = joints.flatMap((joint) =>
      rest.jointAxes(nodeOf(joint)).filter((screw) => screw.joint === joint),
    );
    this.nodes = this.screws.map(({ joint, slides }) => (slides ? -1 : nodeOf(joint)));
    const mostHinges = Math.max(
      ...this.nodes.map((node) => this.nodes.filter((other) => other === node).length),
    );
    // While the squares of the changes sum to less, no node's hinges can add up to too much.
    const safeSquares = FASTEST_TURN ** 2 / mostHinges;
    // NaN is never found too far away.
    this.numbers.set([...joints.flatMap((joint) => [joint, NaN]), safeSquares], this.at);
  }

  restrain({ jointValues }: Pose): void {
    const { numbers, end } = this;
    let squares = 0;
    for (let at = this.at; at < end; at += 2)
      squares += (jointValues[numbers[at] | 0] - numbers[at + 1]) ** 2;
    if (squares > numbers[end]) this.holdBack(jointValues);
    for (let at = this.at; at < end; at += 2) numbers[at + 1] = jointValues[numbers[at] | 0];
  }

  private holdBack(jointValues: Float64Array): void {
    const { numbers, end, nodes } = this;
    let fastest = FASTEST_TURN;
    // The hinges of one node together turn it by no more than the sum of their turns.
    for (let at = this.at, index = 0, node = -1, sum = 0; at < end; at += 2, index++) {
      if (nodes[index] < 0) continue;
      if (nodes[index] !== node) sum = 0;
      node = nodes[index];
      sum += Math.abs(jointValues[numbers[at] | 0] - numbers[at + 1]);
      if (sum > fastest && !this.cancels(node, jointValues)) fastest = sum;
    }
    for (let at = this.at; at < end; at += 2) {
      const joint = numbers[at] | 0;
      jointValues[joint] += (1 - FASTEST_TURN / fastest) * (numbers[at + 1] - jointValues[joint]);
    }
  }

  /** Whether the hinges of a node undo one another, so that it turns slowly enough although they do not. */
  private cancels(node: number, jointValues: Float64Array): boolean {
    quat.identity(before);
    quat.identity(after);
    for (let index = 0; index < this.screws.length; index++) {
      if (this.nodes[index] !== node) continue;
      const { axis, joint, rest } = this.screws[index];
      angle.radians = this.numbers[this.at + 2 * index + 1] - rest;
      quat.multiply(before, before, angle.about(axis, hinge));
      angle.radians = jointValues[joint] - rest;
      quat.multiply(after, after, angle.about(axis, hinge));
    }
    let alignment = 0;
    for (let lane = 0; lane < 4; lane++) alignment += before[lane] * after[lane];
    return alignment > LEAST_ALIGNMENT;
  }
}

class NodeGovernor implements JointRateLimiter {
  /** A step ago. */
  private readonly rotations: Quat[];
  private readonly translations: Vec3[];
  private hasBegun = false;

  constructor(
    private readonly turned: number[],
    private readonly shifted: number[],
  ) {
    this.rotations = turned.map(() => newQuat());
    this.translations = shifted.map(() => newVec3());
  }

  restrain(pose: Pose): void {
    const { turned, shifted, rotations, translations } = this;
    let alignment = 1;
    for (let index = 0; this.hasBegun && index < turned.length; index++)
      alignment = Math.min(alignment, Math.abs(quat.dot(rotations[index], pose.rotations[turned[index]])));
    this.hasBegun = true;
    const excess = alignment < LEAST_ALIGNMENT ? 1 - FASTEST_TURN / (2 * Math.acos(alignment)) : 0;
    for (let index = 0; index < turned.length; index++) {
      const turn = pose.rotations[turned[index]];
      if (excess > 0) quat.slerp(turn, turn, rotations[index], excess);
      quat.copy(rotations[index], turn);
    }
    for (let index = 0; index < shifted.length; index++) {
      const shift = pose.translations[shifted[index]];
      if (excess > 0) vec3.lerp(shift, shift, translations[index], excess);
      vec3.copy(translations[index], shift);
    }
  }
}

const angle = new Angle();
const before = newQuat();
const after = newQuat();
const hinge = newQuat();
