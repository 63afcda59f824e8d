// Takes the standing pose, or only the place where the rig stands, from its clips when the rest pose is no guide.
import { mat4, quat, vec3 } from 'gl-matrix';
import { inverseOf, transformVector } from '../math/affine.js';
import { levelDistance } from '../math/bounds.js';
import { newMat4, newQuat, newVec3, originOf, toRadians, type Mat4, type Vec3 } from '../math/core.js';
import { angleBetween } from '../math/rotation.js';
import { highest, likeness, lowest, minBy, percentile } from '../math/series.js';
import { between, centroidOf, cross, unit, UP } from '../math/vector.js';
import { Pose } from '../rig/pose.js';
import { isWithin, withAncestors } from '../rig/rig.js';
import { bindingMatrices, placeVertices } from '../rig/skinning.js';
import { bonesFrom } from './bone.js';
import type { BoneTree } from './bone-tree.js';
import { follow, framesAt, type PoseSample, type SampledMotion } from './clip-samples.js';
import type { FoundLeg, Stand } from './found-leg.js';
import { stepsIn, type StandingPose } from './standing-pose.js';

/** Leg lengths: floors this near are one; beyond the second, no walk was meant for the rest pose's. */
const SAME_FLOOR = 0.03;
const OTHER_FLOOR = 0.5;
/** A foot is on tiptoe when it is tipped this far from how it stands, and raises its ankle by these leg lengths. */
const TIPTOE = { angle: toRadians(20), rise: 0.04 };
/** Leg lengths: a foot this far off the ground, or ahead of its twin, is taking a step. */
const STRIDING = { lift: 0.25, lead: 0.45 };
/** No gait turns the hips this far from the way that the rig stands. */
const TURNED = toRadians(82);
/** Places each leg's mid-stance finely enough for left and right to match. */
const STANCE_FRAMES = 120;

/** Undefined when the pose of `standing` will do. */
export function poseFromClips(standing: StandingPose, stand: Stand): Pose | undefined {
  const { tree, sample } = standing;
  const { legs, ground, legLength } = stand;
  const { samples } = tree.motion;
  const steps = stepsIn(standing);
  const walk = steps.at(0) ?? sample ?? samples.at(0);
  // A take goes all over the room, and says nothing of where the rig stands.
  if (!walk || walk.clip.isCapture) return undefined;
  const carrier = legs[0].path[0].parent?.node ?? -1;
  const motionIn = ({ frames }: SampledMotion): Mat4 => motionOf(tree, carrier, frames[frames.length >> 1]);
  // A clip that changes the rig's size is at fault, and no guide either.
  if (likeness(Math.hypot(...motionIn(walk).slice(0, 3)), 1) < 0.7) return undefined;

  const floors = new Map(samples.map((each) => [each, floorOf(legs, each)]));
  const floor = floors.get(walk)!;
  const start = hipsIn(tree, legs, walk.frames[1]);
  const isTurned = samples.every(
    (each) => angleBetween(mat4.getRotation(newQuat(), motionIn(each)), newQuat()) > TURNED,
  );
  const isAt = (height: number, other: number): boolean => Math.abs(height - other) < SAME_FLOOR * legLength;
  const levels = [...floors.values()];
  const isFarOff = levels.every((level) => Math.abs(level - ground) > OTHER_FLOOR * legLength);
  // One walk that floats is a fault. It is believed if it is on the file's own floor, or another action is with it.
  const isSeconded =
    (isAt(floor, 0) && !isAt(ground, 0)) ||
    samples.some(
      (other) => other.clip !== walk.clip && !steps.includes(other) && isAt(floors.get(other)!, floor),
    );
  const isElsewhere =
    isFarOff || (steps.length > 0 && isSeconded && !levels.some((level) => isAt(level, ground)));
  const isTiptoed = steps.length > 0 && isOnTiptoe(tree, stand, walk);
  if (sample || isTiptoed || (steps.length > 0 && (isTurned || isInMidStride(stand)))) {
    const level = sample || isElsewhere || (isTiptoed && !isAt(ground, 0)) ? floor : ground;
    return moved(tree, legs, midStancePose(tree, stand, walk), [start[0], level, start[2]]);
  }
  const hips = hipsIn(tree, legs, tree.pose.world);
  const isAway = samples.every(
    ({ frames }) => levelDistance(hipsIn(tree, legs, frames[1]), hips) > legLength,
  );
  if (!isElsewhere && !isAway) return undefined;
  const [x, , z] = isAway ? start : hips;
  const pose = new Pose(tree.rig).blendTowards(tree.pose, 1).updateWorld();
  return moved(tree, legs, pose, [x, isElsewhere ? floor : ground, z]);
}

function heightOf({ sole }: FoundLeg, world: PoseSample): number {
  return lowest(placeVertices(sole, bindingMatrices(sole.bindings, { world })), (point) => point[1]);
}

/** The lower quartile of the lowest sole's height, which neither a flight nor a brief dip moves. */
function floorOf(legs: FoundLeg[], { frames }: SampledMotion): number {
  return percentile(
    frames.map((frame) => lowest(legs, (leg) => heightOf(leg, frame))),
    0.25,
  );
}

function hipsIn({ pose }: BoneTree, legs: FoundLeg[], frame: PoseSample): Vec3 {
  return centroidOf(legs.map(({ chain, hip }) => follow(pose, chain[0].node, hip)(frame)));
}

/** What takes a node from the pose of `tree` to `frame`, in model space. */
function motionOf({ pose }: BoneTree, node: number, frame: PoseSample): Mat4 {
  return node < 0 ? newMat4() : mat4.multiply(newMat4(), frame[node], inverseOf(pose.world[node]));
}

/** The index of the frame in which a foot is down, and half way through its stroke. */
function midStanceOf({ pose }: BoneTree, leg: FoundLeg, frames: PoseSample[]): number {
  const hipAt = follow(pose, leg.chain[0].node, leg.hip);
  const footAt = follow(pose, (leg.ankle ?? leg.path.at(-1)!).node, leg.ankle?.pivot ?? leg.tread);
  const offsets = frames.map((frame) => between(hipAt(frame), footAt(frame)));
  const middle = centroidOf(offsets);
  const cost = (index: number): number =>
    5 * heightOf(leg, frames[index]) + levelDistance(offsets[index], middle);
  return minBy([...frames.keys()], cost);
}

/** Whether a foot is in the air, or one of two is far ahead of the other: exporters often keep the frame on screen. */
function isInMidStride({ legs, ground, legLength }: Stand): boolean {
  if (legs.some(({ tread }) => tread[1] - ground > STRIDING.lift * legLength)) return true;
  if (legs.length !== 2) return false;
  const [first, second] = legs;
  // The first joints that are apart: a stride staggers the knees, but hardly the hips.
  const lines = first.path.map(({ pivot }, at) => between(pivot, second.path[at]?.pivot ?? pivot));
  const ahead = unit(cross(UP, lines.find((line) => vec3.length(line) > 0.1 * legLength) ?? UP));
  const lead = between(first.ankle?.pivot ?? first.tread, second.ankle?.pivot ?? second.tread);
  // A bare skeleton's soles are guessed, so only its ankles show that one foot is up.
  return (
    Math.abs(vec3.dot(lead, ahead)) > STRIDING.lead * legLength ||
    Math.abs(lead[1]) > STRIDING.lift * legLength
  );
}

function isOnTiptoe(tree: BoneTree, { legs, legLength }: Stand, { frames }: SampledMotion): boolean {
  return legs.every((leg) => {
    if (!leg.ankle || tree.isBare) return false;
    const { node, pivot } = leg.ankle;
    const frame = frames[midStanceOf(tree, leg, frames)];
    const rise = pivot[1] - leg.tread[1] - (follow(tree.pose, node, pivot)(frame)[1] - heightOf(leg, frame));
    const up = transformVector(newVec3(), motionOf(tree, node, frame), UP);
    return rise > TIPTOE.rise * legLength && vec3.angle(up, UP) > TIPTOE.angle;
  });
}

/** The walk's mean pose, with each leg as it is at its own mid-stance. Any one frame would stand lopsided. */
function midStancePose(tree: BoneTree, { legs }: Stand, { clip, phases }: SampledMotion): Pose {
  const { rig } = tree;
  const [pose, other] = [new Pose(rig), new Pose(rig)];
  phases.forEach((phase, index) => pose.blendTowards(other.sample(clip, phase), 1 / (index + 1)));
  pose.updateWorld();
  const [from, to] = [lowest(phases), highest(phases)];
  const fine = Array.from({ length: STANCE_FRAMES }, (_, at) => from + ((to - from) * at) / STANCE_FRAMES);
  const frames = framesAt(rig, clip, fine);
  for (const leg of legs) {
    other.sample(clip, fine[midStanceOf(tree, leg, frames)]).updateWorld();
    const hipAt = follow(tree.pose, leg.chain[0].node, leg.hip);
    const shift = mat4.fromTranslation(newMat4(), between(hipAt(other.world), hipAt(pose.world)));
    const tops = bonesFrom([leg.chain[0]]).filter((bone, index) => index === 0 || bone.isReparented);
    for (const node of rig.order.filter((each) => tops.some((top) => isWithin(rig.nodes, each, top.node))))
      place(pose, node, mat4.multiply(newMat4(), shift, other.world[node]));
  }
  return pose.updateWorld();
}

/** Gives a node the origin and the axes of `world`. */
function place(pose: Pose, node: number, world: Mat4): void {
  const above = pose.world[pose.skeleton.nodes[node].parent] ?? newMat4();
  const local = mat4.multiply(newMat4(), inverseOf(above), world);
  vec3.copy(pose.translations[node], originOf(local));
  if (pose.scales[node].every(Boolean)) {
    mat4.scale(local, local, pose.scales[node].map(Math.sign) as Vec3);
    quat.normalize(pose.rotations[node], mat4.getRotation(newQuat(), local));
  }
  pose.updateWorld([node]);
}

/** Moves the whole walker in `pose`, so that its hips are over `spot` and its soles as high as that. */
function moved(tree: BoneTree, legs: FoundLeg[], pose: Pose, spot: Vec3): Pose {
  const { rig, bones } = tree;
  const offset = between(hipsIn(tree, legs, pose.world), spot);
  offset[1] = spot[1] - lowest(legs, (leg) => heightOf(leg, pose.world));
  const parts = [...bones.filter(({ patches }) => patches.length > 0), ...legs.flatMap(({ path }) => path)];
  const holder = [...withAncestors(rig, [parts[0].node])].find((above) =>
    parts.every(({ node }) => isWithin(rig.nodes, node, above)),
  );
  const tops = holder === undefined ? rig.order.filter((node) => rig.nodes[node].parent < 0) : [holder];
  for (const node of tops) pose.shift(node, offset);
  return pose.updateWorld();
}
