// Decides how a model's animations go together: which are its pose, and which play with its walk.
import { lengthOf } from '../bbmodel/animations.js';
import type { Value } from '../bbmodel/keys.js';
import type { Group } from '../bbmodel/outliner.js';
import { quote, warnOf } from '../problems.js';
import type { GameAnimation } from './animations.js';
import { MOVE_SPEED, type Game } from './game.js';
import { channelId, expressionsOfAll, offsetsOf, readsThis, type AnimationLayer } from './layers.js';
import { checkPackLimit } from './limits.js';

/** What an entity plays in one state, by identifier, with the weights that lead to each. */
export type Played = Map<string, Value[]>;

export interface EntityScene {
  groups: readonly Group[];
  walking: Game;
  standing: Game;
  /** Absent with no entity. `isPartial` says that some of its controllers were not found. */
  plays?: { walking: Played; standing: Played; isPartial: boolean };
}

export interface Staging {
  /** The layers that make the rest pose. */
  pose: AnimationLayer[];
  /** For each animation, itself and what plays with it, in order. */
  clips: { own: AnimationLayer; layers: AnimationLayer[] }[];
}

const WALK = /walk|mov(e|ing)|run|crawl|leg/i;
/** What the game's own creatures call the clip that is always under the others. */
const POSE = /[._](setup|(default|base)_(\w+_)?pose)$/i;
/** Seconds: unevenly spaced, so that no motion is missed at them all. */
const PROBES = [0.13, 0.37, 0.71, 1.9];
/** Degrees. No leg swings this far, unless the clip is meant to be scaled down by the speed. */
const WIDEST_SWING = 60;
const SAME = 1e-3;

/** Whether it is all formulas and constants, with no keys in time. */
export function isFormula({ channels }: GameAnimation): boolean {
  return channels.every(({ keys }) => keys.length === 1);
}

export function stage(animations: GameAnimation[], scene: EntityScene, warnings: string[]): Staging {
  const { plays, walking } = scene;
  checkPackLimit('animations', animations.length);
  const idOf = ({ animation }: AnimationLayer): string => animation.name.toLowerCase();
  const note = (sentence: string, layers: AnimationLayer[]): void =>
    warnOf(
      warnings,
      sentence,
      layers.map(({ animation }) => quote(animation.name)),
    );
  const all = animations.map((animation): AnimationLayer => {
    // A keyed clip plays at full weight, as in the editor: it is the keys that are judged and mended.
    const weights = (isFormula(animation) && plays?.walking.get(animation.name.toLowerCase())) || [];
    return { animation, weights, rate: (animation.clock && walking.rateOf(animation.clock)) || 1 };
  });
  const byId = new Map(all.map((layer) => [idOf(layer), layer]));
  const active = [...(plays?.walking.keys() ?? [])].flatMap((id) => byId.get(id) ?? []);
  checkPackLimit('animations playing at once', active.length);
  const unplaced = !plays || plays.isPartial ? all.filter((layer) => !active.includes(layer)) : [];

  const swingers = unplaced.filter((layer) => swingsWildly(layer, scene));
  for (const layer of swingers) layer.weights = [MOVE_SPEED];
  note(
    `No controller was found that weights them, so a move speed of ${MOVE_SPEED} is taken to scale`,
    swingers,
  );
  const isScaled = (layer: AnimationLayer): boolean =>
    !isFormula(layer.animation) &&
    plays!.walking.get(idOf(layer))!.some((weight) => walking.evaluate(weight) !== 1);
  note('Clips that the entity weights are played in full, as they are keyed', active.filter(isScaled));

  const isOfWalk = (layer: AnimationLayer): boolean =>
    !plays?.standing.has(idOf(layer)) ||
    followsPace(layer, scene) ||
    (WALK.test(lastWordOf(layer)) && moves(layer, scene));
  const ofWalk = active.filter((layer) => layer.animation.channels.length > 0 && isOfWalk(layer));
  const pose = [
    ...unplaced.filter(
      (layer) => POSE.test(idOf(layer)) && isFormula(layer.animation) && !moves(layer, scene),
    ),
    ...active.filter(
      (layer) => !ofWalk.includes(layer) && isFormula(layer.animation) && !layer.animation.ends,
    ),
  ];
  const main = mainOf(ofWalk.filter((layer) => moves(layer, scene)));
  const walk = main
    ? walkLayers(
        main,
        active,
        ofWalk.filter((layer) => !isScaled(layer)),
        scene,
      )
    : [];
  if (main) {
    const name = quote(main.animation.name);
    note(
      `As the entity has it, ${name} plays together with`,
      walk.filter((layer) => layer !== main),
    );
    const isApart = (layer: AnimationLayer): boolean => !walk.includes(layer) && moves(layer, scene);
    note(`Layers that do not loop with ${name} are clips of their own`, active.filter(isApart));
  }
  // Of two clips that are named as walks, the first is the default.
  const ordered = main ? new Set([main, ...all]) : all;
  return { pose, clips: [...ordered].map((own) => ({ own, layers: own === main ? walk : [own] })) };
}

function lastWordOf({ animation }: AnimationLayer): string {
  return animation.name.replace(/^animation\.[^.]*\./, '');
}

/** The one named as a walk, and then the one that moves the most bones. */
function mainOf(layers: AnimationLayer[]): AnimationLayer | undefined {
  const rankOf = (layer: AnimationLayer): number =>
    Number(/walk|leg/i.test(lastWordOf(layer))) +
    Number(WALK.test(lastWordOf(layer))) -
    1 / (1 + layer.animation.channels.length);
  return layers.toSorted((a, b) => rankOf(b) - rankOf(a))[0];
}

/** The walk, the other layers of walking that loop with it, and those that rework its channels through `this`. */
function walkLayers(
  main: AnimationLayer,
  active: AnimationLayer[],
  ofWalk: AnimationLayer[],
  scene: EntityScene,
): AnimationLayer[] {
  const secondsOf = ({ animation, rate }: AnimationLayer): number => lengthOf(animation) / rate;
  const loopsWith = (layer: AnimationLayer): boolean =>
    !moves(layer, scene) || Math.abs(secondsOf(layer) - secondsOf(main)) < SAME;
  const keyed = new Set<string>();
  return active.filter((layer) => {
    const ids = layer.animation.channels.map(channelId);
    const reworks = ids.some((id) => keyed.has(id)) && readsThis(expressionsOfAll(layer.animation));
    const isIn = layer === main || ((ofWalk.includes(layer) || reworks) && loopsWith(layer));
    if (isIn) for (const id of ids) keyed.add(id);
    return isIn;
  });
}

function valuesOf(layer: AnimationLayer, { groups }: EntityScene, game: Game, time: number): number[] {
  return [...offsetsOf([layer], groups, game, time).values()].flat();
}

function differ(one: number[], other: number[]): boolean {
  return one.some((value, at) => Math.abs(value - other[at]) > SAME);
}

function moves(layer: AnimationLayer, scene: EntityScene): boolean {
  if (!isFormula(layer.animation)) return true;
  const first = valuesOf(layer, scene, scene.walking, 0);
  return PROBES.some((time) => differ(first, valuesOf(layer, scene, scene.walking, time)));
}

/** Whether walking changes what it does. */
function followsPace(layer: AnimationLayer, scene: EntityScene): boolean {
  const { walking, standing } = scene;
  const { clock } = layer.animation;
  if (clock && walking.rateOf(clock) !== standing.rateOf(clock)) return true;
  return PROBES.some((time) =>
    differ(valuesOf(layer, scene, walking, time), valuesOf(layer, scene, standing, time)),
  );
}

function swingsWildly(layer: AnimationLayer, scene: EntityScene): boolean {
  if (!isFormula(layer.animation) || !/distance/i.test(layer.animation.clock)) return false;
  const samples = [0, ...PROBES].map((time) => valuesOf(layer, scene, scene.walking, time));
  const rangeOf = (values: number[]): number => Math.max(...values) - Math.min(...values);
  return samples[0].some((_, at) => rangeOf(samples.map((values) => values[at])) > 2 * WIDEST_SWING);
}
