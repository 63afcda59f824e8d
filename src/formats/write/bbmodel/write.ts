// Writes a Blockbench project again, with the takes among its animations.
import { formatOf, recordAt, type Fields } from '../../bbmodel/fields.js';
import { crc32 } from '../../crc32.js';
import { quote, warnOf } from '../../problems.js';
import type { ReadResult } from '../../source.js';
import { extrasOf, stepsOf } from '../extras.js';
import { editJson } from '../json-text.js';
import { keyTake, roundTo, type Fit, type KeyedTake } from '../keyframes/key-take.js';
import { noteLostMolang } from '../keyframes/scripted.js';
import { isOnce, withTakes, type Take } from '../take.js';
import { keyframesOf, TIME_DECIMALS, withChannels, withKeyframes } from './animators.js';
import { markersOf, retimedEffects } from './events.js';
import { withIkTargets } from './ik-targets.js';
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
    (whole, name) => ({ ...duplicate(whole, newUuid), name }),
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
  const from = source === replaces ? listed[source] : listed[source] && duplicate(listed[source], newUuid);
  const effects = project.animations[source]?.events ?? [];
  const animators = {
    ...(base && animatorsOf(from)),
    ...(from && retimedEffects(animatorsOf(from), effects, take, rate)),
  };
  const old: Fields = base ? from : { ...blankFor(project), ...listed[replaces], ...UNWEIGHTED };
  const isRekeyed = !base || channels.length > 0 || take.clip.duration !== base.clip.duration;
  noteChanges(project, keyed, notes);
  // Effects are in their own animator, so the record has only the other events.
  const events = (take.own.events as unknown[] | undefined)?.slice(effects.length);
  const rekeyed = withChannels(project, animators, channels, newUuid);
  return {
    ...old,
    uuid: replaces < 0 ? newUuid() : listed[replaces].uuid,
    // Of two clips with one name, the second is known by its place.
    name: listed[replaces]?.name ?? take.clip.name,
    ...(isRekeyed && {
      // Molang with no length runs on for ever, which keys can only do by looping.
      loop: base && base.clip.looping === project.animations[source].looping ? old.loop : loopOf(take),
      length: roundTo(keyed.length, TIME_DECIMALS),
      snapping,
      // Blockbench leaves a saved animation out when it saves those that changed to the game's file.
      saved: old.saved && false,
    }),
    markers: markersOf(from?.markers, stepsOf(take), keyed, rate),
    ...(base && !old.animators && old.bones ? { bones: rekeyed } : { animators: rekeyed, bones: undefined }),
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

function noteChanges(
  { groups, chains, animations, listed, placed, keyable }: Project,
  keyed: KeyedTake,
  notes: string[],
): void {
  const { take, channels, snapping, hasBase } = keyed;
  const { source = -1, clip } = take;
  const names = groups.map(({ name }) => name);
  noteLostMolang(notes, animations[source], keyed, names);
  if (!hasBase && source >= 0 && isOnce(take))
    notes.push(
      `The blend weight of ${quote(clip.name)} is not steady, so it is worked into the keys and cleared.`,
    );
  if (hasBase && channels.length > 0 && Number(listed[source].snapping ?? snapping) !== snapping)
    notes.push(`The snapping of ${quote(clip.name)} is now ${snapping} a second, to hold the new keys.`);
  const controls = chains.filter(({ control }) => channels.some(({ node }) => node === control));
  warnOf(
    notes,
    "These IK controls are keyed, and Blockbench's own solver bends the joints above them",
    controls.map(({ control }) => quote(names[control])),
  );
  const isMoved = clip.tracks.some(({ target }) => target === 0);
  warnOf(
    notes,
    'Elements that are in no group cannot be keyed, and stay behind',
    placed.flatMap(({ element, group }) =>
      group === 0 && isMoved && !keyable.has(0) && !groups[0].element ? quote(element.name) : [],
    ),
  );
}

/** An animation that can stand beside the one that it copies. */
function duplicate(animation: Fields, newUuid: () => string): Fields {
  const renewed = (keyframe: Fields): Fields => ({ ...keyframe, uuid: newUuid() });
  const animators = Object.entries(animatorsOf(animation)).map(([id, animator]) => [
    id,
    withKeyframes(animator, keyframesOf(animator).map(renewed)),
  ]);
  return {
    ...animation,
    uuid: newUuid(),
    selected: animation.selected && false,
    [animation.animators ? 'animators' : 'bones']: Object.fromEntries(animators),
  };
}

/** The same project gives the same uuids, so that a bake can be repeated, and any other gives other ones. */
function uuidsFor(bytes: Uint8Array): () => string {
  const hex = (value: number, digits: number): string => value.toString(16).padStart(digits, '0');
  const [stem, size] = [hex(crc32(bytes), 8), hex(bytes.length & 0xffff, 4)];
  let count = 0;
  return () => `${stem}-${size}-4000-8000-${hex(++count, 12)}`;
}
