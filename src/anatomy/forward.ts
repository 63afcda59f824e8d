import { vec3 } from 'gl-matrix';
import { clamp, newVec3, type Vec3 } from '../math/core.js';
import type { Axis } from './anatomy.js';
import { bonesFrom, type Bone } from './bone.js';
import { follow } from './clip-samples.js';
import { frontLean, leftLean } from './names.js';
import type { FoundLeg } from './found-leg.js';
import { boxOf, levelDistance, middleOf, sizeOf } from '../math/bounds.js';
import { highest, lowest, mean } from '../math/series.js';
import type { BoneTree } from './bone-tree.js';
import { footPaths, travelOf } from './travel.js';

/** An index into a vector: x or z. */
type Lane = 0 | 2;

interface Scene {
  survey: BoneTree;
  legs: readonly FoundLeg[];
  /** The bones that are not part of a leg and have geometry. */
  trunk: Bone[];
  /** The middle of the hips, or of the model when it has none. */
  centre: Vec3;
  legLength: number;
  /** Where the clips' feet say the rig is going; at most 1 long. */
  travel: Vec3;
}

/** Each cue gives -1 to 1 along a lane, and is listed with its weight. */
type Cues = [weight: number, cue: (scene: Scene, lane: Lane) => number][];

/** Whether the creature lies along the lane rather than across it. */
const AXIS_CUES: Cues = [
  [3, pairedHips],
  [4, mirroredShape],
  [1, ({ travel }, lane) => Math.abs(travel[lane])],
  [1, feetSwing],
  // Across the body, the toes and knees of one side cancel those of the other.
  [1, (scene, lane) => Math.abs(toesAhead(scene, lane))],
  [1, (scene, lane) => Math.abs(kneesAhead(scene, lane))],
  [0.5, (scene, lane) => Math.abs(namedEnds(scene, lane)) + Math.abs(namedSides(scene, lane))],
  [0.25, (_, lane) => Number(lane === 2)],
];

/**
 * Whether it faces up the lane. Travel weighs less than the body's own cues together, so that a walk
 * which runs backward is found to be one, and does not turn the creature round.
 */
const SIGN_CUES: Cues = [
  [1.5, toesAhead],
  [0.5, kneesAhead],
  [1, headAhead],
  [1, ({ travel }, lane) => travel[lane]],
  [0.9, namedEnds],
  [0.45, namedSides],
  [0.3, ({ survey }, lane) => Number(lane === 2) * (survey.rig.conventions.forward === '-z' ? -1 : 1)],
];

export function findForward(survey: BoneTree, legs: readonly FoundLeg[], legLength: number): Axis {
  const { isAligned, forward } = survey.rig.conventions;
  if (isAligned) return forward;
  if (survey.bones.length === 0) return '+z';
  const inLegs = new Set(bonesFrom(legs.map((leg) => leg.path[0])));
  const scene: Scene = {
    survey,
    legs,
    trunk: survey.bones.filter((bone) => !inLegs.has(bone) && bone.points.length > 0),
    centre: middleOf(legs.length > 1 ? boxOf(legs.map((leg) => leg.hip)) : survey.box),
    legLength,
    travel: travelOf(survey, legs, legLength),
  };
  const weigh = (cues: Cues, lane: Lane): number =>
    cues.reduce((sum, [weight, cue]) => sum + weight * (cue(scene, lane) || 0), 0);
  const lane = weigh(AXIS_CUES, 0) > weigh(AXIS_CUES, 2) ? 0 : 2;
  return `${weigh(SIGN_CUES, lane) < 0 ? '-' : '+'}${lane === 0 ? 'x' : 'z'}`;
}

/** The share of hips that have another opposite them across the lane. */
function pairedHips({ legs, legLength }: Scene, lane: Lane): number {
  const across = 2 - lane;
  // A stride staggers the feet of a biped by more than their width; with more legs, hips can be in one row.
  const footShare = legs.length > 2 ? 0.5 : 0.1;
  const places = legs.map(({ hip, tread }) => vec3.lerp(newVec3(), hip, tread, footShare));
  const centre = middleOf(boxOf(places));
  return mean(places, (place) => {
    const width = Math.abs(place[across] - centre[across]) + 1e-3 * legLength;
    const miss = lowest(places, (other) =>
      other === place
        ? Infinity
        : Math.hypot(other[lane] - place[lane], other[across] + place[across] - 2 * centre[across]),
    );
    return Math.max(0, 1 - miss / (2 * width));
  });
}

/** Cells a side in the grid on which the two flanks are compared. */
const GRID = 6;

/** How nearly the left flank is as far from the centre as the right, all along the body. */
function mirroredShape({ survey: { box }, trunk, centre }: Scene, lane: Lane): number {
  const size = sizeOf(box);
  const cellOf = (point: Vec3, axis: number): number =>
    Math.floor((0.999 * GRID * (point[axis] - box.min[axis])) / (size[axis] || 1));
  const flanks = new Map<number, [number, number]>();
  for (const { points } of trunk) {
    for (const point of points) {
      const cell = cellOf(point, 1) * GRID + cellOf(point, lane);
      const offset = point[2 - lane] - centre[2 - lane];
      const reach = flanks.get(cell);
      if (!reach) flanks.set(cell, [offset, offset]);
      else if (offset < reach[0]) reach[0] = offset;
      else if (offset > reach[1]) reach[1] = offset;
    }
  }
  return (
    1 -
    mean([...flanks.values()], ([low, high]) => Math.abs(low + high) / (Math.abs(low) + Math.abs(high) || 1))
  );
}

function feetSwing({ survey, legs }: Scene, lane: Lane): number {
  const ranges = survey.motion.takes
    .flatMap((take) => footPaths(survey, legs, take))
    .map((path) => sizeOf(boxOf(path)));
  return mean(ranges, (range) => range[lane]) / mean(ranges, (range) => range[0] + range[2]);
}

/** Feet reach further ahead of the ankle than behind it. */
function toesAhead({ legs, legLength }: Scene, lane: Lane): number {
  return mean(legs, ({ chain, ankle, path, tread }) => {
    const points = bonesFrom([ankle ?? path[path.length - 1]]).flatMap((bone) => bone.points);
    const foot = middleOf(boxOf(points.filter((point) => point[1] < tread[1] + 0.15 * legLength)));
    const above = ankle?.pivot ?? chain[chain.length - 1].pivot;
    // With no ankle, a slanted shin looks the same as a toe.
    const isPost = chain.length === 1 && above[1] - tread[1] > levelDistance(above, tread);
    const trust = ankle ? 1 : isPost ? 0.6 : 0.15;
    return trust * clamp((foot[lane] - above[lane]) / (0.06 * legLength) || 0, -1, 1);
  });
}

/** The first joint below the hip points ahead, in the rest pose or as clips bend it. Elbows dissent. */
function kneesAhead({ survey: { pose, motion }, legs, legLength }: Scene, lane: Lane): number {
  const frames = [
    pose.world,
    ...motion.takes.flatMap((take) => take.frames.filter((_, index) => index % 4 === 0)),
  ];
  return mean(legs, ({ chain, ankle, tread }) => {
    if (chain.length < 2) return 0;
    const third = chain[2]?.pivot ?? ankle?.pivot ?? tread;
    const hipAt = follow(pose, chain[0].node, chain[0].pivot);
    const kneeAt = follow(pose, chain[1].node, chain[1].pivot);
    const endAt = follow(pose, chain[1].node, third);
    const lead = mean(frames, (frame) => kneeAt(frame)[lane] - (hipAt(frame)[lane] + endAt(frame)[lane]) / 2);
    return clamp(lead / (0.05 * legLength), -1, 1);
  });
}

/** Of the two ends that overhang the hips, the head has more detail, is higher, and does not taper. */
function headAhead({ legs, trunk, centre, legLength }: Scene, lane: Lane): number {
  const half = legs.length > 0 ? highest(legs, ({ hip }) => Math.abs(hip[lane] - centre[lane])) : 0;
  const [behind, ahead] = [-1, 1].map((sign) => {
    const overhang = (point: Vec3): number => sign * (point[lane] - centre[lane]) - half - 0.05 * legLength;
    const points: Vec3[] = [];
    let detail = 0;
    for (const bone of trunk) {
      const weight = (bone.patches.reduce((sum, patch) => sum + patch.count, 0) || 1) / bone.points.length;
      for (const point of bone.points) {
        if (overhang(point) < 0) continue;
        points.push(point);
        detail += weight;
      }
    }
    const length = Math.max(0, highest(points, overhang));
    const tip = sizeOf(boxOf(points.filter((point) => overhang(point) >= 0.6 * length)));
    const top = Math.max(
      centre[1] - legLength,
      highest(points, (point) => point[1]),
    );
    return { detail, top, taper: length / Math.max(tip[2 - lane], 0.05 * legLength) };
  });
  const detail = (ahead.detail - behind.detail) / (ahead.detail + behind.detail || 1);
  const rise = clamp((ahead.top - behind.top) / legLength, -0.5, 0.5);
  // Only an end many times longer than it is wide is a tail.
  const tail = clamp((behind.taper - ahead.taper) / 20, -1, 1);
  return clamp(1.5 * detail + rise + 1.5 * tail, -1, 1);
}

function namedEnds({ survey, centre, legLength }: Scene, lane: Lane): number {
  return namedLean(survey, frontLean, (point) => (point[lane] - centre[lane]) / (0.2 * legLength));
}

/** Facing +z, the left is +x; facing +x, it is -z. */
function namedSides({ survey, centre, legLength }: Scene, lane: Lane): number {
  return namedLean(
    survey,
    leftLean,
    (point) => ((lane - 1) * (point[2 - lane] - centre[2 - lane])) / (0.1 * legLength),
  );
}

/** How well the bones that `lean` picks out by name lie on the side that it gives them. */
function namedLean(
  { bones }: BoneTree,
  lean: (name: string) => number,
  offset: (point: Vec3) => number,
): number {
  const votes = bones.flatMap(({ name, points, box }) => {
    const sign = points.length > 0 ? lean(name) : 0;
    return sign === 0 ? [] : [sign * clamp(offset(middleOf(box)), -1, 1)];
  });
  return mean(votes);
}
