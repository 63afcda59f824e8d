import type { LegResult } from '../ik/leg-solver.js';
import { clamp, lerp } from '../rig/math.js';
import { KEYS } from './recorder.js';
import type { Fit, Stride } from './stride.js';

/** In leg lengths: a miss too small to matter, and the one allowed to legs that cannot do better in any stride. */
export const NEGLIGIBLE_MISS = 0.001;
const STIFF_LEG_MISS = 0.04;
/** Leg lengths that the body may be lowered. */
const MOST_LOWERING = 0.06;
/** Shares: of the stride, below which bob and pitch are cut too; of the stride and of the clearance, the least kept. */
const CALMING_STRIDE = 1 / 1.6;
const LEAST_STRIDE = 0.02;
const LEAST_CLEARANCE = 0.3;
/** Radians that an ankle at its limit may leave the foot tipped, so long as shorter strides have not been tried. */
const TOLERATED_TILT = 0.05;
/** The steps of a first look that finds the tight spots cheaply. */
const ROUGH_STEP = 5;
const MOST_ROUNDS = 6;
const HALVINGS = 14;

type Sample = [leg: number, key: number];

/**
 * Finds the least change that lets every leg reach every key. The remedies lie on one scale of effort:
 * from 0 to 1 the stances are centred, to 2 the body is lowered, and to 3 the stride is shortened.
 * Halving that scale, instead of stepping along it, makes the answer change smoothly with the settings.
 */
export class Fitter {
  private effort = 0;
  private clearance = 1;
  private readonly tolerances: number[];
  /** The last trial, which the stride need not be given again. */
  private tried: [effort?: number, clearance?: number, fit?: Fit] = [];
  /** The samples that have failed so far: all that a trial needs to check. */
  private readonly tight: Sample[] = [];

  constructor(
    private readonly stride: Stride,
    private readonly mostEffort: number,
  ) {
    const { figure, plan } = stride;
    const { legLength } = figure.anatomy;
    stride.setFit(this.fitAt(3, 0));
    this.tolerances = figure.limbs.map(({ solver }, leg) => {
      const key = Math.round((plan.touchDowns[leg] + plan.duty / 2) * KEYS) % KEYS;
      const standing = strainOf(stride.solve(leg, key));
      const isStiff = !solver.hasKnee || standing > NEGLIGIBLE_MISS * legLength;
      return isStiff ? standing + STIFF_LEG_MISS * legLength : NEGLIGIBLE_MISS * legLength;
    });
  }

  /** `visit` is called once the legs are solved for a key. Its last calls, one a key, are for the fit returned. */
  fit(visit: (key: number) => void): Fit {
    if (this.scan(ROUGH_STEP)) this.tighten();
    for (let round = 1; this.scan(1, visit) && round < MOST_ROUNDS && this.tighten(); round++);
    return this.fitAt(this.effort, this.clearance);
  }

  /** Adds each leg's worst failure in each part of the cycle to `tight`, and says whether there was any. */
  private scan(step: number, visit?: (key: number) => void): boolean {
    const { stride } = this;
    const worst = new Map<number, { sample: Sample; excess: number }>();
    stride.setFit(this.fitAt(this.effort, this.clearance));
    for (let key = 0; key < KEYS; key += step) {
      for (let leg = 0; leg < this.tolerances.length; leg++) {
        const excess = this.excess(leg, key);
        if (excess <= 0) continue;
        const part = leg * 4 + Math.floor(((stride.progress(leg, key) + 0.125) % 1) * 4);
        if (excess > (worst.get(part)?.excess ?? 0)) worst.set(part, { sample: [leg, key], excess });
      }
      visit?.(key);
    }
    for (const { sample } of [...worst.values()].sort((a, b) => b.excess - a.excess).slice(0, 8)) {
      // The true worst may lie between the keys looked at, or move a little as the fit changes.
      for (let near = -2; near <= 2; near++) this.tight.push([sample[0], (sample[1] + near + KEYS) % KEYS]);
    }
    return worst.size > 0;
  }

  /** Fits the tight samples, and says whether that changed anything. */
  private tighten(): boolean {
    const [effort, clearance] = [this.effort, this.clearance];
    // A lower body leaves less room to lift a foot, and a lower foot is harder to reach, so the two take turns.
    for (let turn = 0, before = NaN; turn < MOST_ROUNDS && before !== this.clearance; turn++) {
      before = this.clearance;
      this.effort = least(this.effort, this.mostEffort, (trial) =>
        this.all(
          (sample) => this.passes(sample, trial, before) || this.passes(sample, trial, LEAST_CLEARANCE),
        ),
      );
      this.cutClearance();
    }
    return this.effort !== effort || this.clearance !== clearance;
  }

  /** For the swings that fold a leg too tightly, and need only less lift. */
  private cutClearance(): void {
    const { effort } = this;
    const kept = (cut: number): number => lerp(1, LEAST_CLEARANCE, cut);
    const curable = this.tight.filter(
      (sample) => !this.passes(sample, effort, 1) && this.passes(sample, effort, LEAST_CLEARANCE),
    );
    this.clearance = kept(
      least(0, 1, (cut) => curable.every((sample) => this.passes(sample, effort, kept(cut)))),
    );
  }

  /** Whatever fails is moved to the front, since it will most likely fail the next trial too. */
  private all(test: (sample: Sample) => boolean): boolean {
    const failed = this.tight.findIndex((sample) => !test(sample));
    if (failed > 0) this.tight.unshift(this.tight.splice(failed, 1)[0]);
    return failed < 0;
  }

  private passes([leg, key]: Sample, effort: number, clearance: number): boolean {
    const { stride } = this;
    if (effort !== this.tried[0] || clearance !== this.tried[1] || stride.fit !== this.tried[2]) {
      stride.setFit(this.fitAt(effort, clearance));
      this.tried = [effort, clearance, stride.fit];
    }
    return this.excess(leg, key) <= 0;
  }

  /** Rig units by which a sample is worse than can be tolerated. */
  private excess(leg: number, key: number): number {
    const { stride } = this;
    const { solver } = stride.figure.limbs[leg];
    const result = stride.solve(leg, key);
    // No remedy lifts the foot of a leg with no knee, so only its stance is fitted.
    if (!solver.hasKnee && stride.progress(leg, key) > stride.plan.duty) return 0;
    // Tiny steps are worse than a tipped foot, so a stiff ankle stops counting as the stride shrinks.
    const tolerated = TOLERATED_TILT + 4 * Math.max(0, CALMING_STRIDE - stride.fit.stride);
    return Math.max(
      strainOf(result) - this.tolerances[leg],
      0.2 * solver.length * (result.ankleShortfall - tolerated),
    );
  }

  private fitAt(effort: number, clearance: number): Fit {
    const { figure, plan } = this.stride;
    const stride = lerp(1, LEAST_STRIDE, clamp(effort - 2, 0, 1));
    const liveliness = Math.min(1, stride / CALMING_STRIDE) ** 2;
    // Where a joint's travel is short, lowering comes first and the bob takes what is left.
    const lowering =
      clamp(effort - 1, 0, 1) * Math.min(MOST_LOWERING * figure.anatomy.legLength, 0.7 * figure.trunk.crouch);
    const room =
      plan.bob > 0 && figure.trunk.crouch > 0 ? (figure.trunk.crouch - lowering) / (2 * plan.bob) : 1;
    return {
      centring: Math.min(effort, 1),
      lowering,
      stride,
      liveliness: Math.min(liveliness, room),
      clearance,
    };
  }
}

/** The part of a miss that fitting can do something about. */
function strainOf({ miss, sideways }: LegResult): number {
  return Math.sqrt(Math.max(0, miss * miss - sideways * sideways));
}

/** The least value from `low` to `high` that is `enough`, or `high`. */
function least(low: number, high: number, enough: (value: number) => boolean): number {
  if (enough(low)) return low;
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (low + high) / 2;
    if (enough(middle)) high = middle;
    else low = middle;
  }
  return high;
}
