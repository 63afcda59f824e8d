import { quat, vec3 } from 'gl-matrix';
import { clamp, type Quat, type Vec3 } from '../rig/math.js';
import type { Pose } from '../rig/pose.js';
import { isWithin } from '../rig/rig.js';
import { LegShape } from './leg-shape.js';
import {
  isSprawled,
  isStraight,
  type Channel,
  type LegLayout,
  type LegResult,
  type LegSolver,
} from './leg-solver.js';
import {
  angleAbout,
  between,
  compose,
  movePoint,
  newMotion,
  pin,
  relativeTo,
  rotation,
  shortestArc,
  twistAbout,
  UP,
  vector,
  type Motion,
} from './motion.js';
import type { RestPose } from './rest-pose.js';

/** Shares of the leg's length: a shorter bone is a helper, and a level first bone this short is a girdle. */
const HELPER_BONE = 0.06;
const GIRDLE_BONE = 0.25;
/** How far a one-piece leg may be drawn up into the body, as a share of its length, before it shows. */
const MAX_RETRACTION = 0.2;

/** A leg of nodes that turn freely. It is folded to the right span, then swung as one piece onto the target. */
export class FreeLeg implements LegSolver {
  readonly carrier: number;
  readonly footHolder: number;
  readonly canShorten = true;
  readonly hasKnee: boolean;
  readonly hip: Vec3;
  readonly tip: Vec3;
  readonly length: number;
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
    if (this.nodes.length === 1) this.channels.push({ kind: 'translation', target: this.nodes[0] });
    const cause = this.nodes.length === 1 ? 'no-knee' : 'reach';
    this.result = { foot: newMotion(), miss: 0, sideways: 0, retraction: 0, ankleShortfall: 0, cause };
  }

  solve(carrier: Motion, goal: Motion): void {
    const { shape, turns, result, drawnUp } = this;
    const count = this.nodes.length;
    relativeTo(carrier, goal, local);
    between(this.hip, movePoint(local, this.tip, target), target);
    if (count === 1) this.retract();
    shape.fold(vec3.length(target));

    // Turning about the upright first keeps a sprawled knee up, and an upright one over its toes.
    const folded = shape.points[count];
    const yaw = this.sprawled ? angleAbout(UP, folded, target) : twistAbout(local.rotation, UP);
    quat.setAxisAngle(swivel, UP, yaw);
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
    if (!this.hasAnkle) quat.copy(local.rotation, turns[count - 1]);
    quat.copy(turns[count], local.rotation);
    pin(local, this.tip, vec3.add(end, vec3.add(end, end, drawnUp), this.hip) as Vec3);
    compose(carrier, local, result.foot);
  }

  write(pose: Pose): void {
    const { rest, nodes, turns, ankle } = this;
    const count = nodes.length + (this.hasAnkle && !this.isFootDetached ? 1 : 0);
    rest.turn(pose, nodes[0], turns[0]);
    for (let bone = 1; bone < count; bone++) {
      quat.multiply(aim, quat.conjugate(aim, turns[bone - 1]), turns[bone]);
      rest.turn(pose, bone < nodes.length ? nodes[bone] : ankle, aim);
    }
    if (nodes.length === 1) rest.shift(pose, nodes[0], this.drawnUp);
    if (!this.isFootDetached) return;
    relativeTo(rest.motionOf(pose, this.footHolder, holder), this.result.foot, local);
    rest.turn(pose, ankle, local.rotation);
    rest.shift(pose, ankle, between(this.tip, movePoint(local, this.tip, end), end));
  }

  /** A one-piece leg cannot shorten, so it rises at the hip, as animators cheat it. It never drops. */
  private retract(): void {
    const { length } = this;
    const level = target[0] * target[0] + target[2] * target[2];
    const surplus = target[1] + Math.sqrt(Math.max(0, length * length - level));
    this.result.retraction = this.drawnUp[1] = clamp(surplus, 0, MAX_RETRACTION * length);
    target[1] -= this.drawnUp[1];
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
const swivel = rotation();
const aim = rotation();
