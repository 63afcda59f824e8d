// Parses the game's animations into those of the Blockbench reader.
import { weightOf, type Animation } from '../bbmodel/animations.js';
import { readEffects } from '../bbmodel/effects.js';
import { numberAt, recordAt, textOr, toNumber, type Fields } from '../bbmodel/fields.js';
import { CHANNELS, readKeys } from '../bbmodel/keys.js';
import type { Group } from '../bbmodel/outliner.js';
import { isRecord } from '../json.js';
import { checkLimit } from '../limits.js';
import { invalid, quote } from '../problems.js';
import { fieldsOf } from './entity.js';

export interface GameAnimation extends Animation {
  /** Whether it takes the place of what the layers under it do to its bones. */
  overrides: boolean;
  /** Whether it stops having any effect once its length has passed. */
  ends: boolean;
  hasDelay: boolean;
  /** Bones that it moves and the model lacks. */
  strays: string[];
}

/** By the field that holds them, the channel that Blockbench gives such keys. */
const EFFECTS = { sound_effects: 'sound', particle_effects: 'particle', timeline: 'timeline' };
/** What GeckoLib allows among the times of a channel. */
const KEY_FIELDS = ['vector', 'pre', 'post', 'easing', 'easingArgs', 'lerp_mode'];

/** Finds a bone's node by its name, in any case. */
export function boneFinder(groups: readonly Group[]): (name: string) => number | undefined {
  const nodes = new Map([
    ...groups.map(({ name }, node) => [name.toLowerCase(), node] as const).reverse(),
    ...groups.map(({ name }, node) => [name, node] as const).reverse(),
  ]);
  return (name) => nodes.get(name) ?? nodes.get(name.toLowerCase());
}

export function readAnimation(
  name: string,
  value: unknown,
  nodeOf: (bone: string) => number | undefined,
): GameAnimation {
  const clip = `clip ${quote(name)}`;
  const fields = recordAt(value, clip);
  const { loop, anim_time_update: clock } = fields;
  const animation: GameAnimation = {
    name,
    length: Math.max(0, numberAt(fields.animation_length, `"animation_length" of ${clip}`, 0)),
    looping: loop === true || loop === 'true' || loop === 'loop',
    channels: [],
    globalNodes: [],
    weight: weightOf(fields),
    clock: typeof clock === 'number' ? String(clock) : textOr(clock, '').trim(),
    events: readEffects({ keyframes: effectKeys(fields) }),
    overrides: fields.override_previous_animation === true,
    ends: !loop && toNumber(fields.animation_length) > 0,
    hasDelay: [fields.start_delay, fields.loop_delay].some((delay) => delay && toNumber(delay) !== 0),
    strays: [],
  };
  const seen = new Set<number>();
  for (const [bone, entry] of Object.entries(recordAt(fields.bones, `"bones" of ${clip}`))) {
    const place = `${quote(bone)} in ${clip}`;
    const animator = recordAt(entry, `bone ${place}`);
    const node = nodeOf(bone);
    if (node === undefined) animation.strays.push(bone);
    if (node === undefined || seen.has(node)) continue;
    seen.add(node);
    for (const channel of CHANNELS) {
      const keyframes = keyframesOf(animator[channel], `the ${channel} of ${place}`);
      const keys = readKeys(
        keyframes.map((keyframe) => ({ ...keyframe, channel })),
        channel,
        place,
      );
      if (keys.length > 0) animation.channels.push({ node, channel, keys, isSpherical: false });
    }
    if (fieldsOf(animator.relative_to).rotation === 'entity') animation.globalNodes.push(node);
  }
  return animation;
}

/** A channel is one value, or an object of them by time. */
function keyframesOf(channel: unknown, place: string): Fields[] {
  if (channel === undefined || channel === null) return [];
  if (!isRecord(channel) || (channel.vector ?? channel.pre ?? channel.post))
    return [keyframeOf(0, channel, place)];
  const times = Object.keys(channel).filter((time) => !KEY_FIELDS.includes(time));
  checkLimit('sampled keys', times.length);
  return times.map((time) => keyframeOf(numberAt(time, `a time of ${place}`), channel[time], place));
}

function keyframeOf(time: number, key: unknown, place: string): Fields {
  const fields = isRecord(key) ? key : { vector: key };
  const { pre, post, vector } = fields;
  const [arriving, leaving] = [pre ?? post ?? vector, post ?? pre ?? vector].map((side) =>
    pointOf(isRecord(side) ? side.vector : side, `the key at ${time} s in ${place}`),
  );
  const isCut = Object.keys(arriving).some((axis) => arriving[axis] !== leaving[axis]);
  // GeckoLib may keep the easing inside `pre` or `post`.
  const { easing, easingArgs } = { ...fieldsOf(post), ...fieldsOf(pre), ...fields };
  return {
    time,
    interpolation: fields.lerp_mode,
    easing,
    easingArgs,
    data_points: isCut ? [arriving, leaving] : [arriving],
  };
}

/** One value stands for all three axes. */
function pointOf(value: unknown, place: string): Fields {
  const values = [value ?? []].flat();
  if (values.length !== 1 && values.length !== 3)
    throw invalid(`${place} must have 1 or 3 values, but has ${values.length}`);
  const [x, y = x, z = x] = values;
  return { x, y, z };
}

function effectKeys(fields: Fields): Fields[] {
  return Object.entries(EFFECTS).flatMap(([field, channel]) =>
    Object.entries(fieldsOf(fields[field])).map(([time, effects]) => ({
      time,
      channel,
      data_points: [effects]
        .flat()
        .map((effect) =>
          isRecord(effect) ? { ...effect, script: effect.pre_effect_script } : { script: effect },
        ),
    })),
  );
}
