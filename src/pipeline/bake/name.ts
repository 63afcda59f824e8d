import type { GeneratedGait } from '../../gait/settings.js';
import { fract } from '../../math/core.js';
import type { Clip } from '../../rig/clip.js';
import type { Rig } from '../../rig/rig.js';
import { asBaked } from '../as-baked.js';
import type { SelectedClip } from '../selected-clip.js';
import type { Walker } from '../open.js';
import type { Qualify } from './qualify.js';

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

interface Claim {
  name: string;
  mayReplace: boolean;
}

/** The name that each motion is to ask for. Several motions are one gait at different headings. */
export function claimsFor(
  { rig, original }: Walker,
  motions: SelectedClip[],
  given: string | undefined,
  qualify: Qualify,
): Claim[] {
  const [{ clip, generated }] = motions;
  const asked = given && qualify(given, true);
  const stem = qualify(generated?.gait ?? clip.name, !generated);
  if (motions.length === 1) {
    const name = asked ?? (generated ? nameOf(stem, generated) : stem);
    return [{ name, mayReplace: asked !== undefined }];
  }
  const gaits = motions.map((motion) => motion.generated!);
  let names = namesOfSet(asked ?? stem, gaits);
  const mayReplace = asked !== undefined || !!original;
  // A set replaces an earlier one. Where the author's clips are in the way, all of it takes another stem.
  const isInTheWay = (other: Clip): boolean => names.includes(other.name) && !asBaked(other)?.gait;
  for (let number = 2; asked === undefined && original && rig.clips.some(isInTheWay); number++)
    names = namesOfSet(`${stem}_${number}`, gaits);
  return names.map((name) => ({ name, mayReplace }));
}

/** A clip is replaced only when `mayReplace` says so, or when it is the `source` of the new one. */
export function claimName(
  { rig, original }: Walker,
  { name, mayReplace }: Claim,
  source: number | undefined,
  notes: string[],
): Place & { rig: Rig } {
  const holder = rig.clips.findIndex((other) => other.name === name);
  if (holder < 0) return { rig, name };
  if (holder === source) return { rig, name, replaces: holder };
  if (mayReplace) {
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
    `"${name}" exists and is kept, so the new animation is "${spare}". To replace it, bake with that name (--name).`,
  );
  return { rig, name: spare };
}

function nameOf(stem: string, { speed, heading, turn }: GeneratedGait): string {
  const direction = speed > 0 && DIRECTIONS[Math.round(fract(heading / 360) * DIRECTIONS.length)];
  return [stem, direction, turn !== 0 && `turn_${turn > 0 ? 'right' : 'left'}`].filter(Boolean).join('_');
}

/** Of headings that share a direction, those that are not exactly on it add their degrees, from 0 to 359. */
function namesOfSet(stem: string, gaits: GeneratedGait[]): string[] {
  const names = gaits.map((gait) => nameOf(stem, gait));
  return names.map((name, index) => {
    const { heading, speed } = gaits[index];
    const degrees = Math.round(heading + 360) % 360;
    const isExact = speed > 0 && degrees % (360 / DIRECTIONS.length) === 0;
    return isExact || names.indexOf(name) === names.lastIndexOf(name) ? name : `${name}_${degrees}deg`;
  });
}
