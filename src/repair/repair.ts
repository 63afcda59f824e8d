// Mends a clip: first its timeline, then its keys, and its feet last, since the other steps move them.
// Every step is judged, and the best clip that is in no way worse than the original is kept.
import type { Code } from '../analysis/codes.js';
import { fixableIn, slideOf } from '../analysis/fixable.js';
import type { JudgeOptions } from '../analysis/judge.js';
import type { FixReport } from '../analysis/report.js';
import type { Review } from '../analysis/review.js';
import type { Character } from '../character/character.js';
import { minBy } from '../math/series.js';
import type { Clip } from '../rig/clip.js';
import { displacementOf } from './displacement.js';
import { Drafts, type Draft } from './drafts.js';
import { costOf, whyLeft, worsened } from './outcome.js';
import { spreadsFor } from './seam.js';
import { timelineOf, type RepairTimeline } from './timeline.js';

export interface Repair {
  /** Absent when the clip is sound, or nothing could be done for it. */
  mended?: {
    clip: Clip;
    timeOf: RepairTimeline['timeOf'];
    /** Units a second at which the feet were planted, if they were. */
    speed?: number;
  };
  report: FixReport;
  start: RepairTimeline['start'];
  /** Why each fault that was asked for is still there. */
  reasons: Partial<Record<Code, string>>;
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
  const timeline =
    faults.length > 0 && !given.isIncomplete ? timelineOf(character, given, before, faults) : undefined;
  const harmOf = ({ review, unlike }: Draft): string | undefined => {
    const [code] = worsened(before.report, review.report);
    return unlike ?? (code && `the change that cures it would bring on \`${code}\`, so it was not made.`);
  };
  const drafts: Draft[] = [];
  let best = original;
  for (const spread of timeline ? spreadsFor(before.measurement.strides) : []) {
    drafts.push(...new Drafts(character, timeline!, original, codes, options, spread).all);
    best = minBy([original, ...drafts.filter((draft) => !harmOf(draft))], ({ review }) =>
      costOf(review.report, codes),
    );
    if (!faults.includes('loop-seam') || costOf(best.review.report, codes) === 0) break;
  }

  const left = fixableIn(best.review.report).filter((code) => codes.includes(code));
  const reasonFor = (code: Code): [Code, string] => {
    const cure = drafts.findLast(({ review }) => !fixableIn(review.report).includes(code));
    return [code, whyLeft(character, given, code, before, cure && harmOf(cure))];
  };
  const { verdict, findings } = before.report;
  const report: FixReport = {
    mended: [],
    slide: { before: slideOf(before.report), after: slideOf(best.review.report) },
    moved: { mean: 0, most: 0 },
    before: { verdict, findings },
  };
  const reasons = Object.fromEntries(left.map(reasonFor));
  if (!timeline || best === original) return { report, reasons, start: 0 };

  const { reference, timeOf, start } = timeline;
  // Planting may cure more than was asked. Any other step can only have hidden it.
  const eased = (code: Code): boolean =>
    (codes.includes(code) || !!best.belt) &&
    costOf(best.review.report, [code]) < costOf(before.report, [code]);
  const moved = displacementOf(character, reference, best.clip, best.review.measurement.strides);
  return {
    mended: { clip: best.finished, timeOf, speed: best.belt?.speed },
    report: { ...report, mended: fixableIn(before.report).filter(eased), moved },
    reasons,
    start,
  };
}
