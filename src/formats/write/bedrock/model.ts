// The model that a Bedrock animation is written for: a geometry with its layers, or a Blockbench project.
import type { Vec3 } from '../../../math/core.js';
import type { Clip } from '../../../rig/clip.js';
import type { Animation } from '../../bbmodel/animations.js';
import { textOr, type Fields } from '../../bbmodel/fields.js';
import { expressionsOf, GAME_SIGNS, type Key, type KeyChannel } from '../../bbmodel/keys.js';
import type { Group } from '../../bbmodel/outliner.js';
import { fieldsOf } from '../../bedrock/entity.js';
import { PACE } from '../../bedrock/game.js';
import {
  channelId,
  curvesOf,
  expressionsOfAll,
  offsetsOf,
  type AnimationLayer,
} from '../../bedrock/layers.js';
import { stemOf } from '../../bedrock/layout.js';
import { playOn } from '../../bedrock/play.js';
import type { BedrockResult } from '../../bedrock/read.js';
import { isFormula } from '../../bedrock/staging.js';
import { parseJson } from '../../json.js';
import type { ReadResult } from '../../source.js';
import { openProject } from '../bbmodel/project.js';
import type { Bones } from '../keyframes/channels.js';
import type { Base } from '../keyframes/key-take.js';

export interface AnimationFile {
  path: string;
  bytes: Uint8Array;
  json: Fields;
}

export interface GameModel {
  bones: Bones;
  /** What the game calls each node. */
  names: string[];
  /** One for each clip of the rig. */
  animations: Animation[];
  /** The files that its clips are in. */
  files: AnimationFile[];
  /** The one of them that is this model's alone. */
  home?: AnimationFile;
  /** What goes before the name of a clip. */
  prefix: string;
  play(file: Fields): Promise<{ clips: Clip[] }>;
  staged?: BedrockResult['staged'];
}

/** An animation that is changed in its place, and how it is played there. */
export interface Layered extends Pick<Bones, 'under' | 'globalNodes'> {
  base?: Base;
  /** An `anim_time_update` that it must be given. */
  clock?: string;
  /** What the entity scales it by. */
  outerWeight?: number;
}

const PREFIX = /^animation\.[^.]+\./;
const DISTANCE = 'query.modified_distance_moved';

export function openGameModel(model: ReadResult): GameModel {
  const { rig, original, staged, playAnimations } = model as ReadResult & Partial<BedrockResult>;
  const { bytes, sidecars, source } = original!;
  const stem = stemOf(source.name).replace(/\.(bbmodel|zip)(\.gz)?$/, '');
  if (!staged) {
    const project = openProject(bytes, rig);
    const { model_identifier: id, geometry_name: oldId, name } = project.json;
    const names = boneNamesOf(project.groups);
    const groups = project.groups.map((group, node) => ({ ...group, name: names[node] }));
    return {
      bones: { ...project, composes: false },
      names,
      animations: project.animations,
      files: [],
      prefix: prefixOf(
        rig.clips.map((clip) => clip.name),
        [id, oldId, name, stem],
      ),
      play: async (file) => playOn(groups, file),
    };
  }
  const { groups } = staged.scene;
  const files = [...sidecars]
    .filter(([path]) => /\.json$/i.test(path))
    .map(([path, text]) => ({ path, bytes: text, json: fieldsOf(parseJson(text, true)) }))
    .filter(({ json }) => json.animations);
  // An entity may borrow the animations of others, whose files are no place for this one's.
  const home = files.find(({ path }) => stemOf(path) === stem) ?? (staged.scene.plays ? undefined : files[0]);
  const known = Object.keys(fieldsOf(home?.json.animations));
  // GeckoLib takes any name.
  const isPlain = known.length > 0 && !known.some((name) => PREFIX.test(name));
  return {
    bones: {
      rig,
      groups,
      keyable: new Set([...groups.keys()].filter((node) => groups[node].uuid !== undefined)),
    },
    names: groups.map(({ name }) => name),
    animations: staged.clips.map(({ own }) => own.animation),
    files,
    home,
    prefix: isPlain ? '' : prefixOf(known, [stem]),
    play: playAnimations!,
    staged,
  };
}

/** For the clip at `index`, or for a new one, which plays on the rest pose. */
export function layeredOf(
  { bones, staged }: GameModel,
  index: number | undefined,
  duration: number,
): Layered {
  if (!staged) return {};
  const { groups, walking, standing } = staged.scene;
  const { own, layers = [] } = staged.clips[index ?? -1] ?? {};
  const pose = staged.pose.filter((layer) => !layers.includes(layer));
  const offsets = offsetsOf(pose, groups, standing);
  const others = layers.filter((layer) => layer !== own);
  const curves = new Map(
    curvesOf(others, duration, offsets, groups, walking).map((each) => [channelId(each), each]),
  );
  const under: Bones['under'] = (node, channel, time) => {
    const id = channelId({ node, channel });
    const segment = curves.get(id)?.segments.findLast(({ start }) => start <= time);
    const value: Vec3 | undefined = segment?.valueAt(time, Number) ?? offsets.get(id);
    return value && (value.map((each, axis) => each * GAME_SIGNS[channel][axis]) as Vec3);
  };
  const globalNodes = [...pose, ...layers].flatMap(({ animation }) => animation.globalNodes);
  if (!own) return { under, globalNodes };

  const { animation, weights, rate } = own;
  const outerWeight = weights.reduce<number>((all, weight) => all * walking.evaluate(weight), 1);
  const expressions = expressionsOfAll(animation);
  const isOnClock = (sources: string[]): boolean => sources.every((source) => /anim_time/i.test(source));
  // A formula that reads no clock follows the distance walked, and keys in its place must too.
  const needsClock =
    !animation.clock && isFormula(animation) && !expressions.some((each) => /_time/i.test(each));
  return {
    under: animation.overrides ? undefined : under,
    globalNodes,
    outerWeight,
    clock: needsClock ? DISTANCE : undefined,
    base: {
      clip: bones.rig.clips[index!],
      weight: walking.evaluate(animation.weight) || 1,
      rate: needsClock ? PACE : rate,
      // Keys could only undo such a formula for one cycle, since it keeps its own time.
      leaves: (node, channel) =>
        !keysOf(own, node, channel).length &&
        others.some((layer) => keysOf(layer, node, channel).some((key) => expressionsOf(key).length > 0)),
      keeps(node, channel, length, isAtRest) {
        const keys = keysOf(own, node, channel);
        const staysInStep = outerWeight === 1 && !needsClock && isOnClock(keys.flatMap(expressionsOf));
        return keys.every(({ time }) => time <= length) && (isAtRest || staysInStep);
      },
    },
  };
}

function keysOf({ animation }: AnimationLayer, node: number, channel: KeyChannel): Key[] {
  return animation.channels.find((each) => each.node === node && each.channel === channel)?.keys ?? [];
}

/** That of `clips`, or else one made from the first of the model's names that is a word. */
function prefixOf(clips: string[], names: unknown[]): string {
  const word = names
    .map((name) =>
      textOr(name, '')
        .toLowerCase()
        .replace(/^geometry\./, '')
        .replace(/[^a-z\d_]+/g, '_'),
    )
    .find((name) => /^[a-z]/.test(name) && name !== 'unknown');
  return clips.map((name) => PREFIX.exec(name)?.[0]).find(Boolean) ?? `animation.${word ?? 'model'}.`;
}

/** The game finds a bone by its name, in any case. A project's groups may share one. */
function boneNamesOf(groups: readonly Group[]): string[] {
  const all = new Set(groups.map(({ name }) => name.toLowerCase()));
  const given = new Set<string>();
  return groups.map(({ name }) => {
    let free = name;
    for (let number = 2; (free === name ? given : all).has(free.toLowerCase()); number++)
      free = name + number;
    for (const names of [all, given]) names.add(free.toLowerCase());
    return free;
  });
}
