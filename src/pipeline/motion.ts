// Chooses the clip or gait that the settings ask for.
import { likeliestWalk, newestBake } from '../analysis/choose-clip.js';
import { isLocomotion } from '../analysis/locomotion.js';
import type { Character } from '../character/character.js';
import type { MotionSettings } from '../options/table.js';
import type { Clip } from '../rig/clip.js';
import { WalkerError } from '../rig/errors.js';
import { wrapDegrees } from '../math/core.js';
import type { Profile } from '../rig/conventions.js';
import type { Rig } from '../rig/rig.js';
import { asBaked } from './as-baked.js';
import { withJointValues } from './caller-joints.js';
import { nearestDirection } from './directions.js';
import { memoize } from '../rig/memo.js';
import type { SelectedClip } from './selected-clip.js';
import { partOf, partsOf, type ClipPart } from './walks.js';

export const REST: Clip = { name: 'rest', duration: 0, looping: true, autoPlay: false, tracks: [] };
/** Degrees: four directional clips are never further off than this, hysteresis included. */
const FAR_OFF_COURSE = 55;
/** Seconds of a reactive run that are kept, and so can be scrubbed. */
export const RUN_HISTORY = 10;
const MOST_NAMES_LISTED = 100;
const STANDS = 'It has no clips and no legs were found, so it stands still.';

export const defaultClip = memoize((character: Character): Clip | undefined => {
  const { rig } = character;
  const borrowed = rig.clips.filter((clip) => clip.isBorrowed);
  const clips = borrowed.length > 0 ? borrowed : rig.clips;
  // A retargeted clip always has tracks, but they are made only when read.
  const moving = clips.filter(
    (clip) => clip.duration > 0 && (clip.isRetargeted || clip.tracks.length > 0) && !clip.isPartial,
  );
  return (
    newestBake(moving) ??
    likeliestWalk(character, clips) ??
    moving.find((clip) => partsOf(character, clip).length > 0) ??
    moving.find((clip) => clip.autoPlay) ??
    moving[0]
  );
});

export function profileOf(rig: Rig, settings: MotionSettings): Profile {
  return settings.profile ?? rig.conventions.profile;
}

/** `playing` names the directional clip now on screen, which is kept a little past its half-way line. */
export async function chooseMotion(
  character: Character,
  settings: MotionSettings,
  playing?: string,
): Promise<SelectedClip> {
  const { rig } = character;
  const motion = await withRepairs(character, await findMotion(character, settings, playing), settings);
  const { joints = {} } = settings;
  const unknown = Object.keys(joints).filter((name) => !rig.joints.some((joint) => joint.name === name));
  const notice = unknown.length > 0 ? `The rig has no joint called ${unknown.join(' or ')}.` : motion.notice;
  return { ...motion, clip: withJointValues(rig, motion.clip, joints), notice };
}

/** The motion as `fix` and `root-motion` leave it. A walk from another skeleton has its feet planted unasked. */
export async function withRepairs(
  character: Character,
  motion: SelectedClip,
  settings: MotionSettings,
): Promise<SelectedClip> {
  if (motion.clip.isRetargeted && !motion.generated && isLocomotion(character, motion.clip))
    return (await import('./plant-borrowed.js')).plantBorrowed(character, motion, settings);
  if (!settings.fix?.length && !settings.rootMotion) return motion;
  return (await import('./mend.js')).mendMotion(character, motion, settings);
}

async function findMotion(
  character: Character,
  settings: MotionSettings,
  playing?: string,
): Promise<SelectedClip> {
  const { rig } = character;
  if (settings.gait === 'reactive') return reactiveMotion(character);
  if (settings.gait !== undefined) return gaitMotion(character, settings, settings.gait);
  if (settings.clip !== undefined)
    return clipMotion(choosePart(character, findClip(rig, settings.clip), settings), settings);

  const heading = legHeading(settings);
  const nearest = heading === undefined ? undefined : nearestDirection(character, heading, playing);
  if (nearest) {
    const notice = `No clip travels near ${Math.round(heading ?? 0)}°. Set gait="walk" to generate one.`;
    const motion = {
      ...clipMotion(partOf(character, nearest.clip, settings.clipRange), settings),
      isDirectional: true,
    };
    return nearest.offBy > FAR_OFF_COURSE ? { ...motion, notice } : motion;
  }

  const clip = defaultClip(character);
  if (clip) return clipMotion(choosePart(character, clip, settings), settings);
  if (character.legs.length > 0) return gaitMotion(character, settings, 'walk');
  // The rigging of voxels gives its own reason.
  return { clip: REST, declared: {}, notice: rig.conventions.isAutoRigged ? undefined : STANDS };
}

/** The range that is asked for, or else the likeliest walk in the clip. */
function choosePart(character: Character, whole: Clip, { clipRange }: MotionSettings): ClipPart {
  const parts = clipRange ? [] : partsOf(character, whole);
  const likeliest = likeliestWalk(
    character,
    parts.map(({ clip }) => clip),
  );
  return parts.find(({ clip }) => clip === likeliest) ?? partOf(character, whole, clipRange);
}

export function clipMotion(part: ClipPart, { speed, turn }: MotionSettings): SelectedClip {
  const baked = asBaked(part.clip);
  return {
    ...part,
    declared: { speed: speed ?? baked?.speed, heading: baked?.heading, turn: turn || baked?.turn },
  };
}

/** A reactive walker has no cycle to judge. Its report is of the pose that it starts from. */
function reactiveMotion({ legs }: Character): SelectedClip {
  if (legs.length === 0) {
    throw new WalkerError(
      'no-legs',
      'A reactive walker needs legs, and none were found; name the feet in "legs".',
    );
  }
  return {
    clip: { ...REST, name: 'reactive', duration: RUN_HISTORY, isRecording: true },
    declared: {},
    isReactive: true,
  };
}

async function gaitMotion(
  character: Character,
  settings: MotionSettings,
  gait: string,
): Promise<SelectedClip> {
  const { generateOn } = await import('./gait-motion.js');
  const { rig } = character;
  const { baseClip, joints = {} } = settings;
  const generated = generateOn(
    character,
    { ...settings, gait, profile: profileOf(rig, settings), heading: legHeading(settings) },
    baseClip === undefined ? undefined : baseClip === 'none' ? null : findClip(rig, baseClip),
    Object.keys(joints),
  );
  const { clip, speed, heading, turn } = generated;
  return { clip, generated, declared: { speed, heading, turn } };
}

export async function usualSpeedOf(character: Character, settings: MotionSettings): Promise<number> {
  const { usualSpeedFor } = await import('./gait-motion.js');
  return usualSpeedFor(character, {
    gait: settings.gait ?? 'walk',
    profile: profileOf(character.rig, settings),
  });
}

export function legHeading({ heading, aim }: MotionSettings): number | undefined {
  return heading === undefined && aim === undefined ? undefined : wrapDegrees((heading ?? 0) - (aim ?? 0));
}

/** By exact name, else by a name that differs only in case or in an exporter's "Armature|" prefix. */
function findClip(rig: Rig, name: string): Clip {
  const plain = (text: string): string =>
    text
      .slice(text.lastIndexOf('|') + 1)
      .trim()
      .toLowerCase();
  const alike = rig.clips.filter((clip) => plain(clip.name) === plain(name));
  const found = rig.clips.find((clip) => clip.name === name) ?? (alike.length === 1 ? alike[0] : undefined);
  if (found) return found;
  const names = rig.clips.slice(0, MOST_NAMES_LISTED).map((clip) => clip.name);
  const more = rig.clips.length - names.length;
  const listed = `The clips are: ${names.join(', ')}${more > 0 ? ` and ${more} more` : ''}.`;
  throw new WalkerError(
    'unknown-clip',
    `There is no clip "${name}". ${names.length > 0 ? listed : 'The rig has none.'}`,
  );
}
