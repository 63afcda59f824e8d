// Finds the way a rig faces, from weighted cues in its shape, clips and names.
import { vec3 } from 'gl-matrix';
import { clamp, newVec3, type Vec3 } from '../math/core.js';
import type { Axis } from '../rig/conventions.js';
import { bonesFrom, type Bone } from './bone.js';
import { follow } from './clip-samples.js';
import { frontNameScore, leftNameScore } from './names.js';
import type { FoundLeg } from './found-leg.js';
import { boxOf, levelDistance, middleOf, sizeOf } from '../math/bounds.js';
import { highest, lowest, mean } from '../math/series.js';
import type { BoneTree } from './bone-tree.js';
import { footPaths, travelOf } from './travel.js';

/** An index into a vector: x or z. */
type LevelAxis = 0 | 2;

interface Scene {
  tree: BoneTree;
  legs: readonly FoundLeg[];
  /** The bones that are not part of a leg and have geometry. */
  trunk: Bone[];
  /** The middle of the hips, or of the model when it has none. */
  centre: Vec3;
  legLength: number;
  /** Where the clips' feet say the rig is going; at most 1 long. */
  travel: Vec3;
}

/** Each cue gives -1 to 1 along a level axis, and is listed with its weight. */
type Cues = [weight: number, cue: (scene: Scene, component: LevelAxis) => number][];

/** Whether the creature lies along the axis rather than across it. */
const AXIS_CUES: Cues = [
  [3, pairedHips],
  [4, mirroredShape],
  [1, ({ travel }, component) => Math.abs(travel[component])],
  [1, feetSwing],
  // Across the body, the toes and knees of one side cancel those of the other.
  [1, (scene, component) => Math.abs(toesAhead(scene, component))],
  [1, (scene, component) => Math.abs(kneesAhead(scene, component))],
  [0.5, (scene, component) => Math.abs(namedEnds(scene, component)) + Math.abs(namedSides(scene, component))],
  [0.25, (_, component) => Number(component === 2)],
];

/**
 * Whether it faces up the axis. Travel weighs less than the body's own cues together, so that a walk
 * which runs backward is found to be one, and does not turn the creature round.
 */
const SIGN_CUES: Cues = [
  [1.5, toesAhead],
  [0.5, kneesAhead],
  [1, headAhead],
  [1, feetCircle],
  [0.9, namedEnds],
  [0.45, namedSides],
  [0.3, ({ tree }, component) => Number(component === 2) * (tree.rig.conventions.forward === '-z' ? -1 : 1)],
];

export function findForward(tree: BoneTree, legs: readonly FoundLeg[], legLength: number): Axis {
  const { isAligned, forward } = tree.rig.conventions;
  if (isAligned) return forward;
  if (tree.bones.length === 0) return '+z';
  const inLegs = new Set(bonesFrom(legs.map((leg) => leg.path[0])));
  const scene: Scene = {
    tree,
    legs,
    trunk: tree.bones.filter((bone) => !inLegs.has(bone) && bone.points.length > 0),
    centre: middleOf(legs.length > 1 ? boxOf(legs.map((leg) => leg.hip)) : tree.box),
    legLength,
    travel: travelOf(tree, legs, legLength),
  };
  const weigh = (cues: Cues, component: LevelAxis): number =>
    cues.reduce((sum, [weight, cue]) => sum + weight * (cue(scene, component) || 0), 0);
  const component = weigh(AXIS_CUES, 0) > weigh(AXIS_CUES, 2) ? 0 : 2;
  return `${weigh(SIGN_CUES, component) < 0 ? '-' : '+'}${component === 0 ? 'x' : 'z'}`;
}

/** The fraction of hips that have another opposite them across the axis. */
function pairedHips({ legs, legLength }: Scene, component: LevelAxis): number {
  const across = 2 - component;
  // A stride staggers the feet of a biped by more than their width; with more legs, hips can be in one row.
  const footWeight = legs.length > 2 ? 0.5 : 0.1;
  const places = legs.map(({ hip, tread }) => vec3.lerp(newVec3(), hip, tread, footWeight));
  const centre = middleOf(boxOf(places));
  return mean(places, (place) => {
    const width = Math.abs(place[across] - centre[across]) + 1e-3 * legLength;
    const miss = lowest(places, (other) =>
      other === place
        ? Infinity
        : Math.hypot(other[component] - place[component], other[across] + place[across] - 2 * centre[across]),
    );
    return Math.max(0, 1 - miss / (2 * width));
  });
}

/** Cells a side in the grid on which the two flanks are compared. */
const GRID = 6;

/** How nearly the left flank is as far from the centre as the right, all along the body. */
function mirroredShape({ tree: { box }, trunk, centre }: Scene, component: LevelAxis): number {
  const size = sizeOf(box);
  const cellOf = (point: Vec3, axis: number): number =>
    Math.floor((0.999 * GRID * (point[axis] - box.min[axis])) / (size[axis] || 1));
  const flanks = new Map<number, [number, number]>();
  for (const { points } of trunk) {
    for (const point of points) {
      const cell = cellOf(point, 1) * GRID + cellOf(point, component);
      const offset = point[2 - component] - centre[2 - component];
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

/** A leg of one piece goes back the way that it came, and what area its path has may be only the body's rocking. */
function feetCircle({ legs, travel }: Scene, component: LevelAxis): number {
  return travel[component] * (legs.every(({ path }) => path.length === 1) ? 0.6 : 1);
}

function feetSwing({ tree, legs }: Scene, component: LevelAxis): number {
  const ranges = tree.motion.samples
    .flatMap((sample) => footPaths(tree, legs, sample))
    .map((path) => sizeOf(boxOf(path)));
  return mean(ranges, (range) => range[component]) / mean(ranges, (range) => range[0] + range[2]);
}

/** Feet reach further ahead of the ankle than behind it. */
function toesAhead({ legs, legLength }: Scene, component: LevelAxis): number {
  return mean(legs, ({ chain, ankle, path, tread }) => {
    const points = bonesFrom([ankle ?? path[path.length - 1]]).flatMap((bone) => bone.points);
    const foot = middleOf(boxOf(points.filter((point) => point[1] < tread[1] + 0.15 * legLength)));
    const above = ankle?.pivot ?? chain[chain.length - 1].pivot;
    // With no ankle, a slanted shin looks the same as a toe.
    const isPost = chain.length === 1 && above[1] - tread[1] > levelDistance(above, tread);
    const trust = ankle ? 1 : isPost ? 0.6 : 0.15;
    return trust * clamp((foot[component] - above[component]) / (0.06 * legLength) || 0, -1, 1);
  });
}

/** The first joint below the hip points ahead, at rest or as clips bend it. Elbows vote the other way. */
function kneesAhead({ tree: { pose, motion }, legs, legLength }: Scene, component: LevelAxis): number {
  const frames = [
    pose.world,
    ...motion.samples.flatMap((sample) => sample.frames.filter((_, index) => index % 4 === 0)),
  ];
  return mean(legs, ({ chain, ankle, tread }) => {
    if (chain.length < 2) return 0;
    const third = chain[2]?.pivot ?? ankle?.pivot ?? tread;
    const hipAt = follow(pose, chain[0].node, chain[0].pivot);
    const kneeAt = follow(pose, chain[1].node, chain[1].pivot);
    const endAt = follow(pose, chain[1].node, third);
    const lead = mean(
      frames,
      (frame) => kneeAt(frame)[component] - (hipAt(frame)[component] + endAt(frame)[component]) / 2,
    );
    return clamp(lead / (0.05 * legLength), -1, 1);
  });
}

/** Of the two ends that overhang the hips, the head has more detail, is higher, and does not taper. */
function headAhead({ tree, legs, trunk, centre, legLength }: Scene, component: LevelAxis): number {
  const half = legs.length > 0 ? highest(legs, ({ hip }) => Math.abs(hip[component] - centre[component])) : 0;
  // A biped's arms, and what they hold, are neither head nor tail.
  const across = 2 - component;
  const central = trunk.filter(
    ({ box }) =>
      legs.length !== 2 || (box.min[across] <= centre[across] && centre[across] <= box.max[across]),
  );
  const [behind, ahead] = [-1, 1].map((sign) => {
    const overhang = (point: Vec3): number =>
      sign * (point[component] - centre[component]) - half - 0.05 * legLength;
    const points: Vec3[] = [];
    let detail = 0;
    for (const bone of central) {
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
    return { detail, top, taper: length / Math.max(tip[2 - component], 0.05 * legLength) };
  });
  const detail = (ahead.detail - behind.detail) / (ahead.detail + behind.detail || 1);
  const rise = clamp((ahead.top - behind.top) / legLength, -0.5, 0.5);
  // Only an end many times longer than it is wide is a tail.
  const tail = clamp((behind.taper - ahead.taper) / 20, -1, 1);
  // What overhangs an upright biped is as often a pack or a cape.
  const depth = sizeOf(boxOf(central.flatMap(({ box }) => [box.min, box.max])))[component];
  const trust = legs.length === 2 && sizeOf(tree.box)[1] > 2 * depth ? 0.2 : 1;
  return trust * clamp(1.5 * detail + rise + 1.5 * tail, -1, 1);
}

function namedEnds({ tree, centre, legLength }: Scene, component: LevelAxis): number {
  return nameAgreement(
    tree,
    frontNameScore,
    (point) => (point[component] - centre[component]) / (0.2 * legLength),
  );
}

/** Facing +z, the left is +x; facing +x, it is -z. */
function namedSides({ tree, centre, legLength }: Scene, component: LevelAxis): number {
  return nameAgreement(
    tree,
    leftNameScore,
    (point) => ((component - 1) * (point[2 - component] - centre[2 - component])) / (0.1 * legLength),
  );
}

/** How well the bones that `nameScore` picks out by name lie on the side that it gives them. */
function nameAgreement(
  { bones }: BoneTree,
  nameScore: (name: string) => number,
  offset: (point: Vec3) => number,
): number {
  const votes = bones.flatMap(({ name, points, box }) => {
    const sign = points.length > 0 ? nameScore(name) : 0;
    return sign === 0 ? [] : [sign * clamp(offset(middleOf(box)), -1, 1)];
  });
  return mean(votes);
}
