// Turns detected legs into `Leg`s: which bones work, and where the knee, the ankle, the toe and the sole are.
import { vec3 } from 'gl-matrix';
import { levelDistance } from '../math/bounds.js';
import { copyOf, newVec3, type Vec3 } from '../math/core.js';
import { maxBy, spread, sum } from '../math/series.js';
import { between, cross, UP } from '../math/vector.js';
import type { RestPose } from '../rig/rest-pose.js';
import { isWithin, type Rig } from '../rig/rig.js';
import { bindingMatrices, placeVertices } from '../rig/skinning.js';
import {
  AXIS_VECTORS,
  isSprawled,
  type Anatomy,
  type DetectedLeg,
  type Leg,
  type LegSegment,
  type SolePoint,
} from './anatomy.js';
import { findPoleVectors } from './pole-vectors.js';
import { workingBones } from './working-bones.js';

/** A last segment that starts below this fraction of the hip's height is a stub. */
const STUB = 0.3;
/** Hip heights: on a longer sole, a leg that swung from the hip would teeter on its heel and its toe. */
const BOOT_SOLE = 0.9;
/** Of the leg: a first part whose origin is further from the hip does not rotate about its origin. */
const MISPLACED_PIVOT = 0.25;
/** Leg lengths: a shorter segment only carries a joint's second axis. */
const SHORTEST_SEGMENT = 0.1;
/** Leg lengths, seen from above: a node nearer to the ankle is a part of it, and not a toe. */
const NEAREST_TOE = 0.04;

/** `rig` must stand at rest. `centres` holds, by node, the centre of its geometry in model space. */
export function refineLegs(
  rig: Rig,
  rest: RestPose,
  anatomy: Anatomy,
  centres: ReadonlyMap<number, Vec3>,
): Leg[] {
  const { legs, legLength } = anatomy;
  if (legs.length === 0) return [];
  const forward = AXIS_VECTORS[anatomy.forward];
  const poleVectors = findPoleVectors(rig, rest, legs, forward);
  const isFree = rig.joints.length === 0;
  return legs.map((detected, index) => {
    const leg = withStubAsAnkle(rest, detected);
    const effector = leg.ankle >= 0 ? rest.origin(leg.ankle) : leg.tread;
    const bones = isFree ? workingBones(rest, leg.chain, effector) : leg.chain;
    const segments = segmentsOf(rest, leg, bones, centres);
    const long = segments.filter(({ span }) => vec3.length(span) > SHORTEST_SEGMENT * legLength);
    const joints = long.slice(1).map((lower, upper): [LegSegment, LegSegment] => [long[upper], lower]);
    const foot = divideFoot(rest, leg, legLength);
    const solePoints = placeSole(rest, leg, foot.toe);
    const isAllFoot = isFree && isBoot(leg, solePoints, forward);
    return {
      ...leg,
      bones,
      segments,
      // Fetlocks and toes bend both ways by nature, so the knee is between the two longest neighbours.
      knee: maxBy(joints, ([upper, lower]) => vec3.length(upper.span) * vec3.length(lower.span)),
      restBend:
        joints.length > 0
          ? sum(joints.map(([upper, lower]) => vec3.angle(upper.span, lower.span)))
          : undefined,
      poleVector: poleVectors[index],
      ...foot,
      solePoints,
      isSprawled: !isAllFoot && isSprawled(leg.hip, leg.tread),
      isAllFoot,
    };
  });
}

/** A stub at the end of a leg serves better as its foot than as its shin, which would have to spin to fold it. */
function withStubAsAnkle(rest: RestPose, leg: DetectedLeg): DetectedLeg {
  const last = leg.chain[leg.chain.length - 1];
  const height = leg.hip[1] - leg.tread[1];
  // A sprawled leg may have a low knee and still need it.
  const isStub =
    rest.origin(last)[1] - leg.tread[1] < STUB * height && !isSprawled(leg.hip, rest.origin(last));
  return leg.ankle < 0 && leg.chain.length > 1 && isStub
    ? { ...leg, chain: leg.chain.slice(0, -1), ankle: last }
    : leg;
}

function segmentsOf(
  rest: RestPose,
  leg: DetectedLeg,
  bones: number[],
  centres: ReadonlyMap<number, Vec3>,
): LegSegment[] {
  const { chain, ankle, hip, tread } = leg;
  const join = (nodes: number[], pivots: Vec3[]): LegSegment[] =>
    nodes.map((node, index) => {
      const span = between(pivots[index], pivots[index + 1]);
      return { node, span, localSpan: rest.vectorIn(node, span) };
    });
  if (vec3.distance(pivotOf(rest, chain[0]), hip) < MISPLACED_PIVOT * vec3.distance(hip, tread)) {
    return join(
      bones,
      [...bones, ankle].map((node) => (node < 0 ? tread : pivotOf(rest, node))),
    );
  }
  // Some exporters leave every origin at the model's. Each part then ends as far past its centre as it starts before it.
  const guesses = [hip];
  for (const [index, node] of chain.entries())
    guesses.push(vec3.lerp(newVec3(), guesses[index], centres.get(node) ?? guesses[index], 2));
  return join(chain, guesses);
}

function pivotOf({ skeleton, world }: RestPose, node: number): Vec3 {
  const hinge = skeleton.joints.findLast((joint) => joint.node === node && joint.kind === 'rotation');
  return vec3.transformMat4(newVec3(), hinge?.pivot ?? newVec3(), world[node]);
}

/** An ankle may be built of several parts: it goes down to the last node that still carries the whole sole. */
function divideFoot(
  rest: RestPose,
  { ankle, foot, sole }: DetectedLeg,
  legLength: number,
): Pick<Leg, 'ankleNodes' | 'toe'> {
  if (ankle < 0) return { ankleNodes: [], toe: -1 };
  const { nodes } = rest.skeleton;
  const below = isWithin(nodes, foot, ankle) ? rest.path(ankle, foot).slice(1) : [];
  const carriesSole = (node: number): boolean =>
    sole.bindings.every((binding) => isWithin(nodes, binding.node, node));
  const isToe = (node: number): boolean =>
    !carriesSole(node) && levelDistance(pivotOf(rest, node), pivotOf(rest, ankle)) > NEAREST_TOE * legLength;
  return { ankleNodes: [ankle, ...below.filter(carriesSole)], toe: below.find(isToe) ?? -1 };
}

function placeSole(rest: RestPose, { sole, tread, ankle }: DetectedLeg, toe: number): SolePoint[] {
  const { bindings, weights } = sole.binding;
  const { nodes } = rest.skeleton;
  const isShin = sole.bindings.map(({ node }) => ankle >= 0 && !isWithin(nodes, node, ankle));
  const isToe = sole.bindings.map(({ node }) => toe >= 0 && isWithin(nodes, node, toe));
  const points = placeVertices(sole, bindingMatrices(sole.bindings, rest)).map((point, vertex) => {
    const slots = [0, 1, 2, 3].map((slot) => 4 * vertex + slot);
    const weightOf = (isPart: boolean[]): number =>
      sum(slots, (slot) => (isPart[bindings[slot]] ? weights[slot] : 0));
    return Object.assign(point, { shinWeight: weightOf(isShin), toeWeight: weightOf(isToe) });
  });
  return points.length > 0 ? points : [Object.assign(copyOf(tread), { shinWeight: 0, toeWeight: 0 })];
}

/** Whether the leg is one piece, under its hip, and about as long in the sole as it is tall. */
function isBoot({ chain, ankle, hip, tread }: DetectedLeg, sole: Vec3[], forward: Vec3): boolean {
  const along = sole.map((point) => vec3.dot(between(hip, point), forward));
  const height = hip[1] - tread[1];
  const aside = Math.abs(vec3.dot(between(hip, tread), cross(UP, forward)));
  const isUnderHip = Math.min(...along) <= 0 && Math.max(...along) >= 0 && aside < height / 2;
  return chain.length === 1 && ankle < 0 && isUnderHip && spread(along) > BOOT_SOLE * height;
}
