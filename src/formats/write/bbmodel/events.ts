// The markers and the effects of a Blockbench animation.
import { readEffects, type Effect } from '../../bbmodel/effects.js';
import { textOr, type Fields } from '../../bbmodel/fields.js';
import { isRecord } from '../../json.js';
import { stepsOf } from '../extras.js';
import type { KeyedTake } from '../keyframes/key-take.js';
import { roundTo, type Take } from '../take.js';
import { keyframesOf, TIME_DECIMALS, withKeyframes } from './animators.js';

const STEP_NAME = /^sfx_step .*, speed /;
const MARKER_COLORS = 8;

/**
 * The author's markers, then one for each frame in which a foot lands. Blockbench keeps one marker for a time, and
 * keeps its name when it drops our `extras`, so that is where the speed goes.
 */
export function markersOf(old: unknown, { take, snapping, length }: KeyedTake, rate: number): Fields[] {
  const legs = [...new Set(take.touchDowns.map(({ leg }) => leg))].sort();
  const landings = new Map<number, string[]>();
  for (const { time, leg } of stepsOf(take)) {
    const at = roundTo(Math.min(Math.round(time * rate * snapping) / snapping, length), TIME_DECIMALS);
    landings.set(at, [...(landings.get(at) ?? []), leg]);
  }
  const speed = Number(take.speed.toPrecision(4));
  return [
    ...(Array.isArray(old) ? old : []).filter((marker) => !STEP_NAME.test(textOr(marker?.name, ''))),
    ...Array.from(landings, ([time, landed]) => ({
      color: legs.indexOf(landed[0]) % MARKER_COLORS,
      time,
      name: `sfx_step ${landed.join(' ')}, speed ${speed}`,
    })),
  ];
}

function isEffectAnimator([id, animator]: [string, unknown]): boolean {
  return id === 'effects' || (isRecord(animator) && animator.type === 'effect');
}

/**
 * The effect animators among `animators`, with each key at the time that the take has for its event. `old` are the
 * events as the reader gave them, which the take lists first and in the same order.
 */
export function retimedEffects(animators: Fields, old: Effect[], take: Take, rate: number): Fields {
  const { cycles, start, clip, own } = take;
  const events = own.events as Effect[];
  let next = 0;
  const retimed = (keyframe: Fields): Fields[] => {
    const index = next;
    next += readEffects({ keyframes: [keyframe] }).length;
    if (next === index) return [keyframe];
    return Array.from({ length: cycles }, (_, cycle) => {
      const time = roundTo(rate * (start + cycle * clip.duration + events[index].time), TIME_DECIMALS);
      return time === roundTo(old[index].time, TIME_DECIMALS) ? keyframe : { ...keyframe, time };
    });
  };
  return Object.fromEntries(
    Object.entries(animators)
      .filter(isEffectAnimator)
      .map(([id, animator]) => [id, withKeyframes(animator, keyframesOf(animator).flatMap(retimed))]),
  );
}
