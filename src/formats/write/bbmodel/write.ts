// Writes a Blockbench project again, with the takes among its animations.
import { formatOf, recordAt, type Fields } from '../../bbmodel/fields.js';
import { crc32 } from '../../crc32.js';
import { quote, warnOf } from '../../problems.js';
import type { ReadResult } from '../../source.js';
import { extrasOf } from '../extras.js';
import { editJson } from '../json-text.js';
import { keyTake, type Fit } from '../keyframes/key-take.js';
import { isOnce, roundTo, withTakes, type Take } from '../take.js';
import { keyframesOf, TIME_DECIMALS, withChannels, withKeyframes } from './animators.js';
import { markersOf, retimedEffects } from './events.js';
import { withIkTargets } from './ik-targets.js';
import { noteChanges } from './notes.js';
import { baseOf, openProject, type Project } from './project.js';

/** Kinds of project whose exporter or game would play a Bézier as a straight line. */
const STRAIGHT_KINDS = /^(modded_entity|animated_entity_model|geckolib|azure|hytale_)/;

export function writeBbmodel(
  { original, rig }: ReadResult,
  takes: Take[],
  fits: Fit[],
  notes: string[],
): Uint8Array {
  const { bytes, sidecars } = original!;
  const project = openProject(bytes, rig);
  const newUuid = uuidsFor(bytes);
  const animations = withTakes(
    project.listed,
    takes,
    (take) => animationOf(project, take, fits[takes.indexOf(take)], newUuid, notes),
    (whole, name) => ({
      ...whole,
      uuid: newUuid(),
      name,
      selected: whole.selected && false,
      ...withAnimators(whole, renewed(animatorsOf(whole), newUuid)),
    }),
  );
  warnOf(notes, 'The project links to files that must stay beside it', [...sidecars.keys()].map(quote));
  return editJson(bytes, project.json, { ...project.json, animations });
}

function animationOf(
  project: Project,
  given: Take,
  fit: Fit,
  newUuid: () => string,
  notes: string[],
): Fields {
  const { rig, groups, chains, json, listed } = project;
  const { source = -1, replaces = -1 } = given;
  const base = source >= 0 && isOnce(given) ? baseOf(project, source) : undefined;
  const keyed = keyTake(
    { ...project, globalNodes: base && project.animations[source].globalNodes },
    given,
    fit,
    {
      isCurved: !STRAIGHT_KINDS.test(formatOf(json)),
      base,
      prepare: (clip, times) => (chains.length > 0 ? withIkTargets(rig, groups, chains, clip, times) : clip),
    },
  );
  const { take, channels, snapping } = keyed;
  const rate = base?.rate ?? 1;
  const from: Fields | undefined = listed[source];
  const effects = project.animations[source]?.events ?? [];
  const kept = {
    ...(base && animatorsOf(from)),
    ...(from && retimedEffects(animatorsOf(from), effects, take, rate)),
  };
  const isInPlace = !!base && source === replaces;
  const animators = withChannels(project, isInPlace ? kept : renewed(kept, newUuid), channels, newUuid);
  const old: Fields = base ? from : { ...blankFor(project), ...listed[replaces], ...UNWEIGHTED };
  const isRekeyed = !base || channels.length > 0 || take.clip.duration !== base.clip.duration;
  const grid = isRekeyed ? snapping : (base.snapping ?? snapping);
  // Effects are in their own animator, so the record has only the other events.
  const events = (take.own.events as unknown[] | undefined)?.slice(effects.length);
  noteChanges(project, keyed, notes);
  return {
    ...old,
    uuid: replaces < 0 ? newUuid() : listed[replaces].uuid,
    // Of two clips with one name, the second is known by its place.
    name: listed[replaces]?.name ?? take.clip.name,
    ...(!isInPlace && { selected: listed[replaces]?.selected ?? false }),
    ...(isRekeyed && {
      // Molang with no length runs on for ever, which keys can only do by looping.
      loop: base && base.clip.looping === project.animations[source].looping ? old.loop : loopOf(take),
      length: roundTo(keyed.length, TIME_DECIMALS),
      snapping,
    }),
    // Blockbench passes over a saved animation when it writes the game's file.
    ...(old.saved === true && (isRekeyed || !isInPlace) && { saved: false }),
    markers: markersOf(from?.markers, { ...keyed, snapping: grid }, rate),
    ...withAnimators(old, animators),
    extras: extrasOf({ ...take, own: { ...take.own, events } }),
  };
}

/** New keys are the motion itself, in real time. */
const UNWEIGHTED = { anim_time_update: '', blend_weight: '' };

/** The fields of a new animation, in Blockbench's order. */
function blankFor({ listed }: Project): Fields {
  const saved = listed.some((animation) => 'saved' in animation) ? false : undefined;
  return { uuid: '', name: '', loop: '', override: false, length: 0, snapping: 0, selected: false, saved };
}

function loopOf({ clip }: Take): string {
  return clip.looping ? 'loop' : 'once';
}

function animatorsOf({ animators, bones }: Fields): Fields {
  return recordAt(animators ?? bones, 'animators');
}

/** Early files call them `bones`. */
function withAnimators(animation: Fields, animators: Fields): Fields {
  return { [!animation.animators && animation.bones ? 'bones' : 'animators']: animators };
}

/** Animators that can stand beside those that they copy. */
function renewed(animators: Fields, newUuid: () => string): Fields {
  const renew = (keyframe: Fields): Fields => ({ ...keyframe, uuid: newUuid() });
  return Object.fromEntries(
    Object.entries(animators).map(([id, animator]) => [
      id,
      withKeyframes(animator, keyframesOf(animator).map(renew)),
    ]),
  );
}

/** The same project gives the same uuids, so that a bake can be repeated, and any other gives other ones. */
function uuidsFor(bytes: Uint8Array): () => string {
  const hex = (value: number, digits: number): string => value.toString(16).padStart(digits, '0');
  const [stem, size] = [hex(crc32(bytes), 8), hex(bytes.length & 0xffff, 4)];
  let count = 0;
  return () => `${stem}-${size}-4000-8000-${hex(++count, 12)}`;
}
