// Takes a clip through the steps of a repair, and judges it after each.
import { OF_FEET, type Code } from '../analysis/codes.js';
import { fixableIn, slideOf, SOUND_SLIDE } from '../analysis/fixable.js';
import type { JudgeOptions } from '../analysis/judge.js';
import { reviewClip, type Review } from '../analysis/review.js';
import type { Character } from '../character/character.js';
import type { BeltMotion } from '../math/belt.js';
import type { Clip } from '../rig/clip.js';
import { grounded, steadied } from './body.js';
import { canShiftLegs, plantRequest } from './feet.js';
import { whyUnlike } from './likeness.js';
import { worsened } from './outcome.js';
import { plantFeet } from './plant.js';
import { intendedBelt, travelling } from './root-motion.js';
import { closeGaps, closeJolts, type Spread } from './seam.js';
import { withoutSpikes } from './spikes.js';
import type { RepairTimeline } from './timeline.js';

/** Of the slide that counts as sound: what a body's sway is scaled down to leave. */
const KEPT_SWAY = 0.6;

/** The clip after a step. */
export interface Draft {
  /** As the steps work on it, and as it would be handed back: with its travel and its held poses. */
  clip: Clip;
  finished: Clip;
  review: Review;
  /** Set once its feet have been locked to the ground. */
  belt?: BeltMotion;
  /** Why it is no longer the animator's walk, if it is not. */
  unlike?: string;
}

export class Drafts {
  readonly all: Draft[] = [];
  private now: Draft;
  /** The root motion that the clip is to keep. */
  private readonly travel: RepairTimeline['travel'];

  constructor(
    private readonly character: Character,
    private readonly timeline: RepairTimeline,
    private readonly original: Draft,
    private readonly codes: readonly Code[],
    private readonly options: JudgeOptions,
    private readonly spread: Spread,
  ) {
    this.now = original;
    const { travel } = timeline;
    // Under root motion the ground is the world, unless the travel is a mere drift beside what the feet do.
    const isWorld = travel && travel.belt.speed > (original.review.measurement.footSpeed ?? 0) / 2;
    this.travel = isWorld && this.open('root-drift').length === 0 ? travel : undefined;
    // The second pass takes up what the first left, or brought on, and by stronger means.
    for (const isSecond of [false, true]) {
      this.mendKeys(isSecond ? this.now.clip : timeline.clip, isSecond);
      this.mendFeet(isSecond);
    }
  }

  private mendKeys(start: Clip, isSecond: boolean): void {
    const { character, codes } = this;
    const { measurement, report } = this.now.review;
    let clip = start;
    if (this.open('spike').length > 0)
      clip = withoutSpikes(character, clip, measurement.strides, report.profile);
    if (codes.includes('loop-seam') || this.open('root-drift').length > 0)
      clip = closeGaps(character, clip, this.spread);
    if (isSecond && this.open('foot-slide').length > 0)
      clip = steadied(character, clip, (KEPT_SWAY * SOUND_SLIDE) / slideOf(report)!);
    this.advance(clip);
    if (this.open('loop-seam').length > 0)
      this.advance(closeJolts(this.now.clip, measurement.strides, isSecond));
  }

  private mendFeet(isSecond: boolean): void {
    const { character, travel, codes } = this;
    if (!isSecond && this.open('ground-penetration', 'foot-float').length > 0)
      this.advance(grounded(character, this.now.clip, this.now.review.measurement));
    const { clip, review, belt: locked, unlike } = this.now;
    const { measurement } = review;
    const faults = this.open(...OF_FEET);
    if (faults.length === 0 || !(measurement.hasStance || measurement.swings)) return;
    const belt =
      locked ??
      (travel ? { ...travel.belt, speed: measurement.belt.speed } : intendedBelt(character, measurement));
    // A slide that the user has left out stays as it is.
    const keepsSlide =
      !codes.includes('foot-slide') && fixableIn(this.original.review.report).includes('foot-slide');
    const locks = !keepsSlide || faults.includes('foot-slide') || faults.includes('no-stance');
    const plant = (shiftsLegs: boolean): void => {
      const request = plantRequest(character, clip, review, faults, shiftsLegs);
      this.advance(
        plantFeet(character, clip, { ...request, belt, locks, mayShorten: !isSecond }),
        locks ? belt : undefined,
      );
      this.now.unlike =
        unlike ?? whyUnlike([clip, this.now.clip], [measurement, this.now.review.measurement]);
    };
    plant(false);
    const isUnmended = (): boolean =>
      !!this.now.unlike || this.harm().length > 0 || this.open(...OF_FEET).length > 0;
    if (isSecond || !isUnmended() || !canShiftLegs(character)) return;
    const solved = this.now;
    plant(true);
    if (isUnmended()) this.now = solved;
  }

  private harm(): Code[] {
    return worsened(this.original.review.report, this.now.review.report);
  }

  /** Those of `wanted` that the clip now has, and that were asked for or that a step has brought on. */
  private open(...wanted: readonly Code[]): Code[] {
    const due = [...this.codes, ...this.harm()];
    return fixableIn(this.now.review.report).filter((code) => wanted.includes(code) && due.includes(code));
  }

  private advance(clip: Clip, belt = this.now.belt): void {
    const { character, travel, original } = this;
    const { profile, ignore, declared = {}, padding } = this.options;
    // A clip that was cut from its padding is mended by being judged without it.
    if (clip === this.now.clip && (this.now !== original || !padding)) return;
    const finished = this.timeline.restep(
      travel ? travelling(character, clip, belt ?? travel.belt, travel.nodes) : clip,
    );
    const speed = declared.speed ?? belt?.speed;
    const review = reviewClip(character, finished, { profile, ignore, declared: { ...declared, speed } });
    this.all.push((this.now = { clip, finished, review, belt, unlike: this.now.unlike }));
  }
}
