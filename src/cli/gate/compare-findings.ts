// Tells how the findings of a clip differ from those of an earlier version.
import type { Code } from '../../analysis/codes.js';
import { SEVERITY_ORDER } from '../../analysis/findings.js';
import type { Change, ClipReport, Finding } from '../../analysis/report.js';
import { minBy } from '../../math/series.js';

/** A value is clearly worse once it has moved by this share of itself or its limit, and by this much at least. */
const WORSE = { share: 0.2, least: 0.01 };
/** What exporting the same motion again can do to a value: a share of it, or this much. */
const NOISE = { share: 0.02, least: 0.001 };
/** Slide is noisier, since a touch-down may fall on another sample. */
const SLIDE_NOISE = 0.1;
/** One code may stand for several measures, whose limits lie further apart than those of the two profiles. */
const LIMIT_RATIO = 4.5;
/** These name whichever leg is worst, and mirrored legs take turns at that. */
const OF_WALKER: Code[] = ['loop-seam', 'limp', 'body-penetration', 'shared-pivot'];

export interface FindingChange {
  change: Change;
  finding: Finding;
  was?: Finding;
}

export function compareFindings(before: ClipReport, now: ClipReport): FindingChange[] {
  const matched = new Set<Finding>();
  const changes = now.findings.map((finding): FindingChange => {
    // A finding for several legs answers for each of them.
    const alike = before.findings.filter((old) => (old.legs || !matched.has(old)) && isAlike(old, finding));
    if (alike.length === 0) return { change: isBorderline(finding, before) ? 'borderline' : 'new', finding };
    const was = minBy(alike, ({ limit }) => Math.abs(limit - finding.limit));
    for (const old of finding.legs ? alike : [was]) matched.add(old);
    // One more leg may be one that was at the limit already.
    const hasSpread = legsOf(finding).length > 1.5 * new Set(alike.flatMap(legsOf)).size;
    const change = hasSpread ? 'worse' : changeOf(was, finding, before.profile === now.profile);
    return { change, finding, was };
  });
  // A check that could not be made has not found its fault cured.
  const gone = before.findings.filter((old) => !matched.has(old) && !now.unjudged.includes(old.code));
  return [...changes, ...gone.map((finding): FindingChange => ({ change: 'gone', finding }))];
}

function legsOf({ leg, legs }: Finding): (string | null)[] {
  return legs?.length ? legs : [leg];
}

function isAlike(old: Finding, finding: Finding): boolean {
  const limits = [old.limit, finding.limit].map(Math.abs);
  return (
    old.code === finding.code &&
    Math.max(...limits) <= LIMIT_RATIO * Math.min(...limits) &&
    (OF_WALKER.includes(old.code) || legsOf(old).some((leg) => legsOf(finding).includes(leg)))
  );
}

function changeOf(was: Finding, { severity, value, limit }: Finding, isSameProfile: boolean): Change {
  const growth = Math.sign(value - limit) * (value - was.value);
  const rise = SEVERITY_ORDER.indexOf(was.severity) - SEVERITY_ORDER.indexOf(severity);
  if (rise > 0) return isSameProfile && isNoise(value, was.value) ? 'borderline' : 'worse';
  const margin = Math.max(WORSE.least, WORSE.share * Math.max(Math.abs(was.value), Math.abs(limit)));
  return rise === 0 && growth > margin ? 'worse' : 'unchanged';
}

/** Whether noise alone could have carried the value over its limit. */
function isBorderline({ code, leg, value, limit }: Finding, before: ClipReport): boolean {
  if (before.unjudged.includes(code)) return false;
  // A report has every leg's slide, even one that is within the limit.
  if (code === 'foot-slide') {
    const slide = before.legs.find(({ name }) => name === leg)?.slide ?? 0;
    return value - Math.min(slide, limit) <= SLIDE_NOISE * limit;
  }
  // Tilt is given in whole degrees.
  if (code === 'foot-tilt') return value - limit <= 1;
  // A walk with no stance at all has its value capped at the limit.
  return !(code === 'no-stance' && value === limit) && isNoise(value, limit);
}

function isNoise(value: number, other: number): boolean {
  return Math.abs(value - other) <= Math.max(NOISE.least, NOISE.share * Math.abs(other));
}
