// Adds animations together as the game does: angle by angle, each on top of those before it.
import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from '../../math/core.js';
import { segmentsOf, type CurveSegment } from '../bbmodel/curve.js';
import { expressionsIn, expressionsOf, GAME_SIGNS, type KeyChannel, type Value } from '../bbmodel/keys.js';
import type { Group } from '../bbmodel/outliner.js';
import type { Curve } from '../bbmodel/tracks.js';
import { checkLimit } from '../limits.js';
import type { GameAnimation } from './animations.js';
import type { Game } from './game.js';

/** An animation as it is played. */
export interface AnimationLayer {
  animation: GameAnimation;
  /** Multiplied together, and by the animation's own. */
  weights: Value[];
  /** How much faster than real time its clock runs. */
  rate: number;
}

/** What layers do to channels that have no keys in a clip. By `channelId`, as the game would key it. */
export type Offsets = Map<string, Vec3>;

/** One layer's keys for one channel. */
interface Part extends AnimationLayer {
  segments: CurveSegment[];
  readsThis: boolean;
}

const SHAPES: CurveSegment['shape'][] = ['held', 'straight', 'curved', 'eased'];
/** The game measures a top bone's place from this far above the ground. */
const ORIGIN_HEIGHT = 24;

export function channelId({ node, channel }: { node: number; channel: KeyChannel }): string {
  return `${node} ${channel}`;
}

export function expressionsOfAll({ channels }: GameAnimation): string[] {
  return channels.flatMap(({ keys }) => keys.flatMap(expressionsOf));
}

export function readsThis(expressions: string[]): boolean {
  return expressions.some((source) => /\bthis\b/i.test(source));
}

/** A curve in real seconds for each channel that `layers` key, on top of `under`. */
export function curvesOf(
  layers: AnimationLayer[],
  duration: number,
  under: Offsets,
  groups: readonly Group[],
  game: Game,
): Curve[] {
  const stacks = new Map<string, { node: number; channel: KeyChannel; parts: Part[] }>();
  for (const layer of layers) {
    for (const { node, channel, keys } of layer.animation.channels) {
      const id = channelId({ node, channel });
      const timed = keys.map((key) => ({ ...key, time: key.time / layer.rate }));
      if (!stacks.has(id)) stacks.set(id, { node, channel, parts: [] });
      stacks.get(id)!.parts.push({
        ...layer,
        weights: [...layer.weights, layer.animation.weight],
        segments: segmentsOf(timed, duration, layer.animation.looping),
        readsThis: readsThis(keys.flatMap(expressionsOf)),
      });
    }
  }
  return Array.from(stacks, ([id, { node, channel, parts }]) => {
    const { origin, parent, angles } = groups[node];
    const rest =
      channel === 'rotation' ? angles : vec3.subtract(newVec3(), origin, groups[parent]?.origin ?? newVec3());
    const gains = GAME_SIGNS[channel];
    const bound = rest.map((value, axis) => (channel === 'scale' ? 0 : value * gains[axis]));
    // The root that is added above several top bones has no uuid.
    if (channel === 'position' && groups[parent]?.uuid === undefined) bound[1] -= ORIGIN_HEIGHT;
    const segments = stacked(parts, channel, under.get(id), bound, game);
    return { node, channel, segments, rest, gains, weight: 1, composes: false, isSpherical: false };
  });
}

/** Cuts the channel at every layer's keys. `bound` is what `this` is before any layer. */
function stacked(
  parts: Part[],
  channel: KeyChannel,
  under: Vec3 | undefined,
  bound: number[],
  game: Game,
): CurveSegment[] {
  const neutral: Vec3 = channel === 'scale' ? [1, 1, 1] : [0, 0, 0];
  const add = (sum: Vec3, part: Part, { valueAt }: CurveSegment, time: number): Vec3 => {
    const below = part.animation.overrides ? neutral : sum;
    const valuesWith = (current: number): Vec3 =>
      valueAt(time, (value) => game.evaluate(value, time, time * part.rate, current));
    const values = part.readsThis
      ? below.map((value, axis) => valuesWith(bound[axis] + value)[axis])
      : valuesWith(0);
    const weight = part.weights.reduce<number>(
      (all, one) => all * game.evaluate(one, time, time * part.rate),
      1,
    );
    return below.map((value, axis) =>
      channel === 'scale' ? value * (1 + weight * (values[axis] - 1)) : value + weight * values[axis],
    ) as Vec3;
  };
  const starts = [...new Set(parts.flatMap(({ segments }) => segments.map(({ start }) => start)))].sort(
    (a, b) => a - b,
  );
  checkLimit('sampled keys', starts.length * parts.length);
  const cursors = parts.map(() => 0);
  return starts.map((start, index) => {
    const active = parts.map(({ segments }, at) => {
      while (segments[cursors[at] + 1]?.start <= start) cursors[at]++;
      return segments[cursors[at]];
    });
    return {
      start,
      end: starts[index + 1] ?? active[0].end,
      shape: SHAPES.findLast((shape) => active.some((segment) => segment.shape === shape))!,
      expressions: active.flatMap(({ expressions }, at) =>
        expressionsIn([...expressions, ...parts[at].weights]),
      ),
      valueAt: (time) => parts.reduce((sum, part, at) => add(sum, part, active[at], time), under ?? neutral),
    };
  });
}

/** What `layers` add up to at one instant. */
export function offsetsOf(layers: AnimationLayer[], groups: readonly Group[], game: Game, time = 0): Offsets {
  const curves = curvesOf(layers, time, new Map(), groups, game);
  return new Map(curves.map((curve) => [channelId(curve), curve.segments.at(-1)!.valueAt(time, Number)]));
}
