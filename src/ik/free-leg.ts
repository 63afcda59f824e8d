import { quat, vec3 } from 'gl-matrix';
import { type Quat, type Vec3 } from '../rig/math.js';
import type { Pose } from '../rig/pose.js';
import { isWithin } from '../rig/rig.js';
import { LegShape } from './leg-shape.js';
import {
  isSprawled,
  isStraight,
  newLegResult,
  type Channel,
  type LegLayout,
  type LegResult,
  type LegSolver,
} from './leg-solver.js';
import { Angle } from './angle.js';
import {
  between,
  compose,
  movePoint,
  newMotion,
  pin,
  relativeTo,
  rotation,
  shortestArc,
  UP,
  vector,
  type Motion,
} from './motion.js';
import type { RestPose } from './rest-pose.js';

/** Shares of the leg's length: a shorter bone is a helper, and a level first bone this short is a girdle. */
const HELPER_BONE = 0.06;
const GIRDLE_BONE = 0.25;
/** A leg whose rest span is over this share of its length looks buckled when bent, so it may glide this far first. */
const STILT = 0.99;
const MAX_GLIDE = 0.12;
/** A one-piece leg that drops less than this share of its length lies flat. */
const FLAT_LEG = 0.2;

/** A leg of nodes that turn freely. It is folded to the right span, then swung as one piece onto the target. */
export class FreeLeg implements LegSolver {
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
  /** Per bone and then for the foot, relative to the carrier. */
  private readonly turns: Quat[];
  /** Whether the top of the leg may sink into the body, and how far it has. */
  private readonly retracts: boolean;
  private readonly drawnUp = vector();

  constructor(
    private readonly rest: RestPose,
    layout: LegLayout,
  ) {
    const { nodes } = rest.skeleton;
    this.ankle = layout.ankle[0] ?? -1;
    this.hasAnkle = this.ankle >= 0;
    this.tip = this.hasAnkle ? rest.origin(this.ankle) : vector(layout.tread);
    this.nodes = workingBones(rest, layout.chain, this.tip);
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
    this.turns = points.map(rotation);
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
    this.result = newLegResult(this.hasKnee ? 'reach' : 'no-knee');
  }

  solve(carrier: Motion, goal: Motion): void {
    const { shape, turns, result, drawnUp } = this;
    const count = this.nodes.length;
    relativeTo(carrier, goal, local);
    between(this.hip, movePoint(local, this.tip, target), target);
    if (this.retracts) this.retract();
    shape.fold(vec3.length(target));

    // Turning about the upright first keeps a sprawled knee up, and an upright one over its toes.
    const folded = shape.points[count];
    (this.sprawled ? yaw.between(UP, folded, target) : yaw.twist(local.rotation, UP)).about(UP, swivel);
    shortestArc(vec3.transformQuat(end, folded, swivel) as Vec3, target, aim);
    quat.multiply(aim, aim, swivel);
    for (let bone = 0; bone < count; bone++) {
      shortestArc(
        this.restBones[bone],
        between(shape.points[bone], shape.points[bone + 1], end),
        turns[bone],
      );
      quat.multiply(turns[bone], aim, turns[bone]);
    }
    vec3.transformQuat(end, folded, aim);
    result.miss = vec3.distance(end, target);
    result.overreach = Math.max(0, vec3.length(target) - this.longest);
    vec3.add(end, vec3.add(end, end, drawnUp), this.hip);
    quat.copy(turns[count], this.hasAnkle ? local.rotation : turns[count - 1]);
    for (let part = count - 1; part <= count; part++) {
      quat.copy(local.rotation, turns[part]);
      pin(local, this.tip, end);
      compose(carrier, local, part < count ? result.shin : result.foot);
    }
  }

  write(pose: Pose): void {
    const { rest, nodes, turns, ankle } = this;
    const count = nodes.length + (this.hasAnkle && !this.isFootDetached ? 1 : 0);
    rest.turn(pose, nodes[0], turns[0]);
    for (let bone = 1; bone < count; bone++) {
      quat.multiply(aim, quat.conjugate(aim, turns[bone - 1]), turns[bone]);
      rest.turn(pose, bone < nodes.length ? nodes[bone] : ankle, aim);
    }
    if (this.retracts) rest.shift(pose, nodes[0], this.drawnUp);
    if (!this.isFootDetached) return;
    relativeTo(rest.motionOf(pose, this.footHolder, holder), this.result.foot, local);
    rest.turn(pose, ankle, local.rotation);
    rest.shift(pose, ankle, between(this.tip, movePoint(local, this.tip, end), end));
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

/** The chain less its girdle, helper and twist bones, which keep their rest pose and ride along. */
function workingBones(rest: RestPose, chain: number[], tip: Vec3): number[] {
  let nodes = chain;
  const boneAt = (index: number): Vec3 =>
    between(rest.origin(nodes[index]), index + 1 < nodes.length ? rest.origin(nodes[index + 1]) : tip);
  const length = nodes.reduce((sum, _, index) => sum + vec3.length(boneAt(index)), 0);
  const last = nodes.length - 1;
  nodes = nodes.filter(
    (_, index) => vec3.length(boneAt(index)) > HELPER_BONE * length || (index === 0 && last === 0),
  );
  if (nodes.length === 0) return chain.slice(0, 1);
  const first = boneAt(0);
  const isLevel = Math.abs(first[1]) < 0.5 * vec3.length(first);
  if (nodes.length > 2 && isLevel && vec3.length(first) < GIRDLE_BONE * length) nodes = nodes.slice(1);
  if (nodes.length < 3) return nodes;

  const bent = nodes.filter(
    (_, index) => index === 0 || !isStraight(vec3.angle(boneAt(index - 1), boneAt(index))),
  );
  const hip = rest.origin(nodes[0]);
  const imbalance = (node: number): number =>
    Math.abs(vec3.distance(hip, rest.origin(node)) - vec3.distance(tip, rest.origin(node)));
  const middle = nodes.slice(1).reduce((best, node) => (imbalance(node) < imbalance(best) ? node : best));
  // A straight knee is still the knee, when the only bends are far from the middle of the leg.
  const hasKnee = bent.slice(1).some((node) => imbalance(node) < 0.5 * length);
  return hasKnee ? bent : [nodes[0], middle];
}

const local = newMotion();
const holder = newMotion();
const target = vector();
const end = vector();
const yaw = new Angle();
const swivel = rotation();
const aim = rotation();
