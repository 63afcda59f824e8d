// Finds how each node's keys must change between two skeletons.
import { mat3, quat, vec3 } from 'gl-matrix';
import { newQuat, newVec3, type Quat, type Vec3 } from '../math/core.js';
import type { Rig } from '../rig/rig.js';
import type { Matches } from './match.js';
import { RestPose, type LocalTransform } from '../rig/rest-pose.js';
import { inverseRotation, productOf } from '../math/rotation.js';
import { mean } from '../math/series.js';
import { between } from '../math/vector.js';

/** How one node's keys change on their way from the source. */
export interface NodeFit {
  target: number;
  from: LocalTransform;
  to: LocalTransform;
  /** A rotation q becomes before·q·after. */
  before: Quat;
  after: Quat;
  /** A translation t becomes `to.translation` + linear·(t − `origin`); 3×3, column-major. */
  linear: number[];
  origin: Vec3;
}

/** In mean cosine of the angle between bones: smaller differences are rounding. */
const SAME_AGREEMENT = 1e-3;
/** Of a bone's length, or in the parts of a quaternion: what export and quantisation may change. */
const SAME = 0.01;
const QUARTER_TURN = Math.PI / 2;

/** The span from a matched node's nearest matched ancestor down to it, in the source and in the rig. */
interface Bone {
  node: number;
  above: number;
  from: Vec3;
  to: Vec3;
}

export interface NodeRetarget {
  /** By source node. */
  nodes: Map<number, NodeFit>;
  /** Rig units for each unit of the source. */
  size: number;
  /** Whether the bones are in the same proportions, and share either their axes or their pose. */
  isCongruent: boolean;
}

/**
 * Two skeletons may share their bones' axes and rest in different poses, as files from one rig do, and
 * then rotations are copied. Or they share a pose and not their axes, as files from different tools do,
 * and then each bone turns from its own rest as the source's does. Their bones' directions tell which.
 * `moved` holds only the nodes that some clip moves. `legs` are the rig's nodes below its hips.
 */
export function fitSkeletons(source: Rig, rig: Rig, moved: Matches, legs: ReadonlySet<number>): NodeRetarget {
  const [from, to] = [new RestPose(source), new RestPose(rig)];
  const anchors = new Map<number, number | undefined>();
  const bones: Bone[] = [];
  for (const node of source.order) {
    const parent = from.parent(node);
    const above = moved.has(parent) ? parent : anchors.get(parent);
    anchors.set(node, above);
    if (above === undefined || !moved.has(node)) continue;
    bones.push({
      node,
      above,
      from: spanOf(from, above, node),
      to: spanOf(to, moved.get(above)!, moved.get(node)!),
    });
  }
  const legBones = bones.filter(({ node }) => legs.has(moved.get(node)!));
  const size = sizeRatio(legBones) ?? sizeRatio(bones) ?? spreadRatio(from, to, moved);
  const facing = facingOf(bones);
  const gap = (node: number, target: number): Quat =>
    productOf(to.worldRotation(target), inverseRotation(from.worldRotation(node)));
  const gapAt = (node: number): Quat => gap(node, moved.get(node)!);
  const sharesAxes =
    agreement(bones, ({ above }) => gapAt(above)) >= agreement(bones, () => facing) - SAME_AGREEMENT;
  const isCongruent = innerOf(bones).every((bone) => {
    const span = vec3.transformQuat(newVec3(), bone.from, sharesAxes ? gapAt(bone.above) : facing);
    const slack = SAME * (2 * vec3.length(bone.to) + mean(bones, (other) => vec3.length(other.to)));
    return vec3.distance(vec3.scale(span, span, size), bone.to) <= slack;
  });
  const isSameSkeleton = sharesAxes && isReposed(from, to, moved, bones);

  const nodes = new Map<number, NodeFit>();
  for (const [node, target] of moved) {
    const [fromParent, toParent, above] = [from.parent(node), to.parent(target), anchors.get(node)];
    // From the source's model space to the rig's, for what hangs here.
    let rotation = facing;
    if (sharesAxes && above !== undefined) rotation = gapAt(above);
    else if (sharesAxes && isYaw(gap(fromParent, toParent))) rotation = gap(fromParent, toParent);
    const linear = mat3.invert([], basisOf(to, toParent)) ?? mat3.identity([]);
    mat3.multiply(
      linear,
      linear,
      mat3.multiplyScalar([], mat3.fromQuat([], rotation), isSameSkeleton ? 1 : size),
    );
    mat3.multiply(linear, linear, basisOf(from, fromParent));
    const keepsPlace = isSameSkeleton && isNear(linear, mat3.identity([]));
    nodes.set(node, {
      target,
      from: from.locals[node],
      to: to.locals[target],
      before: productOf(
        inverseRotation(to.worldRotation(toParent)),
        rotation,
        from.worldRotation(fromParent),
      ),
      after: sharesAxes
        ? newQuat()
        : productOf(
            inverseRotation(from.worldRotation(node)),
            inverseRotation(facing),
            to.worldRotation(target),
          ),
      linear: linear as number[],
      origin: (keepsPlace ? to.locals[target] : from.locals[node]).translation,
    });
  }
  return { nodes, size, isCongruent };
}

/** In model space. */
function spanOf(rest: RestPose, from: number, to: number): Vec3 {
  return between(rest.origin(from), rest.origin(to));
}

/** A node's rotation and scale in model space. */
function basisOf({ world }: RestPose, node: number): number[] {
  return (node < 0 ? mat3.identity([]) : mat3.fromMat4([], world[node])) as number[];
}

/** True for one skeleton saved in two poses, as when a file of clips rests in their first frame. */
function isReposed(from: RestPose, to: RestPose, moved: Matches, bones: readonly Bone[]): boolean {
  const restsOf = (node: number): LocalTransform[] => [from.locals[node], to.locals[moved.get(node)!]];
  const hasSameLengths = innerOf(bones).every(({ node }) => {
    const [first, second] = restsOf(node).map(({ translation }) => vec3.length(translation));
    return Math.abs(first - second) <= SAME * second + 1e-6;
  });
  return (
    hasSameLengths &&
    bones.some(({ node }) => {
      const [first, second] = restsOf(node);
      return quat.getAngle(first.rotation, second.rotation) > SAME;
    })
  );
}

/** Hips that hang from a root, and feet that do, move with the pose. */
function innerOf(bones: readonly Bone[]): readonly Bone[] {
  const tops = new Set(bones.map(({ above }) => above));
  for (const { node } of bones) tops.delete(node);
  const inner = bones.filter(({ above }) => !tops.has(above));
  return inner.length > 0 ? inner : bones;
}

function sizeRatio(bones: readonly Bone[]): number | undefined {
  const [from, to] = (['from', 'to'] as const).map((side) =>
    bones.reduce((sum, bone) => sum + vec3.length(bone[side]), 0),
  );
  return from > 0 && to > 0 ? to / from : undefined;
}

/** For nodes that hang side by side, with no bone between them to measure. */
function spreadRatio(from: RestPose, to: RestPose, moved: Matches): number {
  const [[first, firstTarget] = [0, 0]] = moved;
  const spans = Array.from(moved, ([node, target]) => ({
    node,
    above: first,
    from: spanOf(from, first, node),
    to: spanOf(to, firstTarget, target),
  }));
  return sizeRatio(spans) ?? 1;
}

/** The quarter turn about y that best lays the source's bones along the rig's. */
function facingOf(bones: readonly Bone[]): Quat {
  let [along, across] = [0, 0];
  for (const bone of bones) {
    const [from, to] = [bone.from, bone.to].map((span) => vec3.normalize(newVec3(), span));
    along += from[0] * to[0] + from[2] * to[2];
    across += from[2] * to[0] - from[0] * to[2];
  }
  const quarters =
    Math.hypot(along, across) > SAME ? Math.round(Math.atan2(across, along) / QUARTER_TURN) : 0;
  return quat.rotateY(newQuat(), newQuat(), quarters * QUARTER_TURN);
}

/** The mean cosine between the rig's bones and the source's, each turned as `rotationOf` says. */
function agreement(bones: readonly Bone[], rotationOf: (bone: Bone) => Quat): number {
  return mean(bones, (bone) =>
    Math.cos(vec3.angle(vec3.transformQuat(newVec3(), bone.from, rotationOf(bone)), bone.to)),
  );
}

function isYaw([x, , z]: Quat): boolean {
  return Math.hypot(x, z) < SAME;
}

function isNear(first: ArrayLike<number>, second: ArrayLike<number>): boolean {
  return Array.from(first).every((value, index) => Math.abs(value - second[index]) < SAME);
}
