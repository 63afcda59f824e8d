import type { Track } from '../../rig/clip.js';
import { clamp, toDegrees, toRadians } from '../../math/core.js';
import { nodeOf, type Joint } from '../../rig/rig.js';
import { angleAbout, UP } from '../../math/vector.js';
import { isMoving, keyTimes } from '../../clip/keys.js';
import { transformDirection } from '../../math/affine.js';
import { FootState } from '../measurement.js';
import { significant } from '../report.js';
import { highest, maxBy } from '../../math/series.js';
import { degrees, eachLeg, type Check, type CheckContext, type Fault } from './check.js';
import { footUps } from './posture.js';

export const checkJointLimits: Check = (context) => {
  const clamped = context.clip.tracks.flatMap((track) => findClampedKey(context, track));
  if (!context.measurement.locomotion) return clamped;
  return [...clamped, ...eachLeg(context, (_, name, leg) => findStiffAnkle(context, name, leg))];
};

function findClampedKey({ rig, character, clip, limits }: CheckContext, track: Track): Fault[] {
  if (track.kind !== 'curve' && track.kind !== 'joint') return [];
  const joint = rig.joints[track.target];
  const values = track.kind === 'curve' ? track.keys.map((key) => key.value) : Array.from(track.values);
  const excesses = values.map((value) => Math.abs(value - clamp(value, joint.min, joint.max)));
  const key = excesses.indexOf(highest(excesses));
  if (!(excesses[key] > limits.clamped * (joint.max - joint.min))) return [];
  const [asked, allowed] = [values[key], clamp(values[key], joint.min, joint.max)];
  const leg = character.legs.findIndex(({ chain, ankle }) => [...chain, ankle].includes(joint.node));
  const shown = (value: number): number => (joint.kind === 'rotation' ? toDegrees(value) : value);
  const said = (value: number): string =>
    joint.kind === 'rotation' ? degrees(shown(value)) : `${significant(value, 3)} units`;
  return [
    {
      leg: leg < 0 ? undefined : leg,
      phase: clamp(keyTimes(track)[key] / (clip.duration || 1), 0, 1),
      value: shown(asked),
      limit: shown(allowed),
      message: `Joint "${joint.name}" is keyed to ${said(asked)} but stops at ${said(allowed)}.`,
      hint: `Set its ${asked > allowed ? 'max' : 'min'} to ${significant(asked)}, or keep its keys within ${rangeOf(joint)}.`,
    },
  ];
}

/** In the units of the file. */
function rangeOf({ min, max }: Joint): string {
  return `${significant(min)} to ${significant(max)}`;
}

function findStiffAnkle(context: CheckContext, name: string, leg: number): Fault | undefined {
  const { rig, character, measurement, poses, limits } = context;
  const { ankle } = character.legs[leg];
  const hinges = rig.joints.filter((joint) => joint.node === ankle && joint.kind === 'rotation');
  if (hinges.length === 0) return undefined;
  const { states } = measurement.legs[leg];
  const needs = footUps(context, ankle).flatMap((up, frame) => {
    const isDown = states[Math.floor((frame / poses.frames) * states.length)] !== FootState.swing;
    const limit = isDown ? limits.ankleShortfall : limits.tilt;
    if (up[1] >= Math.cos(toRadians(limit))) return [];
    return hinges.map((joint) => {
      const axis = transformDirection(poses.matrix(ankle, frame), joint.axis);
      const now = clamp(poses.jointValue(rig.joints.indexOf(joint), frame), joint.min, joint.max);
      // A joint that turns about the upright cannot level anything.
      const needed = Math.abs(axis[1]) > Math.SQRT1_2 ? now : now + angleAbout(axis, up, UP);
      const value = toDegrees(Math.abs(needed - clamp(needed, joint.min, joint.max)));
      return { joint, needed, value, limit, phase: frame / poses.frames };
    });
  });
  const worst = maxBy(needs, ({ value, limit }) => value - limit);
  if (!worst || worst.value <= worst.limit) return undefined;
  const { joint, needed, ...fault } = worst;
  return {
    ...fault,
    message: `The ankle of leg ${name} is ${degrees(fault.value)} short of the range it needs to keep the foot flat.`,
    hint: `Widen "${joint.name}" from ${rangeOf(joint)} so that it reaches ${significant(needed, 3)}.`,
    kind: 'ankle',
  };
}

export const checkKeys: Check = (context) =>
  eachLeg(context, (_, name, leg) => {
    const { rig, character, clip, measurement, limits, generated, isStopMotion } = context;
    if (generated || isStopMotion) return undefined;
    const { chain } = character.legs[leg];
    const tracks = clip.tracks.filter((track) => chain.includes(nodeOf(rig, track)) && isMoving(track));
    if (tracks.length === 0 || !tracks.every(isLinear)) return undefined;
    const value = highest(tracks.map((track) => keyTimes(track).length)) / measurement.strides;
    if (value >= limits.keys) return undefined;
    return {
      phase: clamp(keyTimes(tracks[0])[1] / clip.duration, 0, 1),
      value,
      limit: limits.keys,
      message: `Leg ${name} moves in straight lines between only ${significant(value, 2)} keys a stride, which looks weightless.`,
    };
  });

function isLinear(track: Track): boolean {
  if (track.kind !== 'curve') return track.interpolation === 'linear';
  // The last key shapes nothing in a closed loop.
  return track.keys.slice(0, -1).every((key) => key.easing === 'linear');
}
