import { newVec3, type Vec3 } from '../../math/core.js';
import { easingOf, type Ease } from './easing.js';
import { numberAt, recordsAt, textOr, toNumber, vectorAt, type Fields } from './fields.js';

export const CHANNELS = ['position', 'rotation', 'scale'] as const;
export type KeyChannel = (typeof CHANNELS)[number];

/** The game keeps its keys in a mirrored space, as projects did before 5.0. */
export const GAME_SIGNS: Record<KeyChannel, Vec3> = {
  position: [-1, 1, 1],
  rotation: [-1, -1, 1],
  scale: [1, 1, 1],
};

/** A number, or a Molang expression. */
export type Value = number | string;

/** A Bézier handle, per axis, as an offset from its key. */
interface Handle {
  time: Vec3;
  value: Vec3;
}

export interface Key {
  time: number;
  interpolation: string;
  /** x, y and z. The same list unless the key has two sides. */
  arriving: Value[];
  leaving: Value[];
  left: Handle;
  right: Handle;
  /** GeckoLib's curve for the way to this key. */
  ease?: Ease;
  /** Whether it names an easing that is not known. */
  hasUnknownEasing: boolean;
}

/** Seconds: the reach of a handle that was never dragged. */
const USUAL_HANDLE = 0.1;

/** One channel's keys in time order, with the signs that the file gives them. */
export function readKeys(keyframes: Fields[], channel: KeyChannel, place: string): Key[] {
  return keyframes
    .filter((keyframe) => keyframe.channel === channel)
    .map((keyframe) => readKey(keyframe, channel === 'scale' ? 1 : 0, `a ${channel} key of ${place}`))
    .sort((first, second) => first.time - second.time);
}

export function expressionsIn(values: Value[]): string[] {
  return values.filter((value) => typeof value === 'string');
}

export function expressionsOf({ arriving, leaving }: Key): string[] {
  return expressionsIn([...arriving, ...leaving]);
}

function readKey(keyframe: Fields, neutral: number, place: string): Key {
  // Early 3.x files keep x, y and z on the key itself.
  const [first = keyframe, second] = recordsAt(keyframe.data_points, `"data_points" of ${place}`);
  const valuesOf = ({ x, y, z }: Fields): Value[] => [x, y, z].map((value) => valueOf(value, neutral, place));
  const handleOf = (side: string, reach: number): Handle => ({
    time: vectorAt(keyframe[`bezier_${side}_time`], `a handle of ${place}`, newVec3(reach, reach, reach)),
    value: vectorAt(keyframe[`bezier_${side}_value`], `a handle of ${place}`),
  });
  const arriving = valuesOf(first);
  const easing = textOr(keyframe.easing, 'linear').toLowerCase();
  const ease = easingOf(easing, toNumber([keyframe.easingArgs].flat()[0]));
  return {
    time: numberAt(keyframe.time, `"time" of ${place}`, 0),
    interpolation: easing === 'catmullrom' ? easing : textOr(keyframe.interpolation, 'linear'),
    arriving,
    leaving: second ? valuesOf(second) : arriving,
    left: handleOf('left', -USUAL_HANDLE),
    right: handleOf('right', USUAL_HANDLE),
    ease,
    hasUnknownEasing: !ease && !['linear', 'none', 'catmullrom'].includes(easing),
  };
}

function valueOf(value: unknown, neutral: number, place: string): Value {
  if (typeof value !== 'string') return numberAt(value, place, neutral);
  const number = toNumber(value.trim() || 0);
  return Number.isNaN(number) ? value.trim() : number;
}
