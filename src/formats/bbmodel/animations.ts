// Parses Blockbench animations, before any sampling.
import { rateOfKeys } from '../../clip/frame-rate.js';
import { quote, warnOf } from '../problems.js';
import { uniqueNames } from '../../rig/names.js';
import { readEffects, type Effect } from './effects.js';
import { numberAt, recordAt, recordsAt, textOr, toNumber, type Fields } from './fields.js';
import { CHANNELS, readKeys, type KeyChannel, type Key, type Value } from './keys.js';
import type { Group } from './outliner.js';

/** In a second. */
const GAME_TICKS = 20;

/** How the warnings about clips begin, for a project and for the game's files alike. */
export const CLIP_NOTES = {
  clock: "The pace that anim_time_update sets is not played, and the timeline's is shown, in",
  inexact: 'Not all of the motion repeats in the length found for',
  easing: 'An unknown easing is played as linear in',
};

/** An animation as the file has it, with its animators matched to groups. */
export interface Animation {
  name: string;
  /** Seconds. 0 runs on unbounded time. */
  length: number;
  /** The editor's frames in a second of the timeline. */
  snapping?: number;
  looping: boolean;
  channels: KeyedChannel[];
  /** Nodes whose rotation ignores that of their parents. */
  globalNodes: number[];
  /** What its motion is scaled by. */
  weight: Value;
  /** An expression that gives its time in each frame, or none. */
  clock: string;
  events: Effect[];
}

export interface KeyedChannel {
  node: number;
  channel: KeyChannel;
  keys: Key[];
  isSpherical: boolean;
}

export function readAnimations(json: Fields, groups: readonly Group[], warnings: string[]): Animation[] {
  const listed = recordsAt(json.animations, 'animations');
  const names = uniqueNames(listed.map(({ name }, index) => textOr(name, `animation ${index + 1}`)));
  const byUuid = new Map(groups.map(({ uuid }, node) => [uuid, node]));
  const byName = new Map(groups.map(({ name }, node) => [name.toLowerCase(), node] as const).reverse());
  const elements = new Map(recordsAt(json.elements, 'elements').map((element) => [element.uuid, element]));
  const strays: string[] = [];
  const unread: string[] = [];

  const animations = listed.map((fields, index) => {
    const animation = emptyAnimation(fields, names[index]);
    const clip = `clip ${quote(animation.name)}`;
    const byNode = new Map<number, Fields>();
    // Before 3.7 an animator was a bare list of keys, and at first they were under `bones`.
    for (const [id, entry] of Object.entries(
      recordAt(fields.animators ?? fields.bones, `"animators" of ${clip}`),
    )) {
      const animator = recordAt(
        Array.isArray(entry) ? { keyframes: entry } : entry,
        `animator ${quote(id)} of ${clip}`,
      );
      if (id === 'effects' || animator.type === 'effect') {
        animation.events = animation.events.concat(readEffects(animator));
        continue;
      }
      const name = textOr(animator.name, id);
      const hasKeys = Array.isArray(animator.keyframes) && animator.keyframes.length > 0;
      const element = elements.get(id);
      const named = element ? undefined : (byName.get(id.toLowerCase()) ?? byName.get(name.toLowerCase()));
      const node = byUuid.get(id) ?? named;
      if (node === undefined && hasKeys) strays.push(`${quote(name)} in ${clip}`);
      // A name is only a fallback: it never displaces the group's own animator.
      if (node !== undefined && (byUuid.has(id) || !byNode.has(node))) byNode.set(node, animator);
    }
    for (const [node, animator] of byNode)
      addAnimator(animation, node, animator, `${quote(groups[node].name)} in ${clip}`, unread);
    return animation;
  });
  warnOf(warnings, 'Keys for groups that the model does not have are ignored', strays);
  warnOf(warnings, 'Keys of these channels are ignored', unread);
  return animations;
}

/** Frames a second, for an animation whose timeline runs `rate` times as fast as the clock. */
export function fpsOf({ snapping, channels }: Animation, rate: number): number {
  if (snapping && rate === 1) return snapping;
  return rateOfKeys(channels.map(({ keys }) => keys.map(({ time }) => time / rate))) ?? GAME_TICKS;
}

export function hasUnknownEasing({ channels }: Animation): boolean {
  return channels.some(({ keys }) => keys.some((key) => key.hasUnknownEasing));
}

/** Seconds: its own length, or else the time of its last key. */
export function lengthOf({ length, channels }: Animation): number {
  return length || channels.reduce((last, { keys }) => Math.max(last, keys.at(-1)!.time), 0);
}

export function weightOf({ blend_weight: weight }: Fields): Value {
  return Number.isNaN(toNumber(weight)) ? textOr(weight, '').trim() || 1 : toNumber(weight);
}

function emptyAnimation(fields: Fields, name: string): Animation {
  return {
    name,
    length: Math.max(0, numberAt(fields.length, `"length" of clip ${quote(name)}`, 0)),
    snapping: toNumber(fields.snapping) >= 1 ? toNumber(fields.snapping) : undefined,
    looping: fields.loop === 'loop' || fields.loop === true,
    channels: [],
    globalNodes: [],
    weight: weightOf(fields),
    clock: textOr(fields.anim_time_update, '').trim(),
    events: [],
  };
}

function addAnimator(
  animation: Animation,
  node: number,
  animator: Fields,
  place: string,
  unread: string[],
): void {
  const keyframes = recordsAt(animator.keyframes, `"keyframes" of ${place}`);
  for (const channel of CHANNELS) {
    const keys = readKeys(keyframes, channel, place);
    const isSpherical = animator.quaternion_interpolation === true;
    if (keys.length > 0) animation.channels.push({ node, channel, keys, isSpherical });
  }
  for (const { channel } of keyframes)
    if (!CHANNELS.includes(channel as KeyChannel)) unread.push(quote(channel));
  if (animator.rotation_global === true) animation.globalNodes.push(node);
}
