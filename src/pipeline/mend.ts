// Applies `fix` and `root-motion` to a chosen motion.
import { FIXABLE } from '../analysis/codes.js';
import { measureClip } from '../analysis/measure.js';
import { reviewClip } from '../analysis/review.js';
import type { Character } from '../character/character.js';
import { bakeRecordOf } from '../formats/bake-record.js';
import { isRecord } from '../formats/json.js';
import { isTimed, ownExtras } from '../formats/write/extras.js';
import { clamp } from '../math/core.js';
import type { MotionSettings } from '../options/table.js';
import { repairClip } from '../repair/repair.js';
import {
  beltOf,
  inPlace,
  intendedBelt,
  travellersOf,
  travelling,
  travelOf,
  withoutDrift,
} from '../repair/root-motion.js';
import { nearestStrides } from '../repair/strides.js';
import type { Clip } from '../rig/clip.js';
import { judgeOptionsFor } from './judge-options.js';
import type { SelectedClip } from './selected-clip.js';
import { partOf } from './walks.js';

export function mendMotion(
  character: Character,
  motion: SelectedClip,
  settings: MotionSettings,
): SelectedClip {
  const { clip, generated } = motion;
  if (clip.isRecording || !(clip.duration > 0)) return motion;
  const fixed =
    settings.fix?.length && !generated
      ? withFix(character, onWholeStrides(character, motion, settings), settings)
      : motion;
  // `all` leaves a creature its travel, but the code by name does not.
  const rootMotion =
    settings.rootMotion ?? (!generated && settings.fix?.includes('root-drift') ? 'in-place' : undefined);
  const moved = rootMotion && withRootMotion(character, fixed, rootMotion === 'travel');
  if (!moved) return fixed;
  const { fix, original = fixed } = fixed;
  const mended = [
    ...new Set([...(fix?.report.mended ?? []), ...(settings.rootMotion ? [] : ['root-drift' as const])]),
  ];
  return {
    ...withKeys(fixed, moved, (time) => time),
    original,
    fix: fix && { ...fix, report: { ...fix.report, mended } },
  };
}

/** A range that was picked by eye, moved to the nearest whole strides. */
function onWholeStrides(character: Character, motion: SelectedClip, { fix }: MotionSettings): SelectedClip {
  const { clip, whole, range } = motion;
  const closes = fix!.includes('all') || fix!.includes('loop-seam');
  const strides = clip.isPicked && closes && nearestStrides(character, whole!, range!);
  return strides ? { ...motion, ...partOf(character, whole!, strides) } : motion;
}

function withFix(character: Character, motion: SelectedClip, settings: MotionSettings): SelectedClip {
  const { clip, declared } = motion;
  // A part that is mended becomes a cycle of its own, so its seam counts.
  const options = { ...judgeOptionsFor(character, motion, settings), isExcerpt: false };
  const codes = FIXABLE.filter((code) => settings.fix!.includes('all') || settings.fix!.includes(code));
  const { mended, reasons, ...fix } = repairClip(
    character,
    clip,
    reviewClip(character, clip, options),
    codes,
    options,
  );
  if (!mended) return { ...motion, fix, reasons };
  return {
    ...withKeys(motion, mended.clip, mended.timeOf),
    declared: { ...declared, speed: mended.speed ?? declared.speed },
    isFound: false,
    original: motion,
    fix,
    reasons,
  };
}

/** What was cut from its padding takes the place of the whole clip, and so its events too. */
function withKeys(motion: SelectedClip, keys: Clip, timeOf: (time: number) => number): SelectedClip {
  const { clip, whole, range, padding } = motion;
  const [source, start] = padding ? [whole!, range![0]] : [clip, 0];
  const extras = retimed(source, (time) => clamp(timeOf(time - start), 0, keys.duration));
  return {
    ...motion,
    ...(padding && { range: undefined, padding: undefined }),
    clip: { ...keys, extras, bakeOrder: source.bakeOrder },
  };
}

/** The clip's `extras`, with the author's events at their new times. The steps of an earlier bake are dropped. */
function retimed({ extras }: Clip, timeOf: (time: number) => number): unknown {
  if (!isRecord(extras)) return extras;
  const own = ownExtras(extras);
  const record = bakeRecordOf(extras);
  if (Array.isArray(own.events)) {
    own.events = own.events.map((event) => (isTimed(event) ? { ...event, time: timeOf(event.time) } : event));
  }
  return record ? { ...own, walkerPreview: { ...record, steps: [] } } : own;
}

/** Undefined when the clip is that way already, or has no pace to travel at. */
function withRootMotion(
  character: Character,
  { clip, declared, generated }: SelectedClip,
  travels: boolean,
): Clip | undefined {
  const whole = measureClip(character, clip, declared);
  // A fall or a lunge is meant to end elsewhere.
  if (!whole.rootMotion && !travels) return whole.locomotion ? withoutDrift(character, clip) : undefined;
  if (whole.rootMotion === travels) return undefined;
  if (!travels) {
    const belt = travelOf(whole, clip);
    return inPlace(character, clip, belt, travellersOf(character, clip, belt));
  }
  const belt = generated ? beltOf(character, whole.belt) : intendedBelt(character, whole);
  return belt.speed > 0 || belt.turn !== 0 ? travelling(character, clip, belt) : undefined;
}
