// The weights of the motions that are giving way to one another.
import { vec3 } from 'gl-matrix';
import { directionOf, ease, toRadians, wrapDegrees, type Vec3 } from '../math/core.js';
import { sum } from '../math/series.js';
import type { Layer, StageMotion } from '../scene/frame.js';
import { mismatchOf } from './blended-gait.js';

/** Seconds that the smallest change takes, and the most that a greater one adds. */
const SHORTEST = 0.25;
const MOST_ADDED = 4;
/** Seconds more: for a leg length's change in the stride, a stride's shift in a footfall, and a leg length of stepping round. */
const SECONDS_FOR = { stride: 0.17, footfall: 1.2, steppingRound: 0.65 };
/** Leg lengths: no leg takes a longer stride than half this, whatever speed its clip is given. */
const WIDEST_CHANGE = 6;
/** Of a fade: the next waits this long, so that a drag never has more than a few motions in the pose. */
const HEAD_START = 1 / 3;
/** Seconds: the most that it waits, so that a stick still answers during a long turn. */
const LONGEST_WAIT = 0.25;

export interface FadingLayer extends Layer<StageMotion> {
  /** Degrees clockwise, not wrapped, so that the layers' aims can be averaged. */
  aim: number;
  /** Seconds since its fade began, negative while it waits; and that the fade takes. */
  age: number;
  duration: number;
}

export class CrossFade {
  /** Oldest first. */
  layers: FadingLayer[];

  /** `lever` is the leg lengths that a foot must go for each radian of aim. */
  constructor(
    first: Pick<FadingLayer, 'motion' | 'phase' | 'aim'>,
    private readonly lever: number,
  ) {
    this.layers = [{ ...first, weight: 1, age: Infinity, duration: 0 }];
  }

  get newest(): FadingLayer {
    return this.layers[this.layers.length - 1];
  }

  get aim(): number {
    return sum(this.layers, ({ aim, weight }) => aim * weight);
  }

  /** 0 for a single motion, rising quickly to 1 as another comes in. */
  get mixture(): number {
    return Math.min(1, 4 * (1 - sum(this.layers, ({ weight }) => weight * weight)));
  }

  /** It replaces any that is still waiting. The farther the feet have to go from their old paths, the longer it takes. */
  add(motion: StageMotion, aim: number, phase: number): void {
    this.layers = this.layers.filter(({ age }) => age > 0);
    const turn = wrapDegrees(aim - this.aim);
    const added = { motion, phase, aim: this.aim + turn, weight: 0 };
    const change = strideOf(motion);
    for (const layer of this.layers) vec3.scaleAndAdd(change, change, strideOf(layer.motion), -layer.weight);
    const duration =
      SHORTEST +
      Math.min(
        MOST_ADDED,
        Math.hypot(
          SECONDS_FOR.stride * Math.min(vec3.length(change), WIDEST_CHANGE),
          SECONDS_FOR.footfall * sum(this.layers, (layer) => layer.weight * mismatchOf(layer, added)),
          SECONDS_FOR.steppingRound * toRadians(turn) * this.lever,
        ),
      );
    const age = Math.min(0, this.newest.age - Math.min(HEAD_START * this.newest.duration, LONGEST_WAIT));
    this.layers.push({ ...added, age, duration });
  }

  advance(seconds: number): void {
    let left = 1;
    for (const layer of this.layers.toReversed()) {
      layer.age += seconds;
      layer.weight = left * ease(layer.age / layer.duration);
      left -= layer.weight;
    }
    this.layers = this.layers.slice(this.layers.findLastIndex(({ age, duration }) => age >= duration));
  }
}

/** In leg lengths, for a walker that faces +z. */
function strideOf({ measurement: { belt, strides }, clip, legLength }: StageMotion): Vec3 {
  return directionOf([0, 0, (belt.speed * clip.duration) / strides / legLength], belt.heading);
}
