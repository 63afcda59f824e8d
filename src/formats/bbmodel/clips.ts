// Samples Blockbench animations into clips.
import type { Clip, SampledTrack } from '../../rig/clip.js';
import type { RigNode } from '../../rig/rig.js';
import { checkLimit } from '../limits.js';
import { quote, warnOf } from '../problems.js';
import {
  CLIP_NOTES,
  fpsOf,
  hasUnknownEasing,
  lengthOf,
  readAnimations,
  type Animation,
} from './animations.js';
import { segmentsOf, type Evaluate } from './curve.js';
import { isHytale, isOlderThan, type Fields } from './fields.js';
import { readIkChains, withIk, type IkChain } from './ik.js';
import { expressionsIn, expressionsOf, GAME_SIGNS, type Key } from './keys.js';
import type { Molang } from './molang.js';
import type { Group, Outline } from './outliner.js';
import { findPeriod, type Period, type Signal } from './period.js';
import { globalTimes, piecesOf, sampleCurve, withGlobalRotations, type Curve } from './tracks.js';

/** Towards the limit of sampled keys: what each node costs in one solve of a chain, which poses the whole rig. */
const IK_COST = 0.1;

/** What the clips of one file share. */
interface Context {
  groups: readonly Group[];
  nodes: RigNode[];
  chains: IkChain[];
  hasOldSigns: boolean;
  isHytale: boolean;
  molang: Molang | undefined;
  warnings: string[];
}

/** A clip before its curves are sampled. */
interface Plan extends Period {
  animation: Animation;
  looping: boolean;
  /** How much faster than its timeline it plays; undefined when its clock cannot be followed. */
  rate: number | undefined;
  curves: { curve: Curve; pieces: number[] }[];
}

export async function readClips(
  json: Fields,
  outline: Outline,
  nodes: RigNode[],
  warnings: string[],
): Promise<Clip[]> {
  const { groups } = outline;
  const animations = readAnimations(json, groups, warnings);
  const isScripted = ({ channels, weight, clock }: Animation): boolean =>
    !!clock ||
    typeof weight === 'string' ||
    channels.some(({ keys }) => keys.some((key) => expressionsOf(key).length > 0));
  const molang = animations.some(isScripted) ? new (await import('./molang.js')).Molang(json) : undefined;
  const chains = readIkChains(outline, warnings);
  const context = {
    groups,
    nodes,
    chains,
    hasOldSigns: isOlderThan(json, 5, 0),
    isHytale: isHytale(json),
    molang,
    warnings,
  };

  let keys = 0;
  const reserve = (more: number): void => checkLimit('sampled keys', (keys += more));
  const plans = animations.map((animation) => planClip(animation, context, reserve));
  const clips = plans.map((plan) => sampleClip(plan, context, reserve));
  const namesOf = (picks: (plan: Plan) => boolean): string[] =>
    plans.filter(picks).map(({ animation }) => quote(animation.name));
  const reasons: [string, (plan: Plan) => boolean][] = [
    [CLIP_NOTES.inexact, ({ isExact }) => !isExact],
    [CLIP_NOTES.clock, ({ rate }) => !rate],
    [CLIP_NOTES.easing, ({ animation }) => hasUnknownEasing(animation)],
  ];
  for (const [sentence, picks] of reasons) warnOf(warnings, sentence, namesOf(picks));
  return clips;
}

function planClip(animation: Animation, context: Context, reserve: (keys: number) => void): Plan {
  const { groups, nodes, hasOldSigns, molang } = context;
  const { channels, clock } = animation;
  // At the editor's 0 for a game's value there would be nothing to see, so the weight is then taken as 1.
  const weight =
    typeof animation.weight === 'string' && !molang!.knows(animation.weight) ? 1 : animation.weight;
  const keyed = lengthOf(animation);
  const period =
    keyed || !molang ? { duration: keyed, isExact: true } : findPeriod(signalsOf(animation, molang));
  const { duration } = period;
  const looping = animation.looping || duration > keyed;
  const curves = channels.map(({ node, channel, keys, isSpherical }) => {
    const curve: Curve = {
      node: (channel === 'scale' ? groups[node].shape : undefined) ?? node,
      channel,
      segments: segmentsOf(context.isHytale && looping ? wrapped(keys, duration) : keys, duration, looping),
      rest: channel === 'rotation' ? groups[node].angles : nodes[node].translation,
      gains: hasOldSigns ? GAME_SIGNS[channel] : [1, 1, 1],
      weight,
      composes: context.isHytale,
      isSpherical,
    };
    const pieces = piecesOf(curve, duration);
    reserve(pieces.reduce((sum, count) => sum + count, 1));
    curve.segments.forEach(({ expressions }, segment) =>
      molang?.foresee(expressionsIn([...expressions, weight]), pieces[segment]),
    );
    return { curve, pieces };
  });
  return { ...period, animation, looping, curves, rate: clock ? molang!.rateOf(clock) : 1 };
}

/** The keys of a loop that runs on from its last key to its first. */
function wrapped(keys: Key[], duration: number): Key[] {
  const [first, last] = [keys[0], keys.at(-1)!];
  if (last.time - first.time >= duration) return keys;
  return [{ ...last, time: last.time - duration }, ...keys, { ...first, time: first.time + duration }];
}

function signalsOf({ channels }: Animation, molang: Molang): Signal[] {
  const signals = new Map<string, Signal>();
  for (const { channel, keys } of channels) {
    for (const source of expressionsOf(keys.at(-1)!)) {
      const isAngle = channel === 'rotation';
      signals.set(`${isAngle} ${source}`, { valueAt: (time) => molang.evaluate(source, time), isAngle });
    }
  }
  return [...signals.values()];
}

function sampleClip(plan: Plan, context: Context, reserve: (keys: number) => void): Clip {
  const { animation, duration, looping, rate = 1 } = plan;
  const { nodes, chains, molang } = context;
  molang?.unknowns.clear();
  molang?.faults.clear();
  const evaluate: Evaluate = (value, time) =>
    typeof value === 'number' ? value : molang!.evaluate(value, time);
  evaluate(animation.weight, 0);
  const sampled = plan.curves.map(({ curve, pieces }) => sampleCurve(curve, pieces, evaluate));
  const tracks = withGlobalRotations(nodes, sampled, animation.globalNodes, duration, reserve);
  const clip: Clip = {
    name: animation.name,
    duration,
    fps: fpsOf(animation, rate),
    looping,
    autoPlay: false,
    tracks,
  };
  if (chains.length > 0) {
    const times = globalTimes(undefined, duration);
    reserve(times.length * nodes.length * chains.length * IK_COST);
    clip.tracks = withIk(nodes, chains, clip, times);
  }
  const isIncomplete = warnOfMolang(animation, context) || hasUnknownEasing(animation);
  const events = animation.events.map((event) => ({ ...event, time: event.time / rate }));
  return {
    ...clip,
    duration: duration / rate,
    tracks: (clip.tracks as SampledTrack[]).map((track) => ({
      ...track,
      times: track.times.map((time) => time / rate),
    })),
    ...(events.length > 0 && { extras: { events } }),
    ...(isIncomplete && { isIncomplete }),
  };
}

/** True when there was something to warn of. */
function warnOfMolang({ name, channels }: Animation, { molang, groups, warnings }: Context): boolean {
  if (!molang) return false;
  const clip = `Clip ${quote(name)}`;
  const needs: string[] = [];
  warnOf(needs, `${clip} needs values that only the game knows`, molang.unknowns);
  for (const need of needs) warnings.push(`${need} They count as 0 until Variable Placeholders set them.`);
  const places = new Map<string, string>();
  for (const { node, channel, keys } of molang.faults.size > 0 ? channels : []) {
    for (const key of keys) {
      const place = ` in the ${channel} of ${quote(groups[node].name)} at ${key.time} s`;
      for (const source of expressionsOf(key)) if (!places.has(source)) places.set(source, place);
    }
  }
  const faults = [...molang.faults].map(
    ([source, why]) => `${quote(source)}${places.get(source) ?? ''} (${why})`,
  );
  warnOf(warnings, `${clip} has broken Molang, taken as 0`, faults);
  return molang.unknowns.size + faults.length > 0;
}
