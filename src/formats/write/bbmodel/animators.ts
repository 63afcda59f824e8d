// Puts keys into the animators of a Blockbench animation.
import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from '../../../math/core.js';
import { isOlderThan, textOr, type Fields } from '../../bbmodel/fields.js';
import { GAME_SIGNS } from '../../bbmodel/keys.js';
import { isRecord } from '../../json.js';
import type { KeyframeHandle, Keyframe } from '../keyframes/fit.js';
import type { FittedChannel } from '../keyframes/key-take.js';
import { roundTo } from '../take.js';
import type { Project } from './project.js';

export const TIME_DECIMALS = 5;
/** Of the longer handle's value: handles that are this near to one line are dragged as one. */
const IN_LINE = 0.05;

/** Before 3.7 an animator was a bare list of keys. */
export function keyframesOf(animator: unknown): Fields[] {
  const keyframes = isRecord(animator) ? animator.keyframes : animator;
  return Array.isArray(keyframes) ? keyframes : [];
}

export function withKeyframes(animator: unknown, keyframes: Fields[]): unknown {
  return Array.isArray(animator) ? keyframes : { ...(animator as Fields), keyframes };
}

/** `animators` with each of `channels` in place of the keys that it had. All else is the same objects. */
export function withChannels(
  project: Project,
  animators: Fields,
  channels: FittedChannel[],
  newUuid: () => string,
): Fields {
  const all = { ...animators };
  const hasGameSigns = isOlderThan(project.json, 5, 0);
  for (const { node, channel, keys } of channels) {
    const { name, element } = project.groups[node];
    const id = animatorIdOf(project, all, node);
    if (!all[id] && keys.length === 0) continue;
    let animator = all[id] ?? { name, type: textOr(element?.type, 'bone') };
    // It would take the place of the curve between the keys.
    if (
      channel === 'rotation' &&
      isRecord(animator) &&
      animator.quaternion_interpolation &&
      !project.composes
    )
      animator = { ...animator, quaternion_interpolation: false };
    const signs: Vec3 = hasGameSigns ? GAME_SIGNS[channel] : [1, 1, 1];
    all[id] = withKeyframes(animator, [
      ...keyframesOf(animator).filter((keyframe) => keyframe.channel !== channel),
      ...keys.map((key) => ({ channel, ...keyframeOf(key, signs, newUuid()) })),
    ]);
  }
  return all;
}

/** The animator that the reader gives the node: its own, or else one that goes by its name. */
function animatorIdOf({ groups, holders }: Project, animators: Fields, node: number): string {
  const { uuid, name } = groups[node];
  const own = textOr(uuid, name);
  const isNamed = (text: unknown): boolean => textOr(text, '').toLowerCase() === name.toLowerCase();
  if (Object.hasOwn(animators, own) || groups.findIndex((group) => isNamed(group.name)) !== node) return own;
  const isTaken = (id: string): boolean => [...groups, ...holders.keys()].some((each) => each.uuid === id);
  const named = Object.entries(animators).find(
    ([id, animator]) =>
      id !== 'effects' && (isNamed(id) || isNamed((animator as Fields)?.name)) && !isTaken(id),
  );
  return named?.[0] ?? own;
}

function keyframeOf(
  { time, value, arriving, isHeld, left, right }: Keyframe,
  signs: Vec3,
  uuid: string,
): Fields {
  const signed = (values: Vec3): number[] => values.map((each, axis) => each * signs[axis] + 0);
  const points = (arriving ? [arriving, value] : [value]).map(signed).map(([x, y, z]) => ({ x, y, z }));
  const keyframe = { data_points: points, uuid, time: roundTo(time, TIME_DECIMALS), color: -1 };
  if (!left && !right) return { ...keyframe, interpolation: isHeld ? 'step' : 'linear' };
  const [before, after] = [left ?? mirrored(right!), right ?? mirrored(left!)];
  const reachOf = (handle: KeyframeHandle): number[] => Array(3).fill(roundTo(handle.time, TIME_DECIMALS));
  return {
    ...keyframe,
    interpolation: 'bezier',
    bezier_linked: isInLine(before, after),
    bezier_left_time: reachOf(before),
    bezier_left_value: signed(before.value),
    bezier_right_time: reachOf(after),
    bezier_right_value: signed(after.value),
  };
}

function mirrored({ time, value }: KeyframeHandle): KeyframeHandle {
  return { time: -time, value: vec3.negate(newVec3(), value) };
}

function isInLine(left: KeyframeHandle, right: KeyframeHandle): boolean {
  const [arriving, leaving] = [left, right].map(({ time, value }) => vec3.scale(newVec3(), value, 1 / time));
  return vec3.distance(arriving, leaving) <= IN_LINE * Math.max(vec3.length(arriving), vec3.length(leaving));
}
