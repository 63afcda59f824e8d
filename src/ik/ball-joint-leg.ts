import { quat, vec3 } from 'gl-matrix';
import type { PoseChannel } from '../clip/sampled-clip.js';
import { isSprawled } from '../anatomy/anatomy.js';
import { copyOf, newQuat, newVec3, type Quat, type Vec3 } from '../math/core.js';
import {
  compose,
  newTransform,
  pin,
  relativeTo,
  transformPoint,
  type RigidTransform,
} from '../math/rigid-transform.js';
import { relativeRotation, shortestArc } from '../math/rotation.js';
import { angleAbout, between, unit, UP } from '../math/vector.js';
import type { Pose } from '../rig/pose.js';
import { isWithin } from '../rig/rig.js';
import { angleToPole, twistAbout } from './angles.js';
import { LegShape } from './leg-shape.js';
import {
  newLegResult,
  type IkOptions,
  type LegLayout,
  type LegResult,
  type LegSolver,
} from './leg-solver.js';
import type { RestPose } from '../rig/rest-pose.js';
import { correctionTo, startTransform } from './start.js';

/** Fractions of a leg's length. One that spans more at rest looks buckled when bent, so its hip may slide first. */
const STRAIGHT_SPAN = 0.99;
const MAX_HIP_SLIDE = 0.12;
/** A one-piece leg that drops less than this fraction of its length lies flat. */
const FLAT_LEG = 0.2;

/** The leg in a start pose, relative to the node that it hangs from. */
interface Start {
  hip: Vec3;
  /** From the hip to the origin of the first node. */
  toOrigin: Vec3;
  effector: Vec3;
  bones: Vec3[];
  shape: LegShape;
  shin: RigidTransform;
  foot: RigidTransform;
  /** Per rotated node: its local rotation, and how its own parent, which may be a twist bone, is rotated. */
  joints: { node: number; local: Quat; parent: Quat }[];
  hipTranslation: Vec3;
}

/** A leg of nodes that rotate freely. It is folded to the right span, then swung as one piece onto the target. */
export class BallJointLegSolver implements LegSolver {
  readonly parentNode: number;
  readonly footParent: number;
  readonly canShorten = true;
  readonly hasKnee: boolean;
  readonly hip: Vec3;
  readonly effector: Vec3;
  readonly length: number;
  readonly maxReach: number;
  readonly hasAnkle: boolean;
  readonly channels: PoseChannel[];
  readonly result: LegResult;
  private readonly nodes: number[];
  private readonly ankle: number;
  private readonly isFootDetached: boolean;
  private readonly sprawled: boolean;
  /** Whether the top of the leg may slide into the body. */
  private readonly retracts: boolean;
  private readonly atRest: Start;
  /** The last answer: its start, the rotation from there of each bone and then of the foot, and the hip's slide. */
  private start: Start;
  private readonly rotations: Quat[];
  private readonly hipSlide = newVec3();

  constructor(
    private readonly rest: RestPose,
    private readonly layout: LegLayout,
  ) {
    const { nodes } = rest.skeleton;
    this.ankle = layout.ankle[0] ?? -1;
    this.hasAnkle = this.ankle >= 0;
    this.effector = this.hasAnkle ? rest.origin(this.ankle) : copyOf(layout.tread);
    this.nodes = layout.chain;
    this.parentNode = nodes[this.nodes[0]].parent;
    this.isFootDetached = this.hasAnkle && !isWithin(nodes, this.ankle, this.nodes[this.nodes.length - 1]);
    this.footParent = this.isFootDetached ? nodes[this.ankle].parent : -1;
    this.start = this.atRest = this.startAt();
    this.hip = this.atRest.hip;
    this.length = this.atRest.shape.length;
    this.maxReach = this.atRest.shape.longest;
    this.hasKnee = this.nodes.length > 1;
    this.sprawled = isSprawled(this.hip, this.effector);
    this.rotations = [...this.nodes, this.ankle].map(newQuat);
    this.channels = [...this.nodes, ...layout.ankle.slice(0, 1)].map((target) => ({
      kind: 'rotation',
      target,
    }));
    if (this.isFootDetached) this.channels.push({ kind: 'translation', target: this.ankle });
    const isStraight = this.nodes.length === 2 && this.atRest.shape.startSpan > STRAIGHT_SPAN * this.length;
    this.retracts = !this.hasKnee || ((isStraight || !!layout.straightens) && !!layout.hipSlides);
    if (this.retracts) this.channels.push({ kind: 'translation', target: this.nodes[0] });
    this.result = newLegResult(this.hasKnee ? 'reach' : 'no-knee', this.hasAnkle);
  }

  solve(parent: RigidTransform, goal: RigidTransform, options?: IkOptions, span?: number): void {
    const start = (this.start = options ? this.startAt(options.start, options.hinge) : this.atRest);
    const { shape, hip, effector, bones } = start;
    const { rotations, result } = this;
    correctionTo(correction, parent, goal, start, options);
    vec3.subtract(target, transformPoint(target, correction, effector), hip);
    if (this.retracts) this.retract(span);
    shape.fold(span ?? vec3.length(target));

    // Yawing first keeps a sprawled knee up, and an upright one over its toes.
    const folded = shape.points[bones.length];
    const yaw = this.sprawled ? angleAbout(UP, folded, target) : twistAbout(UP, correction.rotation);
    quat.setAxisAngle(rotation, UP, yaw);
    shortestArc(swing, vec3.transformQuat(point, folded, rotation), target);
    quat.multiply(swing, swing, rotation);
    if (options?.pole && this.hasKnee) {
      const line = unit(target);
      const pole = vec3.transformQuat(newVec3(), options.pole, quat.conjugate(rotation, parent.rotation));
      const twist = angleToPole(line, vec3.transformQuat(point, shape.kneeDirection, swing), pole);
      quat.multiply(swing, quat.setAxisAngle(rotation, line, twist * (options.weight ?? 1)), swing);
    }
    for (let bone = 0; bone < bones.length; bone++) {
      shortestArc(rotation, bones[bone], vec3.subtract(point, shape.points[bone + 1], shape.points[bone]));
      quat.multiply(rotations[bone], swing, rotation);
    }
    quat.copy(rotations[bones.length], correction.rotation);

    result.miss = vec3.distance(vec3.transformQuat(point, folded, swing), target);
    result.overreach = Math.max(0, vec3.length(target) - (span ?? shape.longest));
    vec3.add(point, vec3.add(point, point, this.hipSlide), hip);
    if (this.hasAnkle)
      compose(result.foot, compose(result.foot, parent, pin(correction, effector, point)), start.foot);
    quat.copy(correction.rotation, rotations[bones.length - 1]);
    compose(result.shin, compose(result.shin, parent, pin(correction, effector, point)), start.shin);
  }

  write(pose: Pose): void {
    const { rest, rotations, start, ankle } = this;
    start.joints.forEach(({ node, local, parent }, index) => {
      if (index === 0) quat.copy(rotation, rotations[0]);
      else relativeRotation(rotation, rotations[index - 1], rotations[index]);
      rest.rotate(
        pose,
        node,
        relativeRotation(rotation, parent, quat.multiply(rotation, rotation, parent)),
        local,
      );
    });
    if (this.retracts) {
      vec3.subtract(point, vec3.transformQuat(point, start.toOrigin, rotations[0]), start.toOrigin);
      rest.translate(pose, this.nodes[0], vec3.add(point, point, this.hipSlide), start.hipTranslation);
    }
    if (!this.isFootDetached) return;
    const foot = relativeTo(correction, rest.motionOf(pose, this.footParent, correction), this.result.foot);
    rest.rotate(pose, ankle, foot.rotation);
    rest.translate(
      pose,
      ankle,
      vec3.subtract(point, transformPoint(point, foot, this.effector), this.effector),
    );
  }

  /** Reads the leg from a pose, or from the rest pose. */
  private startAt(pose?: Pose, hinge?: Vec3): Start {
    const { rest, nodes, ankle } = this;
    const { nodes: tree } = rest.skeleton;
    const transformOf = (node: number): RigidTransform => startTransform(rest, pose, this.parentNode, node);
    const transforms = nodes.map(transformOf);
    const shin = transforms[nodes.length - 1];
    const foot = this.hasAnkle ? transformOf(ankle) : shin;
    const origins = nodes.map((node, bone) => transformPoint(newVec3(), transforms[bone], rest.origin(node)));
    const [top] = origins;
    if (this.layout.hip) origins[0] = transformPoint(newVec3(), transforms[0], this.layout.hip);
    const effector = transformPoint(newVec3(), foot, this.effector);
    const points = [...origins, effector].map((point) => between(origins[0], point));
    const animated = pose && {
      rest: this.atRest.shape,
      rotations: transforms.map((each) => each.rotation),
      hinge,
    };
    return {
      hip: origins[0],
      toOrigin: between(origins[0], top),
      effector,
      bones: nodes.map((_, bone) => between(points[bone], points[bone + 1])),
      shape: new LegShape(points, this.layout, animated),
      shin,
      foot,
      joints: (this.hasAnkle && !this.isFootDetached ? [...nodes, ankle] : nodes).map((node) => ({
        node,
        local: [...(pose?.rotations[node] ?? tree[node].rotation)],
        parent: transformOf(tree[node].parent).rotation,
      })),
      hipTranslation: copyOf(pose?.translations[nodes[0]] ?? tree[nodes[0]].translation),
    };
  }

  /** Slides the leg into the body, as animators do with one that cannot or should not bend. Only a sprawled one slides out. */
  private retract(held?: number): void {
    const { hipSlide } = this;
    const { length, longest, startSpan } = this.start.shape;
    const height = this.start.bones[0][1];
    const folds = this.hasKnee && held === undefined;
    if (folds) {
      const span = vec3.length(target) || length;
      const surplus = Math.max(0, Math.min(longest, startSpan) - span);
      const most = MAX_HIP_SLIDE * length;
      vec3.scale(hipSlide, target, (-most * Math.tanh(surplus / most)) / span);
    } else if (this.sprawled) {
      // A flipper that lies on the ground would dig in if it tilted, so it rises level.
      const rise = this.atRest.bones[0][1] > -FLAT_LEG * length ? target[1] - height : 0;
      vec3.set(hipSlide, target[0], target[1] - rise, target[2]);
      vec3.scale(hipSlide, hipSlide, Math.min(MAX_HIP_SLIDE, 1 - length / (vec3.length(hipSlide) || length)));
      hipSlide[1] += rise;
    } else {
      // Straight up, so that lifting the foot does not also tilt it.
      const drop = Math.sqrt(
        Math.max(0, (held ?? length) ** 2 - target[0] * target[0] - target[2] * target[2]),
      );
      vec3.set(hipSlide, 0, Math.max(0, target[1] - Math.sign(height) * drop), 0);
    }
    this.result.retraction = folds ? 0 : vec3.length(hipSlide);
    vec3.subtract(target, target, hipSlide);
  }
}

const correction = newTransform();
/** From the hip. */
const target = newVec3();
const point = newVec3();
const rotation = newQuat();
const swing = newQuat();
