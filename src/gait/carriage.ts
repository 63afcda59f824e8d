// Takes from one of a rig's own clips how it holds and moves all that is neither leg nor trunk.
import { mat4, quat, vec3 } from 'gl-matrix';
import { AXIS_VECTORS } from '../anatomy/anatomy.js';
import { findUpperBody } from '../anatomy/upper-body.js';
import type { Character } from '../character/character.js';
import { legRootsOf, trunkOf } from '../character/trunk-nodes.js';
import { createPoser } from '../clip/resample.js';
import {
  newSampledClip,
  readFrame,
  writeFrame,
  type PoseChannel,
  type SampledClip,
} from '../clip/sampled-clip.js';
import { twistAbout } from '../ik/angles.js';
import { clamp, newQuat, newVec3 } from '../math/core.js';
import { newTransform, pin, transformPoint } from '../math/rigid-transform.js';
import { keepHemisphere, meanRotation } from '../math/rotation.js';
import { mean, spread } from '../math/series.js';
import { between, ORIGIN, UP } from '../math/vector.js';
import type { Clip } from '../rig/clip.js';
import { memoize } from '../rig/memo.js';
import { Pose } from '../rig/pose.js';
import { RestPose } from '../rig/rest-pose.js';
import { isWithin, nodeOf, withAncestors } from '../rig/rig.js';
import { channelsOf } from './controls.js';
import { KEYS, smoothed } from './rhythm.js';
import { looseFeetOf } from './working-leg.js';

/** Radians: a body that is turned further than this faces another way, and is not merely standing at an angle. */
const TURNED_AWAY = 1;
/** Radians: the most of a biped's lean at the hips that is kept. */
const MOST_LEAN = 0.6;
/** Keys over which the style is blurred, so that the clip's own kinks and stray keys are not copied. */
const BLUR = 2;
/** A channel that changes by less than this is held. Radians, or leg lengths. */
const STILL = 1e-3;

/** A clip to take the carriage from. */
export interface BaseClip {
  clip: Clip;
  /** For a walk or a run: the part of the clip that one stride spans, and when in that its first leg is in mid-stance. */
  stride?: { midStance: number; span: number; isRun: boolean };
}

export interface Carriage {
  base: BaseClip;
  /** The same walker, standing with its upper body in the clip's mean pose. */
  character: Character;
  /** Radians, nose up, by which the clip tips a biped's body. */
  pitch: number;
  /** The channels that move about that pose, over the clip's first stride. */
  style: SampledClip;
}

/** The nodes of the upper body that hang from the trunk, and are steadied against it. */
function branchRootsOf({ upperBody: { back, neck, tail } }: Character): number[] {
  return [back[0] ?? neck[0], tail[0]].filter((node) => node !== undefined);
}

export const carriageOf = memoize((base: BaseClip, character: Character): Carriage => {
  const { sampled, pitch } = sampleUpperBody(character, base);
  const pose = new Pose(sampled.skeleton);
  const moving = sampled.channels.filter((channel) => settle(channel, character));
  const style = {
    ...sampled,
    channels: moving.map((channel) => ({ ...channel, values: channel.values.slice() })),
  };
  for (const { values } of moving) {
    const width = values.length / (KEYS + 1);
    for (let part = 0; part < width; part++) values[part] = mean(partOf(values, width, part));
  }
  readFrame(pose, sampled, 0);
  return { base, character: standingIn(character, pose), pitch, style };
});

/** Sets the moving channels `amount` of the way from the mean pose to the style, `phase` after the first leg's mid-stance. */
export function applyStyle(pose: Pose, { style, base }: Carriage, phase: number, amount: number): void {
  const { nodes, joints } = pose.skeleton;
  readFrame(pose, style, Math.round(KEYS * (phase + base.stride!.midStance + 2)) % KEYS);
  for (const { kind, target } of style.channels) {
    if (kind === 'joint') {
      const { rest, min, max } = joints[target];
      pose.jointValues[target] = clamp(rest + amount * (pose.jointValues[target] - rest), min, max);
    } else if (kind === 'rotation') {
      quat.lerp(pose.rotations[target], nodes[target].rotation, pose.rotations[target], amount);
    } else vec3.lerp(pose[`${kind}s`][target], nodes[target][kind], pose[`${kind}s`][target], amount);
  }
}

/** The gait moves the trunk its own way, so what hangs from it is sampled as it lies in model space. */
function sampleUpperBody(
  character: Character,
  { clip, stride }: BaseClip,
): { sampled: SampledClip; pitch: number } {
  const { rig, rest, legs } = character;
  const tops = legRootsOf(character);
  const trunk = withAncestors(rig, tops);
  const isFree = rig.joints.length === 0;
  const feet = legs.flatMap((leg) => looseFeetOf(character, leg));
  const carriers = trunkOf(character).filter((node) => !feet.includes(node));
  const isUpper = (node: number): boolean =>
    !trunk.has(node) &&
    !tops.some((top) => isWithin(rig.nodes, node, top)) &&
    (!isFree || carriers.some((carrier) => isWithin(rig.nodes, node, carrier)));
  const loose = isFree ? carriers.filter(isUpper) : [];
  const roots = isFree ? [...branchRootsOf(character), ...loose] : [];
  const keyed = clip.tracks.flatMap((track): PoseChannel[] => {
    const { kind, target } = track;
    const isWanted = kind !== 'weights' && isUpper(nodeOf(rig, track));
    return isWanted ? [{ kind: kind === 'curve' ? 'joint' : kind, target }] : [];
  });
  const sampled = newSampledClip(rest.skeleton, [...keyed, ...roots.flatMap(channelsOf)], KEYS, 1);
  if (sampled.channels.length === 0) return { sampled, pitch: 0 };

  const poseAt = createPoser(rig, clip, [
    ...tops,
    ...roots,
    ...keyed.map(({ kind, target }) => (kind === 'joint' ? rig.joints[target].node : target)),
  ]);
  const phaseAt = (frame: number): number => ((stride?.span ?? 1) * frame) / KEYS;
  const body = rest.parent(legs[0].chain[0]);
  const motion = newTransform();
  const attitude = meanRotation(
    [0, 1, 2, 3].map((quarter) => [
      ...rest.motionOf(poseAt(phaseAt((quarter * KEYS) / 4)), body, motion).rotation,
    ]),
  );
  const yaw = twistAbout(UP, attitude);
  const facing = quat.setAxisAngle(newQuat(), UP, Math.abs(yaw) > TURNED_AWAY ? -yaw : 0);
  const hipsIn = ({ world }: Pick<RestPose, 'world'>): number[] =>
    [12, 13, 14].map((at) => mean(legs, ({ chain }) => world[chain[0]][at]));
  const out = new Pose(rest.skeleton);
  for (let frame = 0; frame <= KEYS; frame++) {
    const pose = poseAt(phaseAt(frame));
    writeFrame(sampled, frame, pose);
    readFrame(out, sampled, frame);
    const toRest = pin(
      { rotation: facing, translation: newVec3() },
      newVec3(...hipsIn(pose)),
      newVec3(...hipsIn(rest)),
    );
    for (const node of roots) {
      rest.rotate(
        out,
        node,
        quat.multiply(motion.rotation, facing, rest.motionOf(pose, node, motion).rotation),
      );
      if (!loose.includes(node)) continue;
      const origin = transformPoint(
        newVec3(),
        toRest,
        vec3.transformMat4(newVec3(), ORIGIN, pose.world[node]),
      );
      rest.translate(out, node, between(rest.origin(node), origin));
    }
    writeFrame(sampled, frame, out);
  }
  const nose = vec3.transformQuat(newVec3(), AXIS_VECTORS[character.forward], attitude);
  return {
    sampled,
    pitch: isFree && legs.length === 2 ? clamp(Math.asin(nose[1]), -MOST_LEAN, MOST_LEAN) : 0,
  };
}

/** Closes and blurs a channel's loop, and says whether it moves. One that spins right round is held instead. */
function settle(
  { kind, target, values }: SampledClip['channels'][number],
  { rest, legLength }: Character,
): boolean {
  const width = values.length / (KEYS + 1);
  if (kind === 'rotation') {
    keepHemisphere(values);
    if (quat.dot(values.subarray(0, 4), values.subarray(-4)) < 0) return false;
  }
  const parent = kind === 'translation' && rest.world[rest.parent(target)];
  const unit =
    kind === 'translation' ? legLength / (parent ? vec3.length(mat4.getScaling(newVec3(), parent)) : 1) : 1;
  let moves = false;
  for (let part = 0; part < width; part++) {
    const gap = values[KEYS * width + part] - values[part];
    const closed = partOf(values, width, part).map((value, frame) => value - (gap * frame) / KEYS);
    if (!(spread(closed) > STILL * unit)) continue;
    moves = true;
    smoothed(closed, BLUR).forEach((value, frame) => (values[frame * width + part] = value));
  }
  return moves;
}

function partOf(values: Float64Array, width: number, part: number): Float64Array {
  return new Float64Array(KEYS).map((_, frame) => values[frame * width + part]);
}

function standingIn(character: Character, pose: Pose): Character {
  const { rig, rest: before } = character;
  const nodes = before.skeleton.nodes.map((node, index) => ({
    ...node,
    translation: pose.translations[index],
    rotation: quat.exactEquals(pose.rotations[index], node.rotation)
      ? node.rotation
      : quat.normalize(newQuat(), pose.rotations[index]),
    scale: pose.scales[index],
  }));
  const joints = before.skeleton.joints.map((joint, index) => ({ ...joint, rest: pose.jointValues[index] }));
  const standing = { ...rig, nodes, joints, meshes: character.hasGuessedSoles ? [] : rig.meshes };
  const rest = new RestPose(standing);
  const nodePoints = character.nodePoints.map((points, node) =>
    points.map((point) => vec3.transformMat4(newVec3(), before.pointIn(node, point), rest.world[node])),
  );
  // The clip has turned the roots of the back, neck and tail as they were found, so only the arms are looked at anew.
  const { arms } = findUpperBody(standing, rest, character, nodePoints);
  return { ...character, rest, nodePoints, upperBody: { ...character.upperBody, arms } };
}
