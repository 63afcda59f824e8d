import type { GeneratedGait } from '../../gait/settings.js';
import { fract } from '../../math/core.js';
import type { Rig } from '../../rig/rig.js';
import type { SelectedClip } from '../selected-clip.js';
import type { Walker } from '../open.js';

/** Clockwise from ahead, 45° apart. Checks read "backward" in a name as meant, and not as a fault. */
const DIRECTIONS = [
  '',
  'forward_right',
  'right',
  'backward_right',
  'backward',
  'backward_left',
  'left',
  'forward_left',
];

/** What a new animation is called, and the index of the clip whose place it takes. */
export interface Place {
  name: string;
  replaces?: number;
}

/** A clip is replaced only when its name was asked for, or when it is the `source` of the new one. */
export function claimName(
  { rig, original }: Walker,
  { clip, generated }: SelectedClip,
  asked: string | undefined,
  source: number | undefined,
  notes: string[],
): Place & { rig: Rig } {
  const name = asked ?? (generated ? nameOf(generated) : clip.name);
  const holder = rig.clips.findIndex((other) => other.name === name);
  if (holder < 0) return { rig, name };
  if (holder === source) return { rig, name, replaces: holder };
  if (asked !== undefined) {
    notes.push(`The animation that was called "${name}" is replaced.`);
    return { rig, name, replaces: holder };
  }
  if (!original) {
    // No game knows a built-in's clips by name yet, so it is the old one that steps aside.
    const aside = { ...rig.clips[holder], name: `${name}_original` };
    notes.push(`The built-in's own "${name}" is kept as "${aside.name}".`);
    return { rig: { ...rig, clips: rig.clips.with(holder, aside) }, name };
  }
  let number = 2;
  while (rig.clips.some((other) => other.name === `${name}_${number}`)) number++;
  const spare = `${name}_${number}`;
  notes.push(
    `"${name}" exists and is kept, so the new animation is "${spare}". To replace it, give its name.`,
  );
  return { rig, name: spare };
}

function nameOf({ gait, speed, heading, turn }: GeneratedGait): string {
  const direction = speed > 0 && DIRECTIONS[Math.round(fract(heading / 360) * DIRECTIONS.length)];
  return [gait, direction, turn !== 0 && `turn_${turn > 0 ? 'right' : 'left'}`].filter(Boolean).join('_');
}
