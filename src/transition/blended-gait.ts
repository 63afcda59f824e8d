// Keeps the gaits of a cross-fade in step, leg by leg.
import type { LegMeasurement } from '../analysis/measurement.js';
import { fract, TAU } from '../math/core.js';
import { phaseGap, sum } from '../math/series.js';
import type { Layer, StageMotion } from '../scene/frame.js';

/** Strides. Cycles that agree this well are lined up by their first leg, so that going to and fro does not drift. */
const IN_STEP = 0.03;

type Playing = Layer<StageMotion>;

/** Whether every foot takes its turn to stand and to swing. A standstill or a dance has no stride to keep to. */
export function hasStride({ clip, measurement }: StageMotion): boolean {
  return (
    clip.duration > 0 && measurement.hasStance && measurement.legs.every(({ duty }) => duty > 0 && duty < 1)
  );
}

/** As a phase of one stride. The middle of a clean contact is more exact than that of the push. */
function midStanceOf({ contacts, midStance }: LegMeasurement, strides: number): number {
  if (contacts.length !== strides) return midStance;
  const [[down, up]] = contacts;
  return fract((down + fract(up - down) / 2) * strides);
}

/** Strides since the leg was in mid-stance, from -0.5 to 0.5. */
function sinceMidStance({ motion: { measurement }, phase }: Playing, leg: number): number {
  return phaseGap(midStanceOf(measurement.legs[leg], measurement.strides), phase * measurement.strides);
}

/** The phase at which the footfalls of `motion` best match those that are playing. */
export function matchingPhase(layers: readonly Playing[], motion: StageMotion, phase: number): number {
  const { legs, strides } = motion.measurement;
  const playing = layers.findLast((layer) => hasStride(layer.motion));
  if (!hasStride(motion) || playing?.motion.clip.name === motion.clip.name) return playing?.phase ?? phase;
  // From a standstill it sets out with its feet under it.
  if (!playing) return midStanceOf(legs[0], strides) / strides;
  const perLeg = legs.map((own, leg) => midStanceOf(own, strides) + sinceMidStance(playing, leg));
  const angles = perLeg.map((own) => TAU * own);
  const mean = Math.atan2(sum(angles, Math.sin), sum(angles, Math.cos)) / TAU;
  return fract(Math.abs(phaseGap(mean, perLeg[0])) < IN_STEP ? perLeg[0] : mean) / strides;
}

/** Strides: the most that any touch-down or lift-off differs between two layers. */
export function mismatchOf(from: Playing, to: Playing): number {
  if (!hasStride(from.motion) || !hasStride(to.motion)) return 0;
  const gaps = to.motion.measurement.legs.map(
    ({ duty }, leg) =>
      Math.abs(phaseGap(sinceMidStance(from, leg), sinceMidStance(to, leg))) +
      Math.abs(duty - from.motion.measurement.legs[leg].duty) / 2,
  );
  return Math.max(0, ...gaps);
}

/** The gait that lies between those of the layers. Its frequency, footfalls and duty factors are their weighted means. */
export class BlendedGait {
  /** The part of the pose that has a stride. */
  readonly weight: number;
  private readonly layers: Playing[];

  constructor(layers: readonly Playing[]) {
    this.layers = layers.filter(({ motion, weight }) => weight > 0 && hasStride(motion));
    this.weight = sum(this.layers, ({ weight }) => weight);
  }

  /** Strides a second; 0 when no layer has a stride. */
  get frequency(): number {
    return this.mean(({ motion }) => motion.measurement.strides / motion.clip.duration);
  }

  /** Strides since the leg was in mid-stance, from -0.5 to 0.5, and the fraction of a stride that it stands for. */
  stanceOf(leg: number): { since: number; duty: number } {
    let since: number | undefined;
    const mean = this.mean((layer) => {
      const own = sinceMidStance(layer, leg);
      // The margin keeps legs that are exactly opposite from going now one way round and now the other.
      return (since = since === undefined ? own : since + phaseGap(since + 1e-6, own) + 1e-6);
    });
    return { since: phaseGap(0, mean), duty: this.mean(({ motion }) => motion.measurement.legs[leg].duty) };
  }

  /** The phase at which a layer's leg is as far through its stance or swing as it is in this gait. */
  phaseFor(layer: Playing, leg: number): number {
    const { strides, legs, rootMotion } = layer.motion.measurement;
    // At another phase, a travelling clip would have the foot somewhere else altogether.
    if (rootMotion || !this.layers.includes(layer)) return layer.phase;
    const { since, duty } = this.stanceOf(leg);
    const inSwing = Math.sign(since) * Math.max(0, Math.abs(since) - duty / 2);
    const own = legs[leg].duty;
    const warped = ((since - inSwing) * own) / duty + (inSwing * (1 - own)) / (1 - duty);
    return fract(layer.phase + phaseGap(sinceMidStance(layer, leg), warped) / strides);
  }

  private mean(read: (layer: Playing) => number): number {
    return sum(this.layers, (layer) => (read(layer) * layer.weight) / this.weight);
  }
}
