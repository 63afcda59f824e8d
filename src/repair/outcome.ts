// Compares a mended clip's report with the original's, and says why a fault was left.
import { OF_FEET, type Code } from '../analysis/codes.js';
import { SEVERITY_ORDER } from '../analysis/findings.js';
import { fixableIn, slideOf, SOUND_SLIDE } from '../analysis/fixable.js';
import { significant, type ClipReport } from '../analysis/report.js';
import type { Review } from '../analysis/review.js';
import type { Character } from '../character/character.js';
import { highest, sum } from '../math/series.js';
import type { Clip } from '../rig/clip.js';
import { isRaised } from './feet.js';

/** Speeds within this fraction of one another ask the same of a leg. */
const SAME_SPEED = 0.1;
const WARNING = 2;

/** 3 for an error, down to 0 for no finding. */
function rankOf({ findings }: ClipReport, code: Code): number {
  const ranks = findings.map((finding) =>
    finding.code === code ? 3 - SEVERITY_ORDER.indexOf(finding.severity) : 0,
  );
  return Math.max(0, highest(ranks));
}

/** The warnings and errors that are new, more severe, or far further past their limits. */
export function worsened(before: ClipReport, after: ClipReport): Code[] {
  const excessOf = ({ findings }: ClipReport, code: Code): number =>
    highest(findings, (finding) =>
      finding.code === code ? Math.abs(finding.value / finding.limit - 1) || 0 : 0,
    );
  const isWorse = (code: Code): boolean => {
    const [was, is] = [rankOf(before, code), rankOf(after, code)];
    // A fault that could not be seen before may come to light, as long as it fails no clip that did not fail.
    if (before.unjudged.includes(code)) return is > WARNING && before.verdict !== 'fail';
    return (
      is >= WARNING && (is > was || (is === was && excessOf(after, code) > 2 * excessOf(before, code) + 1))
    );
  };
  const codes = [...new Set(after.findings.map(({ code }) => code))].filter(isWorse);
  const slides = (slideOf(after) ?? 0) > (slideOf(before) ?? Infinity) + SOUND_SLIDE;
  const isLost = before.locomotion && (!after.locomotion || after.unjudged.length > before.unjudged.length);
  return [
    ...new Set<Code>([
      ...codes,
      ...(slides ? ['foot-slide' as const] : []),
      ...(isLost ? ['no-stance' as const] : []),
    ]),
  ];
}

/** How much is wrong with a clip, of what `codes` name. Only a fault that is cured or made less severe counts. */
export function costOf(report: ClipReport, codes: readonly Code[]): number {
  const faults = fixableIn(report).filter((code) => codes.includes(code));
  // A slide too small for a finding counts by its halvings.
  const slight = 1 + Math.floor(Math.log2((slideOf(report) ?? 0) / SOUND_SLIDE)) / 8;
  return sum(faults, (code) => (rankOf(report, code) > 0 ? 3 ** rankOf(report, code) : slight));
}

/** Completes "It could not be mended:". `harm` says what was wrong with a repair that cured it. */
export function whyLeft(
  character: Character,
  clip: Clip,
  code: Code,
  { measurement }: Review,
  harm: string | undefined,
): string {
  const { hasStance, swings, belt, footSpeed } = measurement;
  if (clip.isIncomplete) return 'part of the motion could not be worked out, and would be lost.';
  if (code === 'spike')
    return 'the jump comes back when its keys are smoothed. Key that moment again by hand.';
  if (OF_FEET.includes(code) && !hasStance && !swings)
    return 'no foot takes a step that could be planted. Key the steps, or generate a `gait`.';
  if (code === 'foot-float' && measurement.legs.some((leg) => isRaised(character, leg)))
    return 'the foot is held too high for that to be a slip. If it is meant, accept it with `ignore`.';
  if (OF_FEET.includes(code) && footSpeed && Math.abs(belt.speed / footSpeed - 1) > SAME_SPEED) {
    const [speed, rate] = [footSpeed, belt.speed / footSpeed].map((value) => significant(value, 3));
    const fault = rate > 1 ? 'the legs are too short for' : 'the steps cannot be shortened to';
    return `${fault} the stride that this speed needs. Mend it at speed ${speed}${rate > 0 ? `, and play it at ${rate} times its rate` : ''}.`;
  }
  if (harm) return harm;
  if (code === 'loop-seam')
    return 'the ends of the clip are too unlike. Pick whole strides with `clip-range`.';
  if (!OF_FEET.includes(code)) return 'the keys do not allow it. Key the walk again, or generate a `gait`.';
  return character.rig.joints.length > 0
    ? 'the joints of the leg cannot take the foot there. Widen their ranges, or give the leg the joint that it lacks.'
    : 'the leg cannot reach that far, even with the hips lowered. Check that `legs` names the real feet.';
}
