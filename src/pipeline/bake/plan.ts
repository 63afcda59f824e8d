import type { ClipReport } from '../../analysis/report.js';
import { asBaked, bakedHints, CARRIED, fingerprintOf, type AsBaked } from '../as-baked.js';
import type { Review } from '../../analysis/review.js';
import { isBareSkeleton, type Character } from '../../character/character.js';
import { contactFrom, touchDownsIn, type Contact } from '../../clip/contacts.js';
import { isOnce, type Take } from '../../formats/write/take.js';
import type { MotionSettings } from '../../options/table.js';
import { WalkerError } from '../../rig/errors.js';
import { wrapDegrees } from '../../math/core.js';
import type { Rig } from '../../rig/rig.js';
import type { SelectedClip } from '../selected-clip.js';
import type { Walker } from '../open.js';
import { reviewMotion } from '../review.js';
import { carryOver } from './carry-over.js';
import { checkCycles } from './cycles.js';
import type { Place } from './name.js';
import type { CheckedBakeOptions } from './options.js';

export interface BakePlan {
  /** What was judged, under the name that it is written with. */
  motion: SelectedClip;
  take: Take;
  review: Review;
  /** Those of this clip, by which it is judged again once it is written. */
  settings: MotionSettings;
}

/** Padding is left out only to be seen past. Unless it was mended, the file's clip is copied whole. */
export function unpadded(motion: SelectedClip): SelectedClip {
  const { padding, isFound, original, whole } = motion;
  return padding && !isFound && !original
    ? { ...motion, clip: whole!, range: undefined, padding: undefined }
    : motion;
}

/** The index of the rig's clip that the motion is all of, mended or not. */
export function sourceOf({ clips }: Rig, { clip, range, original }: SelectedClip): number | undefined {
  const index = clips.indexOf((!range && original?.whole) || clip);
  return index >= 0 ? index : undefined;
}

/** Settles what is said beside the keys of the new animation. */
export function planTake(
  walker: Walker,
  character: Character,
  motion: SelectedClip,
  settings: MotionSettings,
  options: CheckedBakeOptions,
  notes: string[],
  { name, replaces }: Place,
): BakePlan {
  const { rig } = walker;
  const { generated } = motion;
  if (motion.clip.duration === 0 || motion.clip.tracks.length === 0) {
    throw motion.whole
      ? new WalkerError('unknown-clip', `The clip "${motion.clip.name}" has no motion to bake.`)
      : new WalkerError(
          'no-legs',
          `${walker.source} has no clip to bake, and no legs were found for a gait.`,
        );
  }
  const { cycles, start } = options;
  const source = sourceOf(rig, motion);
  const isCopy = source !== undefined && !motion.original && isOnce(options);

  // Two clips that both play by themselves would leave a game to choose.
  const clip = { ...motion.clip, name, autoPlay: !!rig.clips[replaces ?? -1]?.autoPlay };
  const judged = { ...motion, clip, isFound: false, padding: undefined };
  const review = reviewMotion(character, judged, settings);
  if (!generated || motion.original) checkCycles(character, motion.clip, review.measurement, options);
  const { belt, travel } = review.measurement;
  // A speed that the feet could not be mended to is not theirs.
  const own = motion.reasons?.['foot-slide'] ? review.measurement.footSpeed : null;
  const { speed, heading, turn } = generated ?? { ...belt, speed: own ?? belt.speed };
  if (motion.range)
    notes.push(`"${name}" is the part of "${motion.clip.name}" from ${review.report.range!.join(' to ')} s.`);
  if (start > 0)
    notes.push(`The pose holds for the first ${start} s, so a player must loop from there, not from 0.`);
  const contacts = generated
    ? generated.touchDowns.map((phase) => [contactFrom(phase, generated.duty)])
    : review.measurement.legs.map((leg) => leg.contacts);
  const touchDowns = namedTouchDowns(character, contacts);
  const take = {
    clip,
    cycles,
    start,
    speed,
    heading: wrapDegrees(heading),
    turn,
    touchDowns,
    travel,
    source,
    isCopy,
    replaces,
    judged: judgedOf(character, motion, settings, review.report, options),
    ...carryOver(rig, clip, { source, replaces, cycles, start }, notes),
  };
  return { motion: judged, take, review, settings };
}

function judgedOf(
  character: Character,
  motion: SelectedClip,
  settings: MotionSettings,
  report: ClipReport,
  { format }: CheckedBakeOptions,
): AsBaked {
  const earlier = bakedHints(character.rig);
  // A glTF file is written again as it is, with no stand-in.
  const hasStandIn = format === 'glb' && character.hasGuessedSoles && character.rig.joints.length > 0;
  return {
    profile: report.profile,
    forward: character.forward,
    legs: settings.legs ?? earlier.legs,
    body: settings.body ?? earlier.body,
    ...motion.declared,
    gait: motion.generated?.gait ?? asBaked(motion.clip)?.gait,
    rootMotion: (settings.rootMotion ?? asBaked(motion.clip)?.rootMotion) === 'travel' ? 'travel' : undefined,
    hasStandIn: hasStandIn || earlier.hasStandIn || undefined,
    isSkeleton:
      (isBareSkeleton(character) && !earlier.hasStandIn && character.rig.meshes.length === 0) ||
      earlier.isSkeleton ||
      undefined,
    findings: report.findings.filter(({ code }) => CARRIED.includes(code)),
    fingerprint: fingerprintOf(report),
  };
}

export function namedTouchDowns({ legs }: Character, contacts: Contact[][]): Take['touchDowns'] {
  return touchDownsIn(contacts).map(({ leg, phase }) => ({ leg: legs[leg].name, phase }));
}
