// The effects of a Bedrock animation. The game refuses fields that it does not know, so all that a bake has to say
// is Molang in the timeline.
import { ADDED_BY_BAKE } from '../../bake-record.js';
import type { Effect } from '../../bbmodel/effects.js';
import type { Fields } from '../../bbmodel/fields.js';
import { fieldsOf } from '../../bedrock/entity.js';
import { crc32 } from '../../crc32.js';
import { stepsOf } from '../extras.js';
import { roundTo, type Take } from '../take.js';

/** By the channel that Blockbench gives such keys. */
const FIELDS: Record<string, string> = {
  sound: 'sound_effects',
  particle: 'particle_effects',
  timeline: 'timeline',
};
/** Seconds: the least that a timecode tells apart. */
const TIME_STEP = 1e-4;
const OURS = /^variable\.(walker_speed|sfx_step_\w+) = /;

/** As Blockbench writes one. The point also keeps JavaScript from sorting it among whole numbers. */
export function timecodeOf(seconds: number): string {
  const text = String(roundTo(seconds, 4));
  return text.includes('.') ? text : `${text}.0`;
}

/**
 * The three fields of effects for a take whose keys are `bones`. `source` has the fields of the animation that it
 * is made from, if that is the game's, and `old` its events as the reader gave them.
 */
export function effectsOf(
  take: Take,
  bones: Fields,
  rate: number,
  source?: Fields,
  old: Effect[] = [],
): Fields {
  const { cycles, start, clip, own } = take;
  const events = (Array.isArray(own.events) ? own.events : []) as Effect[];
  const timelines = new Map(Object.values(FIELDS).map((field) => [field, new Map<string, unknown[]>()]));
  const add = (field: string, time: string, effect: unknown): void => {
    const timeline = timelines.get(field)!;
    const key = [...timeline.keys()].find((other) => Number(other) === Number(time)) ?? time;
    timeline.set(key, [...(timeline.get(key) ?? []), effect]);
  };
  const given = source && listedIn(source);
  for (let cycle = 0; cycle < cycles; cycle++) {
    events.forEach((event, index) => {
      if (!Object.hasOwn(FIELDS, event?.channel) || OURS.test(event.script ?? '')) return;
      const time = start + cycle * clip.duration + event.time;
      const [key, effect] = given?.[index] ?? ['', effectOf(event)];
      add(FIELDS[event.channel], key && time === old[index].time ? key : timecodeOf(time * rate), effect);
    });
  }
  // GeckoLib takes one string for a time. Ours are joined, and give way to the author's, which a mod may compare.
  const taken = new Set([...timelines.get('timeline')!.keys()].map(Number));
  const ours = new Map<string, string>();
  const say = (seconds: number, script: string): void => {
    while (taken.has(Number(timecodeOf(seconds)))) seconds += TIME_STEP;
    const time = timecodeOf(seconds);
    ours.set(time, ours.has(time) ? `${ours.get(time)} ${script}` : script);
  };
  say(0, `variable.walker_speed = ${roundTo(take.speed, 3)}; ${signatureOf(bones)}`);
  if (!take.isOwn) say(0, ADDED_BY_BAKE);
  for (const { time, leg } of stepsOf(take))
    say(time * rate, `variable.sfx_step_${leg.toLowerCase()} = query.life_time;`);
  for (const [time, script] of ours) add('timeline', time, script);

  return Object.fromEntries(
    Array.from(timelines, ([field, timeline]) => {
      const entries = [...timeline]
        .sort(([first], [second]) => Number(first) - Number(second))
        .map(([time, effects]) => [time, effects.length > 1 ? effects : effects[0]]);
      return [field, entries.length > 0 ? Object.fromEntries(entries) : undefined];
    }),
  );
}

/** Whether a bake wrote the animation, and its keys have not been changed since. */
export function isUnchangedBake(animation: unknown): boolean {
  const { bones, timeline } = fieldsOf(animation);
  return JSON.stringify(timeline ?? '').includes(signatureOf(fieldsOf(bones)));
}

/** Short enough for one of Molang's 32-bit floats. */
function signatureOf(bones: Fields): string {
  return `temp.walker_preview = ${crc32(new TextEncoder().encode(JSON.stringify(bones))) % 1e7};`;
}

/** Each effect with its time, in the order of the reader's events. */
function listedIn(animation: Fields): [time: string, effect: unknown][] {
  return Object.values(FIELDS).flatMap((field) =>
    Object.entries(fieldsOf(animation[field])).flatMap(([time, effects]) =>
      [effects].flat().map((effect): [string, unknown] => [time, effect]),
    ),
  );
}

function effectOf({ channel, name, locator, script = '' }: Effect): unknown {
  if (channel === 'timeline')
    return script
      .trim()
      .replace(/\s*\n\s*/g, ' ')
      .replace(/^([^/].*[^;])$/, '$1;');
  return { effect: name, locator, pre_effect_script: (channel === 'particle' && script) || undefined };
}
