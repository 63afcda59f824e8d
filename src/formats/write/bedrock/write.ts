// Writes takes as a Bedrock `.animation.json`, which GeckoLib reads too.
import type { Vec3 } from '../../../math/core.js';
import type { Effect } from '../../bbmodel/effects.js';
import type { Fields } from '../../bbmodel/fields.js';
import { GAME_SIGNS } from '../../bbmodel/keys.js';
import { fieldsOf } from '../../bedrock/entity.js';
import { quote, warnOf } from '../../problems.js';
import { editJson, jsonText } from '../json-text.js';
import { keyTake, type Fit, type FittedChannel } from '../keyframes/key-take.js';
import { noteLostMolang } from '../keyframes/scripted.js';
import { isOnce, roundTo, type Take } from '../take.js';
import { layeredOf, type AnimationFile, type GameModel } from './model.js';
import { effectsOf, timecodeOf } from './timeline.js';

/** The file that the takes' clips are in, or else the model's own, with the takes among its animations. */
export function writeBedrock(model: GameModel, takes: Take[], fits: Fit[], notes: string[]): Uint8Array {
  const holders = takes.map(({ replaces }) => holderOf(model, replaces));
  const file = holders.find(Boolean) ?? model.home;
  const animations = { ...fieldsOf(file?.json.animations) };
  takes.forEach((take, index) => {
    const whole = definitionOf(model, take.replaces);
    animations[take.clip.name] = animationOf(model, take, fits[index], notes);
    if (whole && take.keepAs !== undefined) animations[take.keepAs] = whole;
  });
  const moved = takes.filter((_, index) => holders[index] && holders[index] !== file);
  warnOf(
    notes,
    'These come from another file, whose own must be removed for the game to play them',
    moved.map(({ clip }) => quote(clip.name)),
  );
  if (!file) return new TextEncoder().encode(`${jsonText({ format_version: '1.8.0', animations })}\n`);
  notes.push(`It has the other animations of ${quote(file.path)} too, and takes that file's place.`);
  return editJson(file.bytes, file.json, { ...file.json, animations });
}

function animationOf(model: GameModel, given: Take, fit: Fit, notes: string[]): Fields {
  const { bones, names } = model;
  const source = definitionOf(model, given.source);
  const {
    base,
    clock,
    outerWeight = 1,
    ...layers
  } = layeredOf(model, isOnce(given) ? given.source : undefined, given.clip.duration);
  // The game and GeckoLib each play a curve their own way, and a straight line alike.
  const style = { isCurved: false, base };
  const keyedTake = keyTake({ ...bones, ...layers }, given, fit, style);
  const { take, length, channels } = keyedTake;
  const old = base ? source! : {};
  const keyed = withChannels(fieldsOf(old.bones), channels, names);
  const isRekeyed = !base || channels.length > 0 || take.clip.duration !== base.clip.duration;

  const clip = quote(take.clip.name);
  const renamed = channels.filter(({ node }) => names[node] !== bones.rig.nodes[node].name);
  warnOf(
    notes,
    'The game needs a name for each bone, so groups that share one must be renamed, in order, to',
    renamed.map(({ node }) => quote(names[node])),
  );
  noteLostMolang(notes, model.animations[given.source ?? -1], keyedTake, names);
  if (isRekeyed && outerWeight !== 1)
    notes.push(
      `The entity scales ${clip} by ${roundTo(outerWeight, 3)}, which is now in its keys, so play it in full.`,
    );
  if (!base && take.replaces === undefined && model.staged?.scene.plays)
    notes.push(`The game plays ${clip} once the entity lists it.`);

  const events = fieldsOf(bones.rig.clips[given.source ?? -1]?.extras).events as Effect[] | undefined;
  return {
    ...old,
    ...(isRekeyed && {
      loop: take.clip.looping && !old.loop ? true : old.loop,
      animation_length: roundTo(length, 4),
      ...(clock && { anim_time_update: clock }),
    }),
    bones: keyed,
    ...effectsOf(take, keyed, (isRekeyed || !clock ? base?.rate : 1) ?? 1, source, events),
  };
}

/** `bones` with each of `channels` in place of the keys that it had. All else is the same objects. */
function withChannels(bones: Fields, channels: FittedChannel[], names: string[]): Fields {
  const all = new Map(Object.entries(bones));
  for (const { node, channel, keys } of channels) {
    const [name, bone] = boneOf(Object.fromEntries(all), names[node]);
    const signed = (value: Vec3): number[] => value.map((each, axis) => each * GAME_SIGNS[channel][axis] + 0);
    const timed = keys.map(({ time, value, arriving }, index) => {
      const pre = keys[index - 1]?.isHeld ? keys[index - 1].value : arriving;
      return [timecodeOf(time), pre ? { pre: signed(pre), post: signed(value) } : signed(value)];
    });
    const changed = { ...bone, [channel]: timed.length > 1 ? Object.fromEntries(timed) : timed[0]?.[1] };
    if (Object.values(changed).some((value) => value !== undefined)) all.set(name, changed);
    else all.delete(name);
  }
  return Object.fromEntries(all);
}

/** A bone's entry, whatever the case of its name there. */
function boneOf(bones: Fields, name: string): [name: string, fields: Fields] {
  const listed = Object.keys(bones).find((key) => key.toLowerCase() === name.toLowerCase());
  return listed === undefined ? [name, {}] : [listed, fieldsOf(bones[listed])];
}

function holderOf({ files, bones }: GameModel, clip = -1): AnimationFile | undefined {
  const name = bones.rig.clips[clip]?.name;
  return files.find(({ json }) => name !== undefined && Object.hasOwn(fieldsOf(json.animations), name));
}

function definitionOf(model: GameModel, clip = -1): Fields | undefined {
  const file = holderOf(model, clip);
  return file && fieldsOf(fieldsOf(file.json.animations)[model.bones.rig.clips[clip].name]);
}
