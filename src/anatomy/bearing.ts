// Detects a rig that is z up, or whose body lies off the axes.
import { quat, vec3 } from 'gl-matrix';
import { newQuat, newVec3, toRadians, type Quat, type Vec3 } from '../math/core.js';
import type { Rig } from '../rig/rig.js';
import { endOf } from './limbs.js';
import { ClipSamples, follow } from './clip-samples.js';
import { boxOf, sizeOf } from '../math/bounds.js';
import { highest, lowest, mean } from '../math/series.js';
import { rotatedRig } from './rotated.js';
import { findStandingPose, steps, stepsIn, uprightness, type StandingPose } from './standing-pose.js';
import { subjectOf, type Subject } from './subject.js';

/** Of a leg's length: the least level range of a foot that walks. */
const LEAST_SWING = 0.15;
/** Of a leg's length: soles this near the file's origin were put on it. */
const ON_ORIGIN = 0.06;
/** A rig that scores `SURE_FOOTING` is y up. Otherwise z up must score `CLEAR_GAIN` more, and `FAIR_FOOTING`. */
const SURE_FOOTING = 1.7;
const CLEAR_GAIN = 0.75;
const FAIR_FOOTING = 1.4;
/** Hips that spread this much further one way than the other show the line of the body. */
const ELONGATED = 0.15;
/** A body nearer than this to an axis lies along it. */
const LEAST_SKEW = toRadians(8);

export function rotatedSubject(subject: Subject, turn: Quat): Subject {
  const rig = rotatedRig(subject.rig, turn);
  return { ...subject, rig, motion: new ClipSamples(rig) };
}

/** The turn that stands a rig up, if it stands, and walks if it has clips, clearly better with z up. */
export function findUprighting(rig: Rig): Quat | undefined {
  if (!rig.conventions.mayBeZUp) return undefined;
  const subject = subjectOf(rig);
  const standing = findStandingPose(subject);
  // Nothing that lies on its face or its side has this many limbs level on the floor.
  if (standing.chosen.length >= 6) return undefined;
  const own = footing(standing);
  if (own >= SURE_FOOTING) return undefined;
  const turns = [-90, 90].map((degrees) => quat.fromEuler(newQuat(), degrees, 0, 0));
  return turns.find((turn) => {
    const other = findStandingPose(rotatedSubject(subject, turn));
    // The legs that trail behind a bird in flight would stand if it were turned, but not on the origin.
    const isJointed = other.chosen.every(({ limb }) => limb.depth > 1);
    if (
      !isOnOrigin(other) &&
      !((isJointed || other.chosen.length >= 4) && (standing.chosen.length > 0 || steps(other)))
    )
      return false;
    // The legs of a bare skeleton that have no second joint were guessed to reach whatever floor there is.
    if (other.tree.isBare && !isJointed) return false;
    return levelSwing(other) >= 0 && footing(other) >= Math.max(FAIR_FOOTING, own + CLEAR_GAIN);
  });
}

/** How well a rig stands: on the origin's floor, on upright legs, on many, and swinging them along the ground. */
function footing(standing: StandingPose): number {
  if (standing.chosen.length === 0) return 0;
  const count = Math.min(standing.chosen.length, 8);
  return Number(isOnOrigin(standing)) + uprightness(standing) + 0.1 * count + 0.5 * levelSwing(standing);
}

function isOnOrigin({ chosen }: StandingPose): boolean {
  const ground = lowest(chosen, ({ limb }) => limb.tip[1]);
  return Math.abs(ground) < ON_ORIGIN * highest(chosen, ({ limb }) => limb.length);
}

/** From 1, when every walk, or else every clip, takes the feet further along the ground than off it, to -1. */
function levelSwing(standing: StandingPose): number {
  const {
    chosen,
    tree: { pose, motion },
  } = standing;
  const walks = stepsIn(standing);
  const votes = (walks.length > 0 ? walks : motion.samples).map(({ frames }) => {
    const ranges = chosen.map(({ limb }) => {
      const hipAt = follow(pose, limb.top.parent?.node ?? -1, limb.root);
      const footAt = follow(pose, endOf(limb).node, limb.tip);
      const path = frames.map((frame) => vec3.subtract(newVec3(), footAt(frame), hipAt(frame)));
      return sizeOf(boxOf(path)).map((size) => size / limb.length);
    });
    const level = mean(ranges, ([x, , z]) => Math.hypot(x, z));
    const upright = mean(ranges, ([, y]) => y);
    return Math.max(level, upright) > LEAST_SWING ? Math.sign(level - upright) : 0;
  });
  return mean(votes);
}

/** Radians about y, within an eighth of a turn, by which a body on four legs or more lies off the axes. */
export function skewOf(hips: readonly Vec3[]): number {
  const [middleX, middleZ] = [0, 2].map((component) => mean(hips, (hip) => hip[component]));
  const offsets = hips.map(([x, , z]) => [x - middleX, z - middleZ]);
  const cosine = mean(offsets, ([x, z]) => z * z - x * x);
  const sine = mean(offsets, ([x, z]) => 2 * x * z);
  const spread = mean(offsets, ([x, z]) => x * x + z * z);
  if (hips.length < 4 || !(Math.hypot(sine, cosine) > ELONGATED * spread)) return 0;
  const skew = Math.atan(sine / cosine) / 2;
  return Math.abs(skew) > LEAST_SKEW ? skew : 0;
}
