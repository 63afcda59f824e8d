// Mends a clip: first its timeline, then its keys, and its feet last, since the other steps move them.
// Every step is judged, and the best clip that is in no way worse than the original is kept.
import type { Code } from '../analysis/codes.js';
import { fixableIn, slideOf, SOUND_SLIDE } from '../analysis/fixable.js';
import type { JudgeOptions } from '../analysis/judge.js';
import type { FixReport } from '../analysis/report.js';
import { reviewClip, type Review } from '../analysis/review.js';
import type { Character } from '../character/character.js';
import type { BeltMotion } from '../math/belt.js';
import { minBy } from '../math/series.js';
import type { Clip } from '../rig/clip.js';
import { grounded, steadied } from './body.js';
import { displacementOf } from './displacement.js';
import { intendedBelt, plantRequest } from './feet.js';
import { costOf, OF_FEET, whyLeft, worsened } from './outcome.js';
import { plantFeet } from './plant.js';
import { travelling } from './root-motion.js';
import { closeGaps, closeJolts } from './seam.js';
import { withoutSpikes } from './spikes.js';
import { timelineOf, type Timeline } from './timeline.js';

/** A second pass takes up what the first left, or brought to light. */
const PASSES = 2;

export interface Repair {
  /** Absent when the clip is sound, or nothing could be done for it. */
  mended?: {
    clip: Clip;
    timeOf: Timeline['timeOf'];
    /** Units a second at which the feet were planted, if they were. */
    speed?: number;
  };
  report: FixReport;
  /** Why each fault that was asked for is still there. */
  reasons: Partial<Record<Code, string>>;
}

/** The clip after a step. */
interface Draft {
  /** As the steps work on it, and as it would be handed back: with its travel and its held poses. */
  clip: Clip;
  finished: Clip;
  review: Review;
  /** Set once its feet have been planted. */
  belt?: BeltMotion;
}

/** Mends those of `codes` that the clip has. `before` is its review under `options`. */
export function repairClip(
  character: Character,
  given: Clip,
  before: Review,
  codes: readonly Code[],
  options: JudgeOptions,
): Repair {
  const faults = fixableIn(before.report).filter((code) => codes.includes(code));
  const original: Draft = { clip: given, finished: given, review: before };
  const timeline = faults.length > 0 ? timelineOf(character, given, before, faults) : undefined;
  const drafts = timeline ? draftsOf(character, timeline, original, codes, options) : [];
  const harmOf = ({ review }: Draft): Code | undefined => worsened(before.report, review.report)[0];
  const best = minBy([original, ...drafts.filter((draft) => !harmOf(draft))], ({ review }) =>
    costOf(review.report, codes),
  );

  const left = fixableIn(best.review.report).filter((code) => codes.includes(code));
  const reasonFor = (code: Code): [Code, string] => {
    const cure = drafts.findLast(({ review }) => !fixableIn(review.report).includes(code));
    return [code, whyLeft(character, code, before, cure && harmOf(cure))];
  };
  const { verdict, findings } = before.report;
  const report: FixReport = {
    mended: [],
    slide: { before: slideOf(before.report), after: slideOf(best.review.report) },
    moved: { mean: 0, most: 0 },
    before: { verdict, findings },
  };
  const reasons = Object.fromEntries(left.map(reasonFor));
  if (!timeline || best === original) return { report, reasons };

  const { reference, timeOf } = timeline;
  const eased = (code: Code): boolean => costOf(best.review.report, [code]) < costOf(before.report, [code]);
  const moved = displacementOf(character, reference, best.clip, best.review.measurement.strides);
  return {
    mended: { clip: best.finished, timeOf, speed: best.belt?.speed },
    report: { ...report, mended: fixableIn(before.report).filter(eased), moved },
    reasons,
  };
}

function draftsOf(
  character: Character,
  { clip: start, travel, restep }: Timeline,
  original: Draft,
  codes: readonly Code[],
  { profile, ignore, declared = {} }: JudgeOptions,
): Draft[] {
  const before = original.review;
  const { strides, footSpeed } = before.measurement;
  // Under root motion the ground is the world, unless the travel is a mere drift beside what the feet do.
  const world = travel && travel.belt.speed > (footSpeed ?? 0) / 2 ? travel.belt : undefined;
  const keepsTravel =
    world && !(codes.includes('root-drift') && fixableIn(before.report).includes('root-drift'));
  const drafts: Draft[] = [];
  let now = original;
  const advance = (clip: Clip, belt = now.belt): void => {
    if (clip === now.clip && drafts.length > 0) return;
    const finished = restep(keepsTravel ? travelling(character, clip, belt ?? world, travel!.nodes) : clip);
    const speed = declared.speed ?? belt?.speed;
    const isAsGiven = finished === original.clip && !fixableIn(before.report).includes('loop-seam');
    const review = isAsGiven
      ? before
      : reviewClip(character, finished, { profile, ignore, declared: { ...declared, speed } });
    drafts.push((now = { clip, finished, review, belt }));
  };
  /** Those that were asked for, and those that a step has brought on. */
  const open = (...wanted: readonly Code[]): Code[] => {
    const harm = worsened(before.report, now.review.report);
    return fixableIn(now.review.report).filter(
      (code) => wanted.includes(code) && (codes.includes(code) || harm.includes(code)),
    );
  };

  for (let pass = 0; pass < PASSES; pass++) {
    let clip = pass === 0 ? start : now.clip;
    if (open('spike').length > 0) clip = withoutSpikes(character, clip, strides, before.report.profile);
    if (codes.includes('loop-seam') || open('root-drift').length > 0) clip = closeGaps(character, clip);
    if (open('ground-penetration', 'foot-float').length > 0 && clip === now.clip)
      clip = grounded(character, clip, now.review.measurement);
    if (pass > 0 && open('foot-slide').length > 0)
      clip = steadied(character, clip, (0.6 * SOUND_SLIDE) / slideOf(now.review.report)!);
    advance(clip);
    if (open('loop-seam').length > 0) advance(closeJolts(now.clip, strides));

    const { measurement } = now.review;
    const faults = open(...OF_FEET);
    if (faults.length === 0 || !(measurement.hasStance || measurement.swings)) continue;
    const belt =
      now.belt ??
      (keepsTravel ? { ...world, speed: measurement.belt.speed } : intendedBelt(character, measurement));
    const locks =
      codes.includes('foot-slide') ||
      faults.includes('foot-slide') ||
      faults.includes('no-stance') ||
      !fixableIn(before.report).includes('foot-slide');
    advance(
      plantFeet(character, now.clip, plantRequest(character, now.review, faults, { belt, locks })),
      locks ? belt : undefined,
    );
  }
  return drafts;
}
