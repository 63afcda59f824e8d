import { quat, vec3 } from 'gl-matrix';
import { copyOf, newQuat, newVec3, type Quat, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { isWithin } from '../rig/rig.js';
import { between, UP } from '../math/vector.js';
import { FreePair } from './free-pair.js';
import { LegShape } from './leg-shape.js';
import {
  isSprawled,
  newLegResult,
  type Channel,
  type LegLayout,
  type LegResult,
  type LegSolver,
} from './leg-solver.js';
import { Angle } from './angle.js';
import {
  compose,
  copyTransform,
  transformPoint,
  newTransform,
  pin,
  relativeTo,
  type RigidTransform,
} from '../math/rigid-transform.js';
import { shortestArc, relativeRotation } from '../math/rotation.js';
import type { RestPose } from '../rig/rest-pose.js';

/** A leg whose rest span is over this share of its length looks buckled when bent, so it may glide this far first. */
const STILT = 0.99;
const MAX_GLIDE = 0.12;
/** A one-piece leg that drops less than this share of its length lies flat. */
const FLAT_LEG = 0.2;

/** A leg of nodes that turn freely. It is folded to the right span, then swung as one piece onto the target. */
export class BallJointLegSolver implements LegSolver {
  readonly carrier: number;
  readonly footHolder: number;
  readonly canShorten = true;
  readonly hasKnee: boolean;
  readonly hip: Vec3;
  readonly tip: Vec3;
  readonly length: number;
  readonly longest: number;
  readonly hasAnkle: boolean;
  readonly channels: Channel[];
  readonly result: LegResult;
  private readonly nodes: number[];
  private readonly ankle: number;
  private readonly isFootDetached: boolean;
  private readonly sprawled: boolean;
  private readonly shape: LegShape;
  private readonly restBones: Vec3[];
  /** Each bone's, relative to the carrier, and the foot's, relative to the last bone. */
  private readonly turns: Quat[];
  private readonly ankleTurn = newQuat();
  /** Whether the top of the leg may sink into the body, and how far it has. */
  private readonly retracts: boolean;
  private readonly drawnUp = newVec3();
  private readonly pair?: FreePair;
  /** Whether `pair` holds the last answer. */
  private wasPair = false;

  constructor(
    private readonly rest: RestPose,
    layout: LegLayout,
  ) {
    const { nodes } = rest.skeleton;
    this.ankle = layout.ankle[0] ?? -1;
    this.hasAnkle = this.ankle >= 0;
    this.tip = this.hasAnkle ? rest.origin(this.ankle) : copyOf(layout.tread);
    this.nodes = layout.chain;
    this.carrier = nodes[this.nodes[0]].parent;
    this.hip = rest.origin(this.nodes[0]);
    const points = [...this.nodes.map((node) => rest.origin(node)), this.tip].map((point) =>
      between(this.hip, point),
    );
    this.shape = new LegShape(points, layout);
    this.hasKnee = this.nodes.length > 1;
    this.length = this.shape.length;
    this.longest = this.shape.longest;
    this.restBones = this.nodes.map((_, bone) => between(points[bone], points[bone + 1]));
    this.turns = this.nodes.map(newQuat);
    this.sprawled = isSprawled(this.hip, this.tip);
    this.isFootDetached = this.hasAnkle && !isWithin(nodes, this.ankle, this.nodes[this.nodes.length - 1]);
    this.footHolder = this.isFootDetached ? nodes[this.ankle].parent : -1;
    this.channels = [...this.nodes, ...layout.ankle.slice(0, 1)].map((target) => ({
      kind: 'rotation',
      target,
    }));
    if (this.isFootDetached) this.channels.push({ kind: 'translation', target: this.ankle });
    const isStilt = this.nodes.length === 2 && vec3.distance(this.hip, this.tip) > STILT * this.length;
    this.retracts = !this.hasKnee || (isStilt && layout.glides === true);
    if (this.retracts) this.channels.push({ kind: 'translation', target: this.nodes[0] });
    this.result = newLegResult(this.hasKnee ? 'reach' : 'no-knee', this.hasAnkle);
    if (this.nodes.length === 2 && !this.retracts)
      this.pair = FreePair.of(rest, this.nodes, this.tip, this.shape, this.sprawled);
  }

  solve(carrier: RigidTransform, goal: RigidTransform): void {
    const { result } = this;
    this.wasPair = this.pair?.solve(carrier, goal, result.shin) ?? false;
    if (!this.wasPair) return this.solveAnyChain(carrier, goal);
    result.miss = result.overreach = 0;
    if (!this.hasAnkle) return;
    copyTransform(result.foot, goal);
    relativeRotation(this.ankleTurn, result.shin.rotation, goal.rotation);
  }

  private solveAnyChain(carrier: RigidTransform, goal: RigidTransform): void {
    const { shape, turns, result, drawnUp } = this;
    const count = this.nodes.length;
    relativeTo(local, carrier, goal);
    vec3.subtract(target, transformPoint(target, local, this.tip), this.hip);
    if (this.retracts) this.retract();
    shape.fold(vec3.length(target));

    // Turning about the upright first keeps a sprawled knee up, and an upright one over its toes.
    const folded = shape.points[count];
    (this.sprawled ? yaw.between(UP, folded, target) : yaw.twist(local.rotation, UP)).about(UP, swivel);
    shortestArc(aim, vec3.transformQuat(end, folded, swivel), target);
    quat.multiply(aim, aim, swivel);
    for (let bone = 0; bone < count; bone++) {
      shortestArc(
        turns[bone],
        this.restBones[bone],
        vec3.subtract(end, shape.points[bone + 1], shape.points[bone]),
      );
      quat.multiply(turns[bone], aim, turns[bone]);
    }
    result.miss = vec3.distance(vec3.transformQuat(end, folded, aim), target);
    result.overreach = Math.max(0, vec3.length(target) - this.longest);
    vec3.add(end, vec3.add(end, end, drawnUp), this.hip);
    if (this.hasAnkle) {
      relativeRotation(this.ankleTurn, turns[count - 1], local.rotation);
      pin(local, this.tip, end);
      compose(result.foot, carrier, local);
    }
    quat.copy(local.rotation, turns[count - 1]);
    pin(local, this.tip, end);
    compose(result.shin, carrier, local);
  }

  write(pose: Pose): void {
    const { rest, nodes, turns, ankle } = this;
    if (this.wasPair) this.pair?.write(pose);
    else {
      rest.rotate(pose, nodes[0], turns[0]);
      for (let bone = 1; bone < nodes.length; bone++)
        rest.rotate(pose, nodes[bone], relativeRotation(aim, turns[bone - 1], turns[bone]));
    }
    if (this.retracts) rest.translate(pose, nodes[0], this.drawnUp);
    if (this.isFootDetached) this.writeDetachedFoot(pose);
    else if (this.hasAnkle) rest.rotate(pose, ankle, this.ankleTurn);
  }

  private writeDetachedFoot(pose: Pose): void {
    const { rest, ankle } = this;
    relativeTo(local, rest.motionOf(pose, this.footHolder, holder), this.result.foot);
    rest.rotate(pose, ankle, local.rotation);
    rest.translate(pose, ankle, vec3.subtract(end, transformPoint(end, local, this.tip), this.tip));
  }

  /** Draws the leg into the body, as animators cheat a leg that cannot or should not bend. It is never drawn out. */
  private retract(): void {
    const { drawnUp, length } = this;
    const span = vec3.length(target) || length;
    const surplus = Math.max(0, this.longest - span);
    if (this.hasKnee) {
      vec3.scale(drawnUp, target, (-MAX_GLIDE * length * Math.tanh(surplus / length / MAX_GLIDE)) / span);
    } else if (this.sprawled) {
      // A paddle that lies on the ground would dig in if it tipped, so it rises level.
      const rise = this.restBones[0][1] > -FLAT_LEG * length ? target[1] - this.restBones[0][1] : 0;
      vec3.set(drawnUp, target[0], target[1] - rise, target[2]);
      vec3.scale(drawnUp, drawnUp, Math.min(0, 1 - length / (vec3.length(drawnUp) || length)));
      drawnUp[1] += rise;
    } else {
      // Straight up, so that lifting the foot does not also tip it.
      const drop = Math.sqrt(Math.max(0, length * length - target[0] * target[0] - target[2] * target[2]));
      drawnUp[1] = Math.max(0, target[1] + drop);
    }
    if (!this.hasKnee) this.result.retraction = vec3.length(drawnUp);
    vec3.subtract(target, target, drawnUp);
  }
}

const local = newTransform();
const holder = newTransform();
const target = newVec3();
const end = newVec3();
const yaw = new Angle();
const swivel = newQuat();
const aim = newQuat();
