import type { LegResult } from '../ik/leg-solver.js';
import { lerp } from '../math/core.js';
import { KEYS } from './rhythm.js';
import type { Stride } from './stride.js';
import type { GaitFit } from './stride-shape.js';

/** In leg lengths: a miss too small to matter, and the one allowed to legs that cannot do better in any stride. */
export const NEGLIGIBLE_MISS = 0.001;
const STIFF_LEG_MISS = 0.04;
/** The most the body is lowered: in leg lengths, and as a fraction of a joint's travel, the rest being left for bob. */
const MOST_LOWERING = { walking: 0.06, running: 0.12, forced: 0.15 };
const MOST_TRAVEL = 0.7;
/** The fraction of the stride below which bob and pitch are cut too. */
const CALMING_STRIDE = 1 / 1.6;
/** The least fractions that are kept. */
const LEAST_STRIDE = 0.02;
const LEAST_CLEARANCE = 0.3;
/** Legs that will miss anyway keep at least this fraction of the stride. */
const LEAST_STIFF_STRIDE = 0.5;
/** Radians that an ankle at its limit may leave the foot tipped, so long as shorter strides have not been tried. */
const TOLERATED_TILT = 0.05;
/** The length of a usual foot as a fraction of the leg, which turns a tilt into a distance. */
const TILT_LEVER = 0.2;
/** A first scan of every fifth key finds the worst keys cheaply. */
const ROUGH_STEP = 5;
/** How many failures one scan keeps. */
const WORST_KEPT = 6;
const MOST_ROUNDS = 6;
const BISECTIONS = 13;

type Sample = [leg: number, key: number];

/**
 * Finds the least change that lets every leg reach every key: first a lower body, then a shorter stride,
 * then a lower swing. Each is found by bisection, and only against the misses that it can cure, so the
 * result changes smoothly with the settings.
 */
export class Fitter {
  private fit: GaitFit;
  private readonly mostLowering: number;
  private readonly negligible: number;
  private readonly tolerances: number[];
  /** The samples that have failed so far: all that a trial needs to check. */
  private readonly failures: Sample[] = [];

  constructor(
    private readonly stride: Stride,
    private readonly mayShorten: boolean,
  ) {
    const { controlRig, plan } = stride;
    const { legLength } = controlRig.character;
    // A vault was shaped for the whole stride, and suits no shorter one.
    const isFixed = !mayShorten || !!stride.shape.vault;
    this.mostLowering = Math.min(
      MOST_LOWERING[isFixed ? 'forced' : plan.gait.flies && plan.isCreature ? 'running' : 'walking'] *
        legLength,
      MOST_TRAVEL * controlRig.trunk.crouch,
      plan.spareFold,
    );
    this.negligible = NEGLIGIBLE_MISS * legLength;
    this.fit = this.fitOf(0, 1, 1);
    const standing = this.fitOf(this.mostLowering, LEAST_STRIDE, 0);
    this.tolerances = controlRig.limbs.map(({ solver }, leg) => {
      const midStance = Math.round((plan.touchDowns[leg] + plan.duty / 2) * KEYS) % KEYS;
      const strain = strainOf(stride.solve(standing, leg, midStance));
      const isStiff = !solver.canShorten || strain > this.negligible;
      return isStiff ? strain + STIFF_LEG_MISS * legLength : this.negligible;
    });
  }

  /** `visit` is called once the legs are solved for a key. Its last calls, one a key, are for the fit returned. */
  run(visit: (key: number) => void): GaitFit {
    if (this.needsNoFit(visit)) return this.fit;
    if (this.scan(ROUGH_STEP)) this.refit();
    for (let round = 1; this.scan(1, visit) && round < MOST_ROUNDS && this.refit(); round++);
    return this.fit;
  }

  /** The usual case, which takes one pass. It stops at the first failure. */
  private needsNoFit(visit: (key: number) => void): boolean {
    for (let key = 0; key < KEYS; key++) {
      if (this.tolerances.some((_, leg) => this.excess(this.fit, leg, key) > 0)) return false;
      visit(key);
    }
    return true;
  }

  /** Adds the worst failures in each quarter of a leg's cycle to `failures`, and says whether there were any. */
  private scan(step: number, visit?: (key: number) => void): boolean {
    const worst = new Map<number, { sample: Sample; excess: number }>();
    for (let key = 0; key < KEYS; key += step) {
      for (let leg = 0; leg < this.tolerances.length; leg++) {
        const excess = this.excess(this.fit, leg, key);
        if (excess <= 0) continue;
        const quarter = leg * 4 + (Math.round(this.stride.progress(leg, key) * 4) % 4);
        if (excess > (worst.get(quarter)?.excess ?? 0)) worst.set(quarter, { sample: [leg, key], excess });
      }
      visit?.(key);
    }
    for (const { sample } of [...worst.values()].sort((a, b) => b.excess - a.excess).slice(0, WORST_KEPT)) {
      // The true worst may lie between the keys looked at, or move a little as the fit changes.
      for (let near = -2; near <= 2; near++)
        this.failures.push([sample[0], (sample[1] + near + KEYS) % KEYS]);
    }
    return worst.size > 0;
  }

  /** Fits the failed samples, and says whether that changed anything. */
  private refit(): boolean {
    const before = this.fit;
    // A lower body leaves less room to lift a foot, and a lower foot is harder to reach, so the two alternate.
    for (let round = 0, last = NaN; round < MOST_ROUNDS && this.fit.clearance !== last; round++) {
      last = this.fit.clearance;
      this.lower();
      if (this.mayShorten) this.shorten();
      this.cutClearance();
    }
    return (['lowering', 'stride', 'clearance'] as const).some((name) => this.fit[name] !== before[name]);
  }

  private lower(): void {
    const { stride, clearance } = this.fit;
    const reaches = (fit: GaitFit, [leg, key]: Sample): boolean =>
      this.stride.solve(fit, leg, key).overreach <= this.negligible / 2;
    const trial = (lowering: number): GaitFit => this.fitOf(lowering, 1, clearance);
    const lowering = this.nearest(this.fit.lowering, this.mostLowering, this.failures, trial, reaches);
    this.fit = this.fitOf(lowering, stride, clearance);
  }

  private shorten(): void {
    const { lowering, clearance } = this.fit;
    const trial = (stride: number): GaitFit => this.fitOf(lowering, stride, clearance);
    const needsNoMore = (fit: GaitFit, sample: Sample): boolean =>
      this.passes(fit, sample) || this.passes({ ...fit, clearance: LEAST_CLEARANCE }, sample);
    const shortest = trial(LEAST_STRIDE);
    const curable = this.failures.filter((sample) => needsNoMore(shortest, sample));
    this.fit = trial(this.nearest(this.fit.stride, LEAST_STRIDE, curable, trial, needsNoMore));
  }

  /** For the swings that fold a leg too tightly, and need only less lift. */
  private cutClearance(): void {
    const trial = (clearance: number): GaitFit => ({ ...this.fit, clearance });
    const [full, least] = [trial(1), trial(LEAST_CLEARANCE)];
    const curable = this.failures.filter(
      (sample) => !this.passes(full, sample) && this.passes(least, sample),
    );
    this.fit = trial(
      this.nearest(1, LEAST_CLEARANCE, curable, trial, (fit, sample) => this.passes(fit, sample)),
    );
  }

  /** The value nearest to `from` at which every sample is good, or else `to`. */
  private nearest(
    from: number,
    to: number,
    samples: Sample[],
    trial: (value: number) => GaitFit,
    isGood: (fit: GaitFit, sample: Sample) => boolean,
  ): number {
    let value = from;
    let fit = trial(value);
    for (const sample of samples) {
      if (value === to || isGood(fit, sample)) continue;
      let good = to;
      for (let step = 0; step < BISECTIONS; step++) {
        const middle = lerp(value, good, 0.5);
        if (isGood(trial(middle), sample)) good = middle;
        else value = middle;
      }
      fit = trial((value = good));
    }
    return value;
  }

  private passes(fit: GaitFit, [leg, key]: Sample): boolean {
    return this.excess(fit, leg, key) <= 0;
  }

  /** Rig units by which a sample is worse than can be tolerated. */
  private excess(fit: GaitFit, leg: number, key: number): number {
    const { stride } = this;
    const { solver } = stride.controlRig.limbs[leg];
    const result = stride.solve(fit, leg, key);
    // No remedy lifts the foot of a rigid leg, so only its stance is fitted.
    if (!solver.canShorten && stride.progress(leg, key) > stride.plan.duty) return 0;
    if (this.tolerances[leg] > this.negligible && fit.stride < LEAST_STIFF_STRIDE) return 0;
    // Tiny steps are worse than a tipped foot, so a stiff ankle stops counting as the stride shrinks.
    const tilt = result.ankleShortfall - TOLERATED_TILT - 4 * Math.max(0, CALMING_STRIDE - fit.stride);
    // Even a stiff leg need not fall short while the body can still come down.
    const short = fit.lowering < this.mostLowering ? result.overreach - this.negligible : 0;
    return Math.max(strainOf(result) - this.tolerances[leg], TILT_LEVER * solver.length * tilt, short);
  }

  private fitOf(lowering: number, stride: number, clearance: number): GaitFit {
    const { controlRig, plan } = this.stride;
    const { crouch } = controlRig.trunk;
    const room = plan.bob > 0 && crouch > 0 ? (crouch - lowering) / (2 * plan.bob) : 1;
    return { lowering, stride, clearance, bobScale: Math.min(1, (stride / CALMING_STRIDE) ** 2, room) };
  }
}

/** The part of a miss that fitting can do something about. */
function strainOf({ miss, sideways }: LegResult): number {
  return Math.sqrt(Math.max(0, miss * miss - sideways * sideways));
}
