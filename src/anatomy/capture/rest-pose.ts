// Gives a skeleton that came as offsets and frames a rest pose: y up, square to the axes, with its feet flat on the floor.
import { quat, vec3 } from 'gl-matrix';
import { boxOf, middleOf } from '../../math/bounds.js';
import { newQuat, newVec3, originOf, toRadians, type Vec3 } from '../../math/core.js';
import { meanRotation, productOf, shortestArc } from '../../math/rotation.js';
import { highest, lowest, maxBy, percentile } from '../../math/series.js';
import { between, UP } from '../../math/vector.js';
import { Pose } from '../../rig/pose.js';
import { isWithin, orderFromRoots, withAncestors, type Rig } from '../../rig/rig.js';
import { AXIS_VECTORS, type DetectedLeg } from '../anatomy.js';
import { findAnatomy } from '../find-anatomy.js';
import { rotatedRig } from '../rotated.js';
import { alignHeadings, meanPose, setWorldRotation, withoutLean, worldRotation } from './mean-pose.js';
import { findPelvis } from './pelvis.js';
import { findUp } from './up.js';

/** A prime, so that they do not fall into step with the strides. */
const FRAMES = 251;
/** Of the tallest frames' height: in lower ones the body sits, crouches or lies. */
const STANDING = 0.85;
/** Of those frames: the ones in which an ankle is lowest are those with its foot flat. */
const FLAT = 0.25;
/** The offsets are a standing pose if no limb or trunk points further than this from where it does in the frames. */
const MOST_APART = toRadians(35);
/** No joint is bent this far on average, so its offsets lie another way, as those of a mirrored arm may. */
const FOLDED = toRadians(140);

/** The result has the same motion, stood up if need be. */
export function withRestPose(read: Rig): Rig {
  const pelvis = findPelvis(read);
  const body = orderFromRoots(read.nodes, [pelvis]);
  const asRead = posesOf(read);
  const up = findUp(read, body, asRead);
  const rig = up[1] === 1 ? read : rotatedRig(read, quat.rotationTo(newQuat(), up, UP));
  const poses = standingOf(rig === read ? asRead : posesOf(rig), body);
  alignHeadings(poses, pelvis);

  const rest = meanPose(poses);
  const [x, , z] = originOf(rest.world[pelvis]);
  rest.shift(pelvis, [-x, 0, -z]).updateWorld();
  // With the pelvis held, the limbs swing along the axes whichever way the take goes.
  const held = withAncestors(rig, [pelvis]);
  const clips = rig.clips.map((clip) => ({
    ...clip,
    isCapture: true,
    tracks: clip.tracks.filter(({ target }) => !held.has(target)),
  }));
  const found = findAnatomy({ ...restingIn(rig, rest), clips });
  const { legs } = found;
  const floor = percentile(
    poses.map((pose) => bottomOf(pose, body)),
    0.5,
  );
  const zero = offsetsPose(rig, rest, pelvis);
  const pose = legs.length > 0 && standsLike(zero, rest, pelvis, legs) ? zero : rest;
  for (const leg of legs) standLeg(pose, leg, poses, pose === rest, legs.length === 2);

  // Offsets that stand as they are keep the way that they face.
  const keepsFacing = pose === zero && found.forward === '-z' && isUnturned(rig, zero, pelvis);
  const [aheadX, , aheadZ] = AXIS_VECTORS[found.forward];
  const turn = quat.setAxisAngle(newQuat(), UP, keepsFacing ? 0 : -Math.atan2(aheadX, aheadZ));
  setWorldRotation(pose, pelvis, productOf(turn, worldRotation(pose, pelvis)));
  const tops = legs.length > 0 ? legs.map(({ chain }) => chain[0]) : [pelvis];
  const hips = middleOf(boxOf(tops.map((node) => originOf(pose.world[node]))));
  pose.shift(pelvis, [-hips[0], floor - bottomOf(pose, body), -hips[2]]).updateWorld();
  const { profile } = rig.conventions;
  return {
    ...restingIn(rig, pose),
    conventions: { profile, forward: keepsFacing ? '-z' : '+z', isAligned: true },
  };
}

function posesOf(rig: Rig): Pose[] {
  const clip = rig.clips.find(({ isCapture }) => isCapture) ?? rig.clips.at(0);
  if (!clip) return [new Pose(rig)];
  const count = Math.min(
    FRAMES,
    highest(clip.tracks, (track) => (track.kind === 'curve' ? 1 : track.times.length)),
  );
  return Array.from({ length: count }, (_, frame) =>
    new Pose(rig).apply(clip, (frame + 0.5) / count).updateWorld(),
  );
}

function bottomOf({ world }: Pose, nodes: readonly number[]): number {
  return lowest(nodes, (node) => world[node][13]);
}

/** Those in which the body is up on its legs. */
function standingOf(poses: Pose[], body: readonly number[]): Pose[] {
  const heights = poses.map((pose) => pose.world[body[0]][13] - bottomOf(pose, body));
  const least = STANDING * percentile(heights, 0.9);
  return poses.filter((_, frame) => !(heights[frame] < least));
}

function restingIn(rig: Rig, { translations, rotations, scales }: Pose): Rig {
  const nodes = rig.nodes.map((node, index) => ({
    ...node,
    translation: translations[index],
    rotation: rotations[index],
    scale: scales[index],
  }));
  return { ...rig, nodes };
}

/** `usual` with no joint below the pelvis turned. */
function offsetsPose(rig: Rig, usual: Pose, pelvis: number): Pose {
  const pose = new Pose(rig).blendTowards(usual, 1);
  for (const node of orderFromRoots(rig.nodes, [pelvis]).slice(1)) quat.identity(pose.rotations[node]);
  setWorldRotation(pose.updateWorld(), pelvis, withoutLean(worldRotation(usual, pelvis)));
  return pose;
}

function isUnturned(rig: Rig, pose: Pose, pelvis: number): boolean {
  return quat.getAngle(worldRotation(new Pose(rig), pelvis), worldRotation(pose, pelvis)) < MOST_APART;
}

/** Whether no joint is folded back, and every leg, and the way to the highest joint, points as it does in `usual`. */
function standsLike(pose: Pose, usual: Pose, pelvis: number, legs: readonly DetectedLeg[]): boolean {
  const { nodes, order } = usual.skeleton;
  const head = maxBy(order, (node) => usual.world[node][13])!;
  const isAlike = (from: number, to: number): boolean =>
    from === to || vec3.angle(lineOf(pose, from, to), lineOf(usual, from, to)) < MOST_APART;
  const isFolded = (node: number): boolean =>
    node !== pelvis &&
    isWithin(nodes, node, pelvis) &&
    quat.getAngle(pose.rotations[node], usual.rotations[node]) > FOLDED;
  return (
    !nodes.some(({ parent }) => isFolded(parent)) &&
    legs.every(({ chain, ankle, foot }) => isAlike(chain[0], ankle < 0 ? foot : ankle)) &&
    isAlike(pelvis, head)
  );
}

function lineOf({ world }: Pose, from: number, to: number): Vec3 {
  return between(originOf(world[from]), originOf(world[to]));
}

/**
 * Lays the foot as it lies when it bears weight, since the soles are guessed from this pose. A leg that `takesBend`
 * is bent as it is then, too. One that `hangs` is brought under its hip.
 */
function standLeg(
  pose: Pose,
  { chain, ankle, foot }: DetectedLeg,
  poses: Pose[],
  takesBend: boolean,
  hangs: boolean,
): void {
  const end = ankle < 0 ? foot : ankle;
  const heightOf = ({ world }: Pose): number => world[end][13];
  const flat = poses
    .toSorted((first, second) => heightOf(first) - heightOf(second))
    .slice(0, Math.ceil(FLAT * poses.length));
  const usual = meanPose(flat);
  const { nodes, order } = pose.skeleton;
  for (const node of order.filter((each) => isWithin(nodes, each, takesBend ? chain[0] : end)))
    quat.copy(pose.rotations[node], usual.rotations[node]);
  pose.updateWorld();
  if (hangs) {
    const plumb = shortestArc(newQuat(), lineOf(pose, chain[0], end), newVec3(0, -1, 0));
    setWorldRotation(pose, chain[0], productOf(plumb, worldRotation(pose, chain[0])));
  }
  setWorldRotation(pose, end, meanRotation(flat.map((each) => worldRotation(each, end))));
}
